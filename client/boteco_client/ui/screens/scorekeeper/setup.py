"""A sheet's club, players and house rules, before the game and during it."""

import flet as ft

from boteco.games.sheets import sheet_rules
from boteco_client.state.action import Action, Handler
from boteco_client.state.scorekeeper.clubs import KnownMember
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.state.scorekeeper.kept_sheet import Player
from boteco_client.ui.screens.frames import wide_sheet
from boteco_client.ui.screens.scorekeeper.widgets import seat_views, sheet_bar, storage_warning
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, in_rows, panel, row
from boteco_client.ui.widgets.controls import (
    button,
    choice,
    expander,
    field,
    icon_button,
    pressable,
)
from boteco_client.ui.widgets.options import defaults_of, option_row
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import heading, muted, text
from boteco_client.ui.widgets.wide import wide_page


def setup(keeper: Scorekeeper) -> ft.Control:
    ctx, t, kept = keeper.ctx, keeper.ctx.t, keeper.kept
    players = [_picker(keeper), *_roster(keeper)]
    if kept.sheet.rounds:
        return wide_sheet(
            ctx, t("scorekeeper.players"), players, [*_clubs(keeper), *_rules(keeper)]
        )
    missing = kept.sheet.rules.players[0] - len(kept.players)
    label = t("scorekeeper.too_few", count=missing) if missing > 0 else t("scorekeeper.start")
    start = button(label, None if missing > 0 else keeper.next_round, primary=True, expand=True)
    top = [*storage_warning(keeper), *_clubs(keeper)]
    return wide_page(
        "new-sheet",
        ctx.device.size,
        [[*top, *players, *_rules(keeper)]],
        [[*top, players[0]], [*players[1:], *_rules(keeper)]],
        bar=sheet_bar(keeper, t(f"{kept.sheet.game}.title")),
        foot=row(start),
    )


def _clubs(keeper: Scorekeeper) -> list[ft.Control]:
    t, chosen = keeper.ctx.t, keeper.club.code if keeper.club else None
    titles: dict[str | None, str] = {it.code: it.title for it in keeper.library.clubs.all()}
    if not titles:
        return []
    choices = [
        choice(title, Action(keeper.choose_club, code), chosen=code == chosen)
        for code, title in (titles | {None: t("scorekeeper.no_club")}).items()
    ]
    return [in_rows(choices, 2)]


def _picker(keeper: Scorekeeper) -> ft.Control:
    t, kept, club = keeper.ctx.t, keeper.kept, keeper.club
    title, about = t("scorekeeper.who"), t("scorekeeper.who_help")
    if keeper.replacing is not None:
        title = t("scorekeeper.instead", name=kept.players[keeper.replacing].name)
        about = t("scorekeeper.instead_help")
    elif kept.has_figures:
        title, about = t("scorekeeper.late"), t("scorekeeper.late_help", name=kept.players[-1].name)
    members = [_member(keeper, each) for each in club.members] if club else []
    add = keeper.add_typed_player
    typing = row(field(t("scorekeeper.name"), keeper.name, add), button(t("lobby.add_guest"), add))
    words = column(heading(title), muted(about), gap=2)
    return panel(words, *([in_rows(members, 3)] if members else []), typing, *_clear(keeper))


def _clear(keeper: Scorekeeper) -> list[ft.Control]:
    """A round's figures may be all that stands in the way of a change of players."""
    sheet = keeper.kept.sheet
    number = len(sheet.rounds)
    label = keeper.ctx.t("scorekeeper.clear", round=number)
    return [button(label, keeper.clear_last_round)] if number and sheet.figures(number) else []


def _member(keeper: Scorekeeper, member: KnownMember) -> ft.Control:
    toggle: Handler | None = None
    if (seat := keeper.kept.seat_of(member)) is None:
        toggle = Action(keeper.add_player, Player.of(member))
    elif not keeper.kept.has_figures:
        toggle = Action(keeper.remove_player, seat)
    return choice(member.name, toggle, chosen=seat is not None)


def _roster(keeper: Scorekeeper) -> list[ft.Control]:
    lines = [_player(keeper, seat) for seat in range(len(keeper.kept.players))]
    title = heading(keeper.ctx.t("scorekeeper.order"))
    return [panel(title, column(*lines, gap=2))] if lines else []


def _player(keeper: Scorekeeper, seat: int) -> ft.Control:
    t, kept = keeper.ctx.t, keeper.kept
    player, is_first = kept.players[seat], seat == kept.sheet.first
    is_late, name = kept.sheet.from_rounds[seat] > 1, player.name
    labels = [t("scorekeeper.deals_first")] if is_first else []
    if keeper.club and not keeper.club.member(player.member):
        labels.append(t("club.people.guest"))
    about = [text(" · ".join(labels), theme.SMALL - 1, theme.CHALK_DIM, lines=1)] if labels else []
    words = column(text(name, bold=True, lines=1), *about, gap=0, expand=True)
    is_replaced = keeper.replacing == seat
    who = pressable(
        ft.Container(row(avatar(seat_views([player])[0], 30), words, gap=6), height=theme.TOUCH),
        ", ".join([t("scorekeeper.change", name=name), *labels]),
        Action(keeper.toggle_replacing, seat),
        fill=theme.WOOD_LIGHT if is_replaced else theme.CLEAR,
        is_selected=is_replaced,
    )
    buttons = []
    if not is_late:
        deal, color = (
            Action(keeper.choose_first, seat),
            theme.ACCENT if is_first else theme.CHALK_DIM,
        )
        icon = ft.Icons.STYLE if is_first else ft.Icons.STYLE_OUTLINED
        buttons.append(icon_button(icon, t("scorekeeper.make_first", name=name), deal, color))
    if not kept.has_figures:
        up = Action(keeper.move_up, seat) if seat else None
        buttons.append(icon_button(ft.Icons.ARROW_UPWARD, t("lobby.move_up", name=name), up))
    if is_late or not kept.has_figures:
        remove = Action(keeper.remove_player, seat)
        buttons.append(icon_button(ft.Icons.CLOSE, t("lobby.remove", name=name), remove))
    return row(ft.Container(who, expand=True), *buttons, gap=0)


def _rules(keeper: Scorekeeper) -> list[ft.Control]:
    """A rule that is not at its default is always shown."""
    t, device, sheet = keeper.ctx.t, keeper.ctx.device, keeper.kept.sheet
    names, defaults = sheet_rules(sheet.rules).options, defaults_of(sheet.game)
    is_open, flip = "sheet_rules" in device.expanded, Action(device.toggle_expanded, "sheet_rules")
    rows = (
        option_row(t, sheet.game, name, sheet.options, keeper.choose_options)
        for name in names
        if is_open or sheet.options[name] != defaults[name]
    )
    more = expander(t("scorekeeper.every_rule"), flip, is_open=is_open)
    return [panel(heading(t("lobby.house_rules")), more, *rows)] if names else []
