"""Before the game: the invitation, the seats and the house rules."""

import flet as ft

from boteco.core.codes import format_code
from boteco.core.models import Json
from boteco.games.registry import GAMES, get_game
from boteco.tables.commands import Configure, Ready, SetOptions
from boteco_client.ui.screens.home.form import carry_over
from boteco_client.ui.screens.learn.rules import guide_offer
from boteco_client.ui.screens.profile import join_as
from boteco_client.ui.screens.settings.push import summons_offer
from boteco_client.ui.screens.sharing import invite
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.screens.table.result import club_invitation
from boteco_client.ui.screens.table.roster import roster
from boteco_client.ui.screens.table_settings import DEFAULTS, table_settings
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, page, panel, row, wrapped
from boteco_client.ui.widgets.controls import button, choice
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, named


def lobby(at: AtTable) -> ft.Control:
    table, is_mine, set_options = at.table, at.session.may("configure"), Do(_set_options, at)
    if is_mine and (sheet := at.setup.sheet(set_options)):
        return sheet
    settings = {name: getattr(table, name) for name in DEFAULTS}
    parts = [
        _invitation(at),
        *club_invitation(at),
        *(panel(each) for each in guide_offer(at.shell, at.game) if not table.fixed_seats),
        roster(at),
        *summons_offer(at.shell),
        at.setup.form(table.options, set_options if is_mine else None, at.company),
        table_settings(at.shell, at.game, settings, Do(_configure, at) if is_mine else None),
        *([_games(at)] if is_mine else []),
    ]
    return page("lobby", at.shell.device.size[0], parts, bar=table_bar(at), foot=_readiness(at))


def _invitation(at: AtTable) -> ft.Control:
    shell, t, code = at.shell, at.shell.t, format_code(at.table.code)
    if shell.is_on_device:
        return hint(t("lobby.on_device"), centered=True)
    return chalkboard(
        named(t("lobby.code", code=code), heading(code, theme.TITLE + 6, centered=True)),
        *invite(shell, at.table),
        *([hint(t("club.table.counts_for", title=club))] if (club := at.table.club_title) else []),
    )


def _games(at: AtTable) -> ft.Control:
    t = at.shell.t
    games = (
        choice(
            t(f"{game}.title"),
            Do(at.shell.send, Configure(table=at.table.code, game=game)),
            chosen=game == at.game,
            expand=False,
        )
        for game in GAMES
    )
    return panel(heading(t("lobby.game")), wrapped(*games))


def _readiness(at: AtTable) -> ft.Control:
    t, table = at.shell.t, at.table
    needed = table.seats_needed or table.fixed_seats or get_game(at.game).players[0]
    missing = needed - len(table.seats)
    status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
    buttons = _next_step(at)
    if way_on := at.way_on():
        buttons.append(button(*way_on, primary=True, expand=True))
    return column(hint(status, centered=True), *([row(*buttons)] if buttons else []), gap=4)


def _next_step(at: AtTable) -> list[ft.Control]:
    shell, t, table, seat = at.shell, at.shell.t, at.table, at.session.seat
    if seat is None and not at.session.may("join"):
        return []
    if seat is None:
        name = next(each.name for each in table.spectators if each.uid == shell.uid)
        sit = join_as(shell, name, table.code)
        return [button(t("invitation.join"), Do(shell.send, sit), primary=True, expand=True)]
    if table.fixed_seats or at.session.is_away:
        return []
    is_ready = table.seats[seat].ready
    toggle = Do(shell.send, Ready(table=table.code, ready=not is_ready))
    label = t("lobby.unready") if is_ready else t("lobby.ready")
    return [button(label, toggle, primary=not is_ready, expand=True)]


def _configure(at: AtTable, changes: Json) -> None:
    at.shell.send(Configure(table=at.table.code, **changes))
    carry_over(at.shell.device, at.game, at.game, "settings", changes)


def _set_options(at: AtTable, changes: Json) -> None:
    at.shell.send(SetOptions(table=at.table.code, options=changes))
    carry_over(at.shell.device, at.game, at.game, "options", changes)
