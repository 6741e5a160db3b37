"""Reuses controls from the last paint, so that screens can be plain functions."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

import flet as ft

from boteco_client.state.action import Handler
from boteco_client.ui.widgets import theme

P = ParamSpec("P")


class _CacheEntry(NamedTuple):
    draw: Callable[..., ft.Control]
    inputs: object
    control: ft.Control
    parts: list["_CacheEntry"]
    """The entries made while drawing this one, which stay cached while it is reused."""


class RenderContext:
    """One page's cache of controls and sprites from its last paint."""

    def __init__(self, run: Callable[[Handler], None]) -> None:
        self.run = run
        self._last: dict[object, list[_CacheEntry]] = {}
        self._now: list[_CacheEntry] = []
        self.last_sprites: dict[str, float] | None = None
        self.sprites: dict[str, float] | None = None
        """When each was first painted, by its key."""
        self.repaint_delay: float | None = None

    def begin_paint(self) -> None:
        self._last = {}
        for entry in self._now:
            self._last.setdefault(entry.draw, []).append(entry)
        self._now = []
        self.last_sprites, self.sprites, self.repaint_delay = self.sprites, None, None
        RENDER_CONTEXT.set(self)

    def control(self, draw: Callable[..., ft.Control], args: Any, kwargs: Any) -> ft.Control:
        inputs = (args, kwargs, theme.DISPLAY_OPTIONS.get())
        for entry in self._last.get(draw, ()):
            if entry.inputs == inputs:
                self._now += entry.parts
                break
        else:
            before = len(self._now)
            entry = _CacheEntry(draw, inputs, draw(*args, **kwargs), self._now[before:])
        self._now.append(entry)
        return entry.control


RENDER_CONTEXT: ContextVar[RenderContext] = ContextVar("canvas")


def repaint_in(seconds: float) -> None:
    """Requests another paint, for something that will be out of date by then."""
    context = RENDER_CONTEXT.get()
    context.repaint_delay = min(seconds, context.repaint_delay or seconds)


def memoized(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Reuses the last paint's control while the arguments are equal, so that Flet can skip it.

    The function must depend only on its arguments, and its control must never be changed. The
    control must have a key, or be the only one in its parent's `controls`: as a `content`, Flet
    would lose track of its parent.
    """

    @wraps(draw)
    def draw_or_reuse(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return RENDER_CONTEXT.get().control(draw, args, kwargs)

    return draw_or_reuse
