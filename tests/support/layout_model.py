"""Where Flutter would put each drawn control, by its rules for boxes, rows, columns and stacks.

Text is measured roughly, so this is a model: browser tests tap the real thing by coordinates.
"""

from dataclasses import dataclass, field
from math import ceil, inf, isfinite

import flet as ft

from boteco_client.ui.widgets.geometry import Box
from tests.support.controls import children_of

_LETTER = 0.48
_SIZES = {ft.Switch: (60, 48), ft.ProgressRing: (36, 36), ft.Image: (0, 0)}
_SHARE_BEFORE = {"center": 0.5, "end": 1}


@dataclass
class LayoutNode:
    control: ft.Control
    width: float
    height: float
    inside: list = field(default_factory=list)
    """The left, top and node of each child."""

    def flatten(self, left=0, top=0, around=()):
        """Yields each control in painting order, with its box and its ancestors."""
        here = (self.control, Box(left, top, self.width, self.height))
        yield *here, around
        for x, y, child in self.inside:
            yield from child.flatten(left + x, top + y, (*around, here))


def lay_out(control, most, least=(0, 0)):
    """`most` and `least` are the (width, height) that its parent allows."""
    wishes = getattr(control, "width", None), getattr(control, "height", None)
    bounds = [
        (low, high) if wish is None else (min(max(wish, low), high),) * 2
        for wish, low, high in zip(wishes, least, most, strict=True)
    ]
    least, most = zip(*bounds, strict=True)
    size, inside = _natural_size(control, most, least)
    width, height = (min(max(n, low), high) for n, (low, high) in zip(size, bounds, strict=True))
    return LayoutNode(control, width, height, inside)


def _natural_size(control, most, least):
    match control:
        case ft.Text():
            words = control.value or "".join(span.text for span in control.spans or ())
            length = len(words) * control.size * _LETTER
            lines = min(ceil(length / max(most[0], 1)) or 1, control.max_lines or inf)
            return (length, lines * control.size * 1.25), []
        case ft.Icon():
            return (control.size or 24,) * 2, []
        case ft.TextField():
            return (most[0], 24 + 24 * control.min_lines), []
        case ft.ProgressBar():
            return (most[0], 4), []
        case ft.Stack():
            return _stack(control, most)
        case ft.Row(wrap=True):
            return _wrap(control, most, least)
        case ft.Row() | ft.Column():
            return _flex(control, most, least)
    if type(control) in _SIZES:
        return _SIZES[type(control)], []
    return _single(control, most, least)


def _single(control, most, least):
    is_button = isinstance(control, ft.TextButton)
    padding = (control.style.padding if is_button else getattr(control, "padding", 0)) or 0
    padding = padding if isinstance(padding, ft.Padding) else ft.Padding.all(padding)
    border = getattr(control, "border", None)
    rim = border.left.width if border else 0
    inset = padding.left + padding.right + 2 * rim, padding.top + padding.bottom + 2 * rim
    alignment = getattr(control, "alignment", None)
    room = [max(0, high - used) for high, used in zip(most, inset, strict=True)]
    need = [
        0 if alignment or is_button else max(0, n - u) for n, u in zip(least, inset, strict=True)
    ]
    if not (children := children_of(control)):
        return least, []
    child = lay_out(children[0], room, need)
    size = [
        high if alignment and isfinite(high) else max(low, own + used)
        for low, high, own, used in zip(
            least, most, (child.width, child.height), inset, strict=True
        )
    ]
    x, y = (alignment.x, alignment.y) if alignment else (0, 0)
    left = padding.left + rim + (size[0] - inset[0] - child.width) * (x + 1) / 2
    top = padding.top + rim + (size[1] - inset[1] - child.height) * (y + 1) / 2
    return size, [(left, top, child)]


def _stack(control, most):
    inside = []
    for child in control.controls:
        left, top, right, bottom = (
            getattr(child, s, None) for s in ("left", "top", "right", "bottom")
        )
        spans = [
            None if None in ends else whole - sum(ends)
            for whole, ends in zip(most, ((left, right), (top, bottom)), strict=True)
        ]
        room = most if left is None and top is None else [span or inf for span in spans]
        laid = lay_out(child, room, [span or 0 for span in spans])
        inside.append((left or 0, top or 0, laid))
    return most, inside


def _flex(control, most, least):
    """Works along the main and cross axes, which `turn` swaps for a column."""
    turn = (lambda *pair: pair) if isinstance(control, ft.Row) else (lambda a, b: (b, a))
    across_as = getattr(control, "vertical_alignment", None) or control.horizontal_alignment
    (length, breadth), children = turn(*most), control.controls
    stretch = breadth if across_as.value == "stretch" and isfinite(breadth) else 0
    laid = {
        n: lay_out(child, turn(inf, breadth), turn(0, stretch))
        for n, child in enumerate(children)
        if not child.expand
    }
    gaps = control.spacing * max(0, len(children) - 1)
    spare = length - gaps - sum(turn(each.width, each.height)[0] for each in laid.values())
    share = max(0, spare) / max(1, len(children) - len(laid))
    for n, child in enumerate(children):
        if child.expand:
            fill = 0 if child.expand_loose or not isfinite(share) else share
            laid[n] = lay_out(child, turn(share, breadth), turn(fill, stretch))
    sizes = [turn(laid[n].width, laid[n].height) for n in range(len(children))]
    used, thickest = gaps + sum(s[0] for s in sizes), max((s[1] for s in sizes), default=0)
    own = max(used, turn(*least)[0]) if control.tight or not isfinite(length) else length
    thickest = max(thickest, turn(*least)[1])
    at, inside = max(0, own - used) * _SHARE_BEFORE.get(control.alignment.value, 0), []
    for n, (along, across) in enumerate(sizes):
        inside.append(
            (*turn(at, (thickest - across) * _SHARE_BEFORE.get(across_as.value, 0)), laid[n])
        )
        at += along + control.spacing
    return turn(own, thickest), inside


def _wrap(control, most, least):
    lines = [[]]

    def length(line):
        return sum(each.width + control.spacing for each in line) - control.spacing

    for child in (lay_out(each, (most[0], inf)) for each in control.controls):
        if lines[-1] and length([*lines[-1], child]) > most[0]:
            lines.append([])
        lines[-1].append(child)
    width, top, inside = max(least[0], *map(length, lines)), 0, []
    for line in lines:
        left = (width - length(line)) / 2
        for child in line:
            inside.append((left, top, child))
            left += child.width + control.spacing
        top += max((each.height for each in line), default=0) + control.run_spacing
    return (width, top - control.run_spacing), inside
