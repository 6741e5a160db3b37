"""Sharing a link, its QR code or a picture."""

from functools import lru_cache

import flet as ft

from boteco.tables.views import TableDocument
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.controls import button, with_client_action
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.text import heading, muted, text
from boteco_client.ui.widgets.wide import column_count

_QR_SIZE, _LARGE_QR_SIZE = 116, 232
_LEAST_WIDTH_FOR_ICON = 360


def invite(ctx: AppContext, table: TableDocument) -> list[ft.Control]:
    t, link = ctx.t, ctx.navigation.link(f"/t/{table.code}")
    facts = {"host": table.host_name or ctx.device.name.text, "game": t(f"{table.game}.title")}
    message = t("share.named" if table.title else "share.unnamed", title=table.title, **facts)
    return share(ctx, link, f"{message} {link}")


def share(ctx: AppContext, link: str, message: str) -> list[ft.Control]:
    """Uses the phone's share sheet, or else the clipboard."""
    t, can_share = ctx.t, ctx.platform.can_share
    told = (lambda: None) if can_share else Action(ctx.toasts.show, t("share.copied"))
    send = with_client_action(
        share_button(ctx, told, primary=True),
        ft.ShareText(message) if can_share else ft.CopyToClipboard(message),
    )
    if column_count(ctx.device.size) > 2:  # Friends scan a large screen from across the room.
        code = row(qr_code(ctx, link, _LARGE_QR_SIZE), centered=True)
        return [code, muted(link, centered=True), send]
    return [row(qr_code(ctx, link), column(muted(link), send, expand=True), gap=theme.GAP + 4)]


def share_button(
    ctx: AppContext, on_click: Handler, *, primary: bool = False, expand: bool = False
) -> ft.TextButton:
    """It takes half of a row, where the narrowest phones have no room for its icon."""
    icon = ft.Icons.SHARE if ctx.device.size[0] >= _LEAST_WIDTH_FOR_ICON else None
    return button(ctx.t("share.button"), on_click, primary=primary, icon=icon, expand=expand)


def qr_code(ctx: AppContext, link: str, size: float = _QR_SIZE) -> ft.Control:
    code = svg_image(_qr(link), size)
    code.semantics_label, code.exclude_from_semantics = ctx.t("lobby.qr"), False
    code.border_radius = 6
    return code


def shareable_board(ctx: AppContext, caption: str, *controls: ft.Control) -> ft.Control:
    """A chalkboard that `Platform.share_screenshot` takes a picture of."""
    signature = row(
        text(caption, theme.SMALL, theme.CHALK_DIM, lines=1, expand=True),
        heading("Boteco", theme.BODY, theme.CHALK_DIM),
    )
    board: ft.Control = ctx.platform.wrap_for_screenshot(chalkboard(*controls, signature))
    return board


@lru_cache(maxsize=64)
def _qr(link: str) -> str:
    import segno  # The home screen does not need it.

    rows = list(segno.make_qr(link).matrix_iter(border=3))
    dots = "".join(
        f"M{x} {y}h1v1h-1z" for y, line in enumerate(rows) for x, dark in enumerate(line) if dark
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<rect width="{len(rows)}" height="{len(rows)}" fill="{theme.PAPER}"/>'
        f'<path d="{dots}"/></svg>'
    )
