"""A page's memory of its last paint, so that what draws it can be a plain function."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

import flet as ft

from boteco_client.ui.widgets import theme

P = ParamSpec("P")
Handler = Callable[[], object]
"""It may return a coroutine, which then runs for as long as its screen is open."""


class _Drawn(NamedTuple):
    draw: Callable[..., ft.Control]
    facts: object
    control: ft.Control
    parts: list["_Drawn"]
    """What was kept in drawing it, and must not be forgotten while it is reused whole."""


class Canvas:
    def __init__(self, run: Callable[[Handler], None]) -> None:
        self.run = run
        self._last: dict[object, list[_Drawn]] = {}
        self._now: list[_Drawn] = []
        self.last_sprites: set[str] | None = None
        self.sprites: set[str] | None = None
        self.stale_in: float | None = None

    def begin_paint(self) -> None:
        self._last = {}
        for drawn in self._now:
            self._last.setdefault(drawn.draw, []).append(drawn)
        self._now = []
        self.last_sprites, self.sprites, self.stale_in = self.sprites, None, None
        CANVAS.set(self)

    def control(self, draw: Callable[..., ft.Control], args: Any, kwargs: Any) -> ft.Control:
        facts = (args, kwargs, theme.LOOK.get())
        for drawn in self._last.get(draw, ()):
            if drawn.facts == facts:
                self._now += drawn.parts
                break
        else:
            before = len(self._now)
            drawn = _Drawn(draw, facts, draw(*args, **kwargs), self._now[before:])
        self._now.append(drawn)
        return drawn.control


CANVAS: ContextVar[Canvas] = ContextVar("canvas")


def again_in(seconds: float) -> None:
    """What is being drawn will be out of date by then."""
    canvas = CANVAS.get()
    canvas.stale_in = min(seconds, canvas.stale_in or seconds)


def kept(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Spares Flet building and comparing a control whose arguments are as they were.

    For a function of its arguments alone, whose control is never changed. It has a key, or is the
    only one of its parent's `controls`: as a `content`, Flet would lose track of its parent.
    """

    @wraps(draw)
    def draw_or_reuse(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return CANVAS.get().control(draw, args, kwargs)

    return draw_or_reuse
