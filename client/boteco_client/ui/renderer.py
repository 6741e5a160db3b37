"""Paints a screen on a Flet page.

Each paint builds the whole screen from its state. Flet compares controls of equal key and sends
only the differences. Flet's components are not used: served from Python, they stop painting for
good after one exception or one dropped socket.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any

import flet as ft

from boteco_client.state.action import Handler
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import RenderContext, memoized
from boteco_client.ui.widgets.overlays import layer
from boteco_client.ui.widgets.taps import TapGuard

_log = logging.getLogger(__name__)
# A tap, its answer and its snapshot often come this close together, and can share one paint.
_BATCH_SECONDS = 0.004

Layers = Callable[[], list[ft.Control]]

# Otherwise Flet compares the whole page after every event. It must be called at module level, as in
# a handler it lasts only for that event.
ft.context.disable_auto_update()


class Renderer:
    def __init__(
        self,
        page: ft.Page,
        view: Layers,
        error_view: Layers,
        run: Callable[[Handler], None],
        paint_delay: Callable[[], float],
    ) -> None:
        self._page, self._view, self._error_view, self._run = page, view, error_view, run
        self._paint_delay = paint_delay
        self._pending: asyncio.TimerHandle | None = None
        self.reset()
        page.title, page.padding, page.bgcolor = "Boteco", 0, theme.NIGHT
        # Android cannot read WOFF2, so scripts/build-app gives the phones TrueType.
        is_a_phone_app = not page.web and page.platform and page.platform.is_mobile()
        kind = "ttf" if is_a_phone_app else "woff2"
        page.fonts = {family: f"fonts/{family}.{kind}" for family in theme.FAMILIES}
        page.theme_mode = ft.ThemeMode.DARK
        page.theme = page.dark_theme = theme.material()

    def request_paint(self, after: float = _BATCH_SECONDS) -> None:
        """Schedules a paint. Of several requests, only the earliest is kept."""
        loop = asyncio.get_running_loop()
        if self._pending is None or loop.time() + after < self._due:
            if self._pending is not None:
                self._pending.cancel()
            self._pending = loop.call_later(after, self._paint_when_ready)
            self._due: float = loop.time() + after

    def focus(self, key: str) -> None:
        """Paints, and gives the keyboard's focus to the first button in the control of this key."""
        self.paint()
        if self._root and (button := next(_buttons(self._root, key), None)):
            self._run(button.focus)

    def reset(self) -> None:
        """Makes the next paint assume nothing about what the browser shows."""
        self._is_suspended = False
        self._root: ft.Stack | None = None
        self._context, self._guard = RenderContext(self._run), TapGuard()

    def suspend(self) -> None:
        """Empties the page until `reset`, as a browser that reconnects to a full one can hang."""
        self._is_suspended = True
        self._page.controls = []
        self._page.update()

    def paint(self) -> None:
        if self._pending is not None:
            self._pending.cancel()
        self._pending = None
        if self._is_suspended:
            return
        try:
            self._show(self._view)
        except Exception:
            _log.exception("A screen could not be drawn")
            self.reset()
            self._show(self._error_view)

    def _paint_when_ready(self) -> None:
        self._pending = None
        if (seconds := self._paint_delay()) > 0:
            self.request_paint(seconds)
        else:
            self.paint()

    def _show(self, view: Layers) -> None:
        self._context.begin_paint()
        layers = ft.Stack([_background(), *view()], key="layers")
        self._guard.update(layers)
        if self._root is None:
            # Flet loses track of a memoized control that is sent with its root, so the root starts
            # empty.
            self._root = ft.Stack([ft.Stack(key="layers")])
            self._page.controls = [ft.SafeArea(self._root, expand=True)]
            self._page.update()
        self._root.controls = [layers]
        self._root.update()
        if self._context.repaint_delay is not None:
            self.request_paint(self._context.repaint_delay)


def _buttons(control: Any, key: str, *, is_inside: bool = False) -> Iterator[ft.TextButton]:
    is_inside |= control.key == key
    if is_inside and isinstance(control, ft.TextButton) and not control.disabled:
        yield control
    content = getattr(control, "content", None)
    for child in [content] if isinstance(content, ft.Control) else getattr(control, "controls", ()):
        yield from _buttons(child, key, is_inside=is_inside)


@memoized
def _background() -> ft.Control:
    return layer("wood", svg_image(theme.wood(), stretched=True))
