"""A link to read, copy or scan."""

from collections.abc import Callable
from functools import lru_cache

import flet as ft

from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, row
from boteco_client.widgets.controls import button
from boteco_client.widgets.lettering import hint
from boteco_client.widgets.taps import Do

_QR_SIZE = 116


def share(t: Words, link: str, notify: Callable[[str], None]) -> list[ft.Control]:
    copy = button(t("lobby.copy"), Do(notify, t("lobby.copied")), icon=ft.Icons.LINK)
    copy.action = ft.CopyToClipboard(link)
    code = ft.Image(
        _qr(link), width=_QR_SIZE, height=_QR_SIZE, semantics_label=t("lobby.qr"), border_radius=6
    )
    return [row(code, column(hint(link), copy, expand=True), gap=theme.GAP + 4)]


@lru_cache(maxsize=64)
def _qr(link: str) -> str:
    import segno  # Here, as the home screen has no use for it.

    rows = list(segno.make_qr(link).matrix_iter(border=3))
    dots = "".join(
        f"M{x} {y}h1v1h-1z" for y, line in enumerate(rows) for x, dark in enumerate(line) if dark
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<rect width="{len(rows)}" height="{len(rows)}" fill="{theme.PAPER}"/>'
        f'<path d="{dots}"/></svg>'
    )
