"""What a table's link shows to someone who is not a member."""

import flet as ft

from boteco.games.registry import get_game
from boteco.tables.commands import Spectate
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.table.session import TablePreview, TableSession
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.profile import confirmed_name, identity_form, join_as
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


def invitation(ctx: AppContext, session: TableSession, preview: TablePreview) -> ft.Control:
    t, game = ctx.t, ctx.t(f"{preview.game}.title")
    stays_open = get_game(preview.game).seating.stays_open
    has_seats = preview.status == "lobby" or (preview.status == "playing" and stays_open)
    join, watch = Action(_join, ctx, session), Action(_watch, ctx, session)
    if session.was_removed:
        headline = t("invitation.removed")
    else:
        headline = t("invitation.title" if has_seats else f"invitation.{preview.status}")
    return page(
        "invitation",
        ctx.device.size[0],
        [
            heading(headline, theme.TITLE, theme.ACCENT, centered=True),
            text(" · ".join(filter(None, [preview.title, game])), theme.LARGE, centered=True),
            muted(t("invitation.with", names=", ".join(preview.names)), centered=True),
            identity_form(ctx, join if has_seats else watch),
        ],
        bar=home_bar(ctx, "Boteco"),
        foot=row(
            *([button(t("invitation.join"), join, primary=True, expand=True)] if has_seats else []),
            button(t("invitation.watch"), watch, primary=not has_seats, expand=True),
        ),
    )


async def _join(ctx: AppContext, session: TableSession) -> None:
    await session.enter(join_as(ctx, confirmed_name(ctx), session.code))


async def _watch(ctx: AppContext, session: TableSession) -> None:
    await session.enter(Spectate(table=session.code, name=confirmed_name(ctx)))
