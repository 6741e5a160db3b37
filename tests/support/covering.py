"""Whether anything is drawn over something that a player must see, or is cut short."""

import flet as ft

from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.text import text_width
from tests.support.controls import action_of, name_of, words_in
from tests.support.layout_model import lay_out

_MESSAGES = ("toasts", "toast", "status", "speech", "banner", "commentary")
_CARDS = ("card-", "shown-", "offer-", "stock", "meld-")
_SLACK = 1.5


def covering_problems(root, size):
    """Yields a line for each problem."""
    drawn = [each for each in lay_out(root, size, size).flatten() if _is_visible(*each)]
    screen = Box(0, 0, *size).inset(-_SLACK, -_SLACK)
    for control, box, around in drawn:
        if control.key in _MESSAGES:
            if not _is_inside(box, screen):
                yield f"{control.key} leaves the screen"
            for other in _meeting(control, box, around, drawn):
                yield f"{control.key} meets {other}"
        elif is_a_card(control):
            for other in _meeting(control, box, around, drawn, but_cards=True):
                yield f"{control.key} meets {other}"
        is_a_toast = any(each.key == "toast" for each, _ in around)
        if is_a_toast and isinstance(control, ft.Text) and _is_cut(control, around[-1][1]):
            yield f"{control.value} is cut"


def _meeting(control, box, around, drawn, *, but_cards=False):
    """Yields the names of the cards, controls, words and seats that share room with this."""
    ancestors, inside = [each for each, _ in around], box.inset(_SLACK, _SLACK)
    for other, its_box, its_around in (each for each in drawn if each[1].overlaps(inside)):
        family = [other, *(each for each, _ in its_around)]
        if any(each is control for each in family) or any(other is each for each in ancestors):
            continue
        if any(each.key == "question" for each in family):  # It is asked for, and takes over.
            continue
        if but_cards and any(map(is_a_card, family)):
            continue
        is_seat = str(other.key).startswith("seat-")
        matters = action_of(other) or isinstance(other, ft.Text) or is_a_card(other) or is_seat
        if matters and _clipped(its_box, its_around).overlaps(inside):
            yield (
                name_of(other) if action_of(other) else words_in(other) or other.key or other.value
            )


def is_a_card(control):
    return str(control.key).startswith(_CARDS) and getattr(control, "left", None) is not None


def _is_visible(control, box, around):
    family = [control, *(each for each, _ in around)]
    return box.width > 0 and box.height > 0 and all(each.opacity for each in family)


def _clipped(box, around):
    for parent, room in around:
        if getattr(parent, "scroll", None):
            top, bottom = max(box.top, room.top), min(box.bottom, room.bottom)
            box = Box(box.left, top, box.width, bottom - top) if bottom > top else Box(0, 0, 0, 0)
    return box


def _is_inside(box, room):
    across = room.left <= box.left and box.right <= room.right
    return across and room.top <= box.top and box.bottom <= room.bottom


def _is_cut(text, room):
    return text_width(text.value, text.size) > text.max_lines * room.width + _SLACK
