"""How a screen is shared between the table, its messages and the side panel."""

from typing import NamedTuple

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Viewport

STRIP_HEIGHT = theme.BAR_HEIGHT
_WIDE, _TALL = 1000, 700
_LEAST_PANEL_HEIGHT = 560


class TableFrame(NamedTuple):
    viewport: Viewport
    panel_width: float
    """It is 0 where the score sheet and the chat do not fit beside the table."""
    has_strip_in_bar: bool
    """A phone on its side has width to spare, and no height."""
    has_banner_row: bool
    """Without a row of its own, a banner takes turns with the other messages."""


def frame_for(size: tuple[float, float], has_banner: bool, *, is_idle: bool) -> TableFrame:
    """Someone `is_idle` who cannot move now, and so can spare some of the table's height."""
    width, height = size[0], size[1] - theme.BAR_HEIGHT
    if Viewport(width, height - STRIP_HEIGHT).is_landscape:
        return TableFrame(Viewport(width, height), 0, True, False)
    has_panel = width >= _WIDE and size[1] >= _LEAST_PANEL_HEIGHT
    panel_width = min(0.27 * width, 440) if has_panel else 0
    has_banner_row = has_banner and (size[1] >= _TALL or is_idle)
    height -= STRIP_HEIGHT * (1 + has_banner_row)
    return TableFrame(Viewport(width - panel_width, height), panel_width, False, has_banner_row)
