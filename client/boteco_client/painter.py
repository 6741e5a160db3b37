"""Putting a screen on a Flet page.

Screens are plain functions of their state, drawn whole. Flet compares controls of equal key and
sends only what differs. Its components are not used: served from Python they stop painting for
good after one exception or one dropped socket.
"""

import asyncio
import logging
from collections.abc import Callable

import flet as ft

from boteco_client.widgets import theme
from boteco_client.widgets.keeping import Keeper, kept
from boteco_client.widgets.lettering import named, text

_log = logging.getLogger(__name__)
_NOTICE_SECONDS = 5
# A tap, its answer and its snapshot often come this close together, and can share one paint.
_GATHERING_SECONDS = 0.012


class Painter:
    def __init__(
        self, page: ft.Page, view: Callable[[], ft.Control], failed: Callable[[], ft.Control]
    ) -> None:
        self._page, self._view, self._failed = page, view, failed
        self._pending: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._generation, self._is_dark = 0, False
        self._keeper = Keeper()
        self._notice = self.banner = ""
        self._notice_timer: asyncio.TimerHandle | None = None
        page.title, page.padding, page.bgcolor = "Boteco", 0, theme.NIGHT
        page.fonts, page.theme_mode = theme.FONTS, ft.ThemeMode.DARK
        page.theme = page.dark_theme = theme.material()

    def repaint(self, after: float = 0) -> None:
        """Of many calls, only the soonest paints."""
        loop, after = asyncio.get_running_loop(), max(after, _GATHERING_SECONDS)
        if self._pending is None or loop.time() + after < self._due:
            if self._pending is not None:
                self._pending.cancel()
            self._pending, self._due = loop.call_later(after, self._paint), loop.time() + after

    def start_over(self) -> None:
        """The next paint assumes nothing about what the browser shows."""
        self._generation += 1
        self._is_dark, self._keeper = False, Keeper()

    def go_dark(self) -> None:
        """Until `start_over`. A browser that reconnects is sent whatever the page last held."""
        self._is_dark = True
        self._page.controls = []
        self._page.update()

    def notify(self, message: str) -> None:
        if self._notice_timer is not None:
            self._notice_timer.cancel()
        if message:
            self._notice_timer = asyncio.get_running_loop().call_later(
                _NOTICE_SECONDS, self.notify, ""
            )
        self._notice = message
        self.repaint()

    def _paint(self) -> None:
        self._pending = None
        if self._is_dark:
            return
        try:
            self._show(self._view)
        except Exception:
            _log.exception("A screen could not be drawn")
            self.start_over()
            self._show(self._failed)

    def _show(self, view: Callable[[], ft.Control]) -> None:
        self._keeper.begin_paint()
        screen = view()
        layers: list[ft.Control] = [
            _wood(),
            ft.Container(screen, key="screen", left=0, top=0, right=0, bottom=0),
        ]
        if message := self.banner or self._notice:
            layers.append(_notice(message))
        self._page.controls = [
            ft.SafeArea(ft.Stack(layers), key=f"root-{self._generation}", expand=True)
        ]
        self._page.update()


@kept
def _wood() -> ft.Control:
    planks = ft.Image(theme.wood(), fit=ft.BoxFit.FILL, exclude_from_semantics=True)
    return ft.Container(planks, key="wood", left=0, top=0, right=0, bottom=0)


def _notice(message: str) -> ft.Control:
    note = ft.Container(
        named(message, text(message, color=theme.NIGHT, bold=True, centered=True), live=True),
        bgcolor=theme.CHALK,
        padding=theme.GAP + 4,
        border_radius=theme.RADIUS,
        shadow=ft.BoxShadow(2, 16, theme.SHADOW),
    )
    return ft.Container(
        note,
        key="notice",
        left=theme.MARGIN,
        right=theme.MARGIN,
        top=theme.GAP,
        alignment=ft.Alignment.CENTER,
        ignore_interactions=True,
    )
