"""The tap guard, which ignores taps on a control that has only just appeared or moved.

Such a tap was aimed at whatever was there before.
"""

import math
import time
from collections.abc import Hashable, Iterator
from itertools import count
from typing import Any

import flet as ft

from boteco_client.state.action import Handler
from boteco_client.ui.widgets.memo import RENDER_CONTEXT

SETTLING_SECONDS = 0.4
_EVENTS = {ft.Switch: "on_change", ft.GestureDetector: "on_tap"}


class Tap:
    """A control's event handler. `subject` identifies the control, usually by its label."""

    def __init__(self, handler: Handler, subject: Hashable) -> None:
        self._handler, self._run = handler, RENDER_CONTEXT.get().run
        self.subject, self.in_place_since = subject, math.inf
        self.has_client_action = False
        """Whether the device acts on the tap by itself, so that it cannot be ignored."""

    def __call__(self) -> None:
        is_meant = (
            self.has_client_action or time.monotonic() - self.in_place_since >= SETTLING_SECONDS
        )
        # An ignored tap still repaints, which resets a switch that flipped by itself.
        self._run(self._handler if is_meant else lambda: None)


def tap(handler: Handler | None, subject: Hashable) -> Tap | None:
    return None if handler is None else Tap(handler, subject)


class TapGuard:
    """Records, at each paint, how long each tappable control has been in its position."""

    def __init__(self) -> None:
        self._since: dict[Hashable, float] = {}

    def update(self, root: ft.Control) -> None:
        before, self._since, now = self._since, {}, time.monotonic()
        for place, each in _taps(root, (), count(), 0):
            seen = place, each.subject
            each.in_place_since = self._since[seen] = before.get(seen, now)


def _taps(
    control: Any, region: Hashable, leaves: Iterator[int], row_length: int
) -> Iterator[tuple[Hashable, Tap]]:
    """Yields each tap with its position, which is known only by the controls before and beside it.

    A control with a key starts a region, which nothing outside it can move.
    """
    if control.key is not None and not isinstance(control, ft.TextField):
        box = getattr(control, "left", None), getattr(control, "top", None)
        region, leaves = (region, control.key, box), count()
    action = getattr(control, _EVENTS.get(type(control), "on_click"), None)
    if isinstance(action, Tap):
        yield (region, next(leaves), row_length), action
    elif isinstance(content := getattr(control, "content", None), ft.Control):
        if isinstance(control, ft.TextButton):
            next(leaves)
        else:
            yield from _taps(content, region, leaves, row_length)
    elif (children := getattr(control, "controls", None)) is not None:
        row_length = len(children) if isinstance(control, ft.Row) else row_length
        for child in children:
            yield from _taps(child, region, leaves, row_length)
    else:
        next(leaves)
