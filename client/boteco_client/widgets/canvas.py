"""A page's memory of its last paint, so that what draws it can be a plain function."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec

import flet as ft

from boteco_client.widgets import theme

P = ParamSpec("P")
Handler = Callable[[], object]
"""It may return a coroutine, which then runs for as long as its screen is open."""
_Drawn = dict[Callable[..., ft.Control], list[tuple[Any, ft.Control]]]


class Canvas:
    def __init__(self, run: Callable[[Handler], None]) -> None:
        self.run = run
        self._last: _Drawn = {}
        self._now: _Drawn = {}
        self.last_sprites: set[str] | None = None
        self.sprites: set[str] | None = None
        self.stale_in: float | None = None

    def begin_paint(self) -> None:
        self._last, self._now = self._now, {}
        self.last_sprites, self.sprites, self.stale_in = self.sprites, None, None
        CANVAS.set(self)

    def control(self, draw: Callable[..., ft.Control], args: Any, kwargs: Any) -> ft.Control:
        facts = (args, kwargs, theme.LOOK.get())
        same = (control for earlier, control in self._last.get(draw, ()) if earlier == facts)
        control = next(same, None) or draw(*args, **kwargs)
        self._now.setdefault(draw, []).append((facts, control))
        return control


CANVAS: ContextVar[Canvas] = ContextVar("canvas")


def again_in(seconds: float) -> None:
    """What is being drawn will be out of date by then."""
    canvas = CANVAS.get()
    canvas.stale_in = min(seconds, canvas.stale_in or seconds)


def kept(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Spares Flet building and comparing a control whose arguments are as they were.

    For a function of its arguments alone, whose control has a key and is never changed.
    """

    @wraps(draw)
    def draw_or_reuse(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return CANVAS.get().control(draw, args, kwargs)

    return draw_or_reuse
