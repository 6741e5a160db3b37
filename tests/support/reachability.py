"""Whether a finger can reach what is drawn. Flutter does not hit-test what overflows its parent."""

from itertools import product

import flet as ft

from boteco_client.ui.widgets.geometry import Box
from tests.support.controls import MODALS, action_of, name_of, words_in
from tests.support.layout_model import lay_out

FINGERTIP = 24
"""How much of a card must stay visible when its neighbours overlap it."""
_SLACK = 1


def reachability_problems(root, size):
    """Yields a line for each problem."""
    drawn = [each for each in lay_out(root, size, size).flatten() if _counts(*each)]
    for modal in MODALS:
        drawn = [each for each in drawn if _is_within(each[2], modal)] or drawn
    for place, (control, box, around) in enumerate(drawn):
        if not action_of(control):
            continue
        name, seen = name_of(control), _clipped(box, around)
        if parent := _overflowed(box, around):
            yield f"{name} overflows its {type(parent).__name__}"
        touching = [
            (n, other, other_box)
            for n, (other, its_box, its_around) in enumerate(drawn)
            if other is not control
            and all(each is not control for each, _ in its_around)
            and _overlap(seen, other_box := _clipped(its_box, its_around))
        ]
        if _is_a_card(around):
            if not _has_room(box, [other_box for n, _, other_box in touching if n > place]):
                yield f"{name} is covered"
        elif touching:
            yield f"{name} overlaps {words_in(touching[0][1])}"


def _counts(control, _box, around):
    """Returns whether the control can be tapped or read, and does not let taps through."""
    is_ghost = any(getattr(each, "ignore_interactions", False) for each, _ in around)
    return not is_ghost and (action_of(control) or isinstance(control, ft.Text | ft.TextField))


def _is_within(around, key):
    return any(each.key == key for each, _ in around)


def _is_a_card(around):
    return any(getattr(each, "offset", None) is not None for each, _ in around)


def _overflowed(box, around):
    for parent, room in reversed(around):
        if getattr(parent, "scroll", None):
            return None
        if _overlap(box, room.inset(-_SLACK, -_SLACK)) != box:
            return parent
    return None


def _clipped(box, around):
    for parent, room in around:
        if getattr(parent, "scroll", None):
            box = _overlap(box, room) or Box(0, 0, 0, 0)
    return box


def _overlap(one, other):
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    if (left, top, right, bottom) == (one.left, one.top, one.right, one.bottom) and one.width:
        return one
    is_real = right - left > _SLACK and bottom - top > _SLACK
    return Box(left, top, right - left, bottom - top) if is_real else None


def _has_room(card, covers):
    corners = product((card.left, card.right - FINGERTIP), (card.top, card.bottom - FINGERTIP))
    tips = (Box(x, y, FINGERTIP, FINGERTIP) for x, y in corners)
    return any(not any(_overlap(tip, cover) for cover in covers) for tip in tips)
