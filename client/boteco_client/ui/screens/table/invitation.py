"""What a table's link shows to someone who is not a member."""

import flet as ft

from boteco.games.registry import get_game
from boteco.tables.commands import Spectate
from boteco_client.state.context import Shell
from boteco_client.state.table.session import Glimpse, TableSession
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.profile import confirmed_name, identity_form, join_as
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, text


def invitation(shell: Shell, session: TableSession, glimpse: Glimpse) -> ft.Control:
    t, game = shell.t, shell.t(f"{glimpse.game}.title")
    stays_open = get_game(glimpse.game).seating.stays_open
    has_seats = glimpse.status == "lobby" or (glimpse.status == "playing" and stays_open)
    join, watch = Do(_join, shell, session), Do(_watch, shell, session)
    if session.was_removed:
        headline = t("invitation.removed")
    else:
        headline = t("invitation.title" if has_seats else f"invitation.{glimpse.status}")
    return page(
        "invitation",
        shell.device.size[0],
        [
            heading(headline, theme.TITLE, theme.ACCENT, centered=True),
            text(" · ".join(filter(None, [glimpse.title, game])), theme.LARGE, centered=True),
            hint(t("invitation.with", names=", ".join(glimpse.names)), centered=True),
            identity_form(shell, join if has_seats else watch),
        ],
        bar=home_bar(shell, "Boteco"),
        foot=row(
            *[button(t("invitation.join"), join, primary=True, expand=True)] * has_seats,
            button(t("invitation.watch"), watch, primary=not has_seats, expand=True),
        ),
    )


async def _join(shell: Shell, session: TableSession) -> None:
    await session.enter(join_as(shell, confirmed_name(shell), session.code))


async def _watch(shell: Shell, session: TableSession) -> None:
    await session.enter(Spectate(table=session.code, name=confirmed_name(shell)))
