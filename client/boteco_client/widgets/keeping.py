"""Controls kept from one paint to the next, which spares Flet building and comparing them."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec

import flet as ft

from boteco_client.widgets import theme

P = ParamSpec("P")
_Drawn = dict[Callable[..., ft.Control], list[tuple[Any, ft.Control]]]


class Keeper:
    """One page's. It holds only what the last paint drew."""

    def __init__(self) -> None:
        self._last: _Drawn = {}
        self._now: _Drawn = {}

    def begin_paint(self) -> None:
        self._last, self._now = self._now, {}
        _KEEPER.set(self)

    def control(self, draw: Callable[..., ft.Control], args: Any, kwargs: Any) -> ft.Control:
        facts = (args, kwargs, theme.LOOK.get())
        same = (control for earlier, control in self._last.get(draw, ()) if earlier == facts)
        control = next(same, None) or draw(*args, **kwargs)
        self._now.setdefault(draw, []).append((facts, control))
        return control


_KEEPER: ContextVar[Keeper | None] = ContextVar("keeper", default=None)


def kept(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """For a function of its arguments alone, whose control has a key and is never changed."""

    @wraps(draw)
    def draw_or_reuse(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        keeper = _KEEPER.get()
        return keeper.control(draw, args, kwargs) if keeper else draw(*args, **kwargs)

    return draw_or_reuse
