"""The turn's clock, and the other timers of a table."""

import math
from typing import Any

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.table.watched import WatchedTable
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.text import semantics, text

_WARNING_SECONDS = 5


def seconds_left(session: WatchedTable) -> int | None:
    """It also asks for a paint when the figure next changes."""
    if session.table.turn_ends_at is None:
        return None
    left = session.feed.seconds_until(session.table.turn_ends_at)
    repaint_in(left % 1 + 0.01 if left else 1)
    return min(math.ceil(left), session.table.turn_seconds)


def clock(t: Translator, seconds: int | None, size: float = theme.LARGE) -> ft.Control:
    if seconds is None:
        return ft.Container()
    text_color = theme.DEALER_RED if seconds <= _WARNING_SECONDS else theme.ACCENT
    figure = text(t("table.seconds", count=seconds), size, text_color, bold=True)
    return semantics(t("table.time_left", count=seconds), figure)


def repaint_for_timers(session: WatchedTable, scene: Scene[Any, Any]) -> None:
    """Asks for a paint at the next second of a pause, or of a claim window."""
    if pause := session.table.paused:
        repaint_in(1.01 - session.feed.seconds_since(pause.at) % 1)
    elif scene.seconds_to_interject:
        repaint_in(scene.seconds_to_interject % 1 + 0.01)
