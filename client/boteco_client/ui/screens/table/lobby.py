"""Before the game: the invitation, the seats and the house rules."""

import flet as ft

from boteco.core.codes import format_code
from boteco.core.models import Json
from boteco.games.registry import GAMES, get_game
from boteco.tables.commands import Configure, Ready, SetOptions
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action
from boteco_client.state.table.cues import describe_message
from boteco_client.state.table.rule_changes import rule_changes_so_far
from boteco_client.state.table.tonight import TonightRow
from boteco_client.ui.screens.home.form import remember_choices
from boteco_client.ui.screens.learn.rules import guide_offer
from boteco_client.ui.screens.profile import join_as
from boteco_client.ui.screens.screen_guide import guide_button
from boteco_client.ui.screens.settings.push import push_offer
from boteco_client.ui.screens.sharing import invite
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.result import club_invitation
from boteco_client.ui.screens.table.roster import roster
from boteco_client.ui.screens.table.tonight import tonight_board
from boteco_client.ui.screens.table_settings import DEFAULTS, table_settings
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row, wrapped
from boteco_client.ui.widgets.controls import button, choice
from boteco_client.ui.widgets.text import heading, muted, semantics, text
from boteco_client.ui.widgets.wide import is_on_its_side, wide_page


def lobby(presenter: TablePresenter, tonight: list[TonightRow]) -> ft.Control:
    table = presenter.table
    is_mine = presenter.session.may("configure")
    set_options = Action(_set_options, presenter)
    if is_mine and (sheet := presenter.setup.sheet(set_options)):
        return sheet
    ctx, game = presenter.ctx, presenter.game
    settings = {name: getattr(table, name) for name in DEFAULTS}
    news = [*club_invitation(presenter), *tonight_board(ctx.t, tonight)]
    welcome = [
        _invitation(presenter),
        *(panel(each) for each in guide_offer(ctx, game) if not table.fixed_seats),
    ]
    tv = [] if ctx.is_on_device or table.screens else [guide_button(ctx)]
    people = [roster(presenter), *tv, *push_offer(ctx)]
    rules = [
        presenter.setup.form(
            table.options, set_options if is_mine else None, presenter.player_count
        )
    ]
    configure = Action(_configure, presenter) if is_mine else None
    clock = [table_settings(ctx, game, settings, configure, table)]
    games = [_games(presenter)] if is_mine else []
    return wide_page(
        "lobby",
        ctx.device.size,
        [news + welcome + people + rules + clock + games],
        [news + welcome + rules, people + clock + games],
        [welcome + games, news + people, rules + clock],
        bar=table_bar(presenter),
        foot=_readiness(presenter),
    )


def _invitation(presenter: TablePresenter) -> ft.Control:
    ctx, t, code = presenter.ctx, presenter.ctx.t, format_code(presenter.table.code)
    if ctx.is_on_device:
        return muted(t("lobby.on_device"), centered=True)
    return chalkboard(
        semantics(t("lobby.code", code=code), heading(code, theme.TITLE + 6, centered=True)),
        *invite(ctx, presenter.table),
        *(
            [muted(t("club.table.counts_for", title=club))]
            if (club := presenter.table.club_title)
            else []
        ),
    )


def _games(presenter: TablePresenter) -> ft.Control:
    t = presenter.ctx.t
    games = (
        choice(
            t(f"{game}.title"),
            Action(presenter.ctx.send, Configure(table=presenter.table.code, game=game)),
            chosen=game == presenter.game,
            expand=False,
        )
        for game in GAMES
    )
    return panel(heading(t("lobby.game")), wrapped(*games))


def _readiness(presenter: TablePresenter) -> ft.Control:
    t, table = presenter.ctx.t, presenter.table
    needed = table.seats_needed or table.fixed_seats or get_game(presenter.game).players[0]
    missing = needed - len(table.seats)
    status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
    buttons = _next_step(presenter)
    if wait_action := presenter.wait_action():
        buttons.append(button(*wait_action, primary=True, expand=True))
    # With a key, these buttons keep taking taps when something comes or goes above them.
    steps = ft.Container(row(*buttons), key="steps")
    news, start = [*_new_rules(presenter), muted(status, centered=True)], _start(presenter)
    if is_on_its_side(presenter.ctx.device.size):
        cells = (ft.Container(it, expand=True) for it in (column(*news, gap=4), *start))
        steps.expand = True
        return row(*cells, steps)
    return column(*news, *start, steps, gap=4)


def _new_rules(presenter: TablePresenter) -> list[ft.Control]:
    """Stays beside the Ready button until the player has agreed, as the rules are out of sight."""
    table, seat = presenter.table, presenter.session.seat
    message = rule_changes_so_far(table)
    if message is None or message.name_by == presenter.ctx.uid:
        return []
    if seat is not None and table.seats[seat].ready:
        return []
    words = describe_message(presenter.ctx.t, message)
    line = text(words, theme.SMALL + 1, theme.ACCENT, bold=True, lines=4, centered=True)
    return [semantics(words, line, live=True)]


def _start(presenter: TablePresenter) -> list[ft.Control]:
    """It is offered only where being ready would not start the game."""
    t, session = presenter.ctx.t, presenter.session
    names = [shorten_name(seat.name) for seat in session.left_out_by_start()]
    if not session.may("start") or not (names or presenter.table.fixed_seats):
        return []
    label = t("lobby.start_without", names=", ".join(names)) if names else t("lobby.start")
    return [row(button(label, presenter.actions.start, expand=True))]


def _next_step(presenter: TablePresenter) -> list[ft.Control]:
    ctx, t, table, seat = presenter.ctx, presenter.ctx.t, presenter.table, presenter.session.seat
    if seat is None and not presenter.session.may("join"):
        return []
    if seat is None:
        name = next(each.name for each in table.spectators if each.uid == ctx.uid)
        sit = join_as(ctx, name, table.code)
        return [button(t("invitation.join"), Action(ctx.send, sit), primary=True, expand=True)]
    if table.fixed_seats or presenter.session.is_away:
        return []
    is_ready = table.seats[seat].ready
    toggle = Action(ctx.send, Ready(table=table.code, ready=not is_ready))
    label = t("lobby.unready") if is_ready else t("lobby.ready")
    return [button(label, toggle, primary=not is_ready, expand=True)]


def _configure(presenter: TablePresenter, changes: Json) -> None:
    presenter.ctx.send(Configure(table=presenter.table.code, **changes))
    remember_choices(presenter.ctx.device, presenter.game, presenter.game, "settings", changes)


def _set_options(presenter: TablePresenter, changes: Json) -> None:
    presenter.ctx.send(SetOptions(table=presenter.table.code, options=changes))
    remember_choices(presenter.ctx.device, presenter.game, presenter.game, "options", changes)
