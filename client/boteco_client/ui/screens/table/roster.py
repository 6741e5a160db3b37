"""The list of people at a table, with the controls that add, move and remove them."""

from collections.abc import Iterator

import flet as ft

from boteco.games.bots import bots_for
from boteco.games.registry import get_game
from boteco.tables.commands import AddBot, AddGuest, GiveSeat, Reorder, SetAvatar
from boteco.tables.views import Person, SeatView, Spectator
from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.device import TextDraft
from boteco_client.state.muting import is_muted
from boteco_client.state.table.banners import standing_of
from boteco_client.state.table.person_menu import has_menu, open_person_menu
from boteco_client.ui.screens.profile import faces, set_avatar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import animal_for
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.controls import button, field, icon_button, switch
from boteco_client.ui.widgets.players import absences, avatar
from boteco_client.ui.widgets.text import heading, muted, semantics, text


def roster(presenter: TablePresenter) -> ft.Control:
    t, table, count = presenter.ctx.t, presenter.table, len(presenter.table.seats)
    game = get_game(presenter.game)
    takes_latecomers = game.late_join is not None and table.status != "lobby"
    capacity = game.players[-1] if takes_latecomers else table.fixed_seats or game.players[-1]
    shuffle = Action(presenter.ctx.send, Reorder(table=table.code))
    may_shuffle = presenter.session.may("reorder") and count > 2
    return panel(
        row(
            ft.Container(heading(t("lobby.seats", taken=count, seats=capacity)), expand=True),
            *([icon_button(ft.Icons.SHUFFLE, t("lobby.shuffle"), shuffle)] if may_shuffle else []),
        ),
        column(*(_seat(presenter, number) for number in range(count)), gap=0),
        *_my_faces(presenter),
        *_add_player_controls(presenter),
        *(_spectator(presenter, each) for each in table.spectators),
        *_seats_to_give(presenter),
        *_shared_screens(presenter),
    )


def person_menu_button(presenter: TablePresenter, who: Person) -> ft.Control:
    ctx = presenter.ctx
    icon = ft.Icons.VOLUME_OFF if is_muted(ctx, who.uid) else ft.Icons.MORE_VERT
    open_menu = Action(open_person_menu, ctx, presenter.session, who)
    return icon_button(icon, ctx.t("moderation.options", name=who.name), open_menu)


def _seat(presenter: TablePresenter, number: int) -> ft.Control:
    t, table, seat = presenter.ctx.t, presenter.table, presenter.table.seats[number]
    in_lobby, is_me = table.status == "lobby", number == presenter.session.seat
    roles = [t("seat.you")] if is_me else []
    if seat.guest:
        roles.append(t("seat.guest"))
    if seat.uid == table.host and not seat.guest:
        roles.append(t("seat.host"))
    roles += [*_level(t, seat), *absences(t, seat), *_muted(presenter, _user_in(seat))]
    marks: list[ft.Control] = []
    if in_lobby:
        roles.append(t("seat.ready") if seat.ready else t("seat.not_ready"))
        mark = ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.HOURGLASS_EMPTY
        marks.append(ft.Icon(mark, color=theme.ACCENT if seat.ready else theme.CHALK_DIM))
    tools: list[ft.Control] = []
    if presenter.session.may("reorder") and number:
        up = t("lobby.move_up", name=seat.name)
        tools.append(
            icon_button(ft.Icons.ARROW_UPWARD, up, Action(presenter.actions.move_up, number))
        )
    tools += _person_tools(presenter, seat)
    if is_me and table.status != "finished":
        toggle = Action(presenter.ctx.device.toggle_expanded, "faces")
        tools.append(icon_button(ft.Icons.EDIT, t("identity.face"), toggle))
    return _person(seat.name, roles, [avatar(seat, 40)], marks, tools)


def _my_faces(presenter: TablePresenter) -> Iterator[ft.Control]:
    if presenter.session.seat is not None and "faces" in presenter.ctx.device.expanded:
        seat = presenter.table.seats[presenter.session.seat]
        yield faces(
            presenter.ctx,
            animal_for(seat.avatar, seat.color),
            seat.color,
            Action(_set_avatar, presenter),
        )


def _set_avatar(presenter: TablePresenter, animal: str) -> None:
    set_avatar(presenter.ctx, animal)
    presenter.ctx.device.toggle_expanded("faces")
    presenter.ctx.send(SetAvatar(table=presenter.table.code, avatar=animal))


def _level(t: Translator, seat: SeatView) -> list[str]:
    if seat.bot is None:
        return []
    return [t(f"bot.{seat.bot}") if t.has(f"bot.{seat.bot}") else t("bot.other")]


def _spectator(presenter: TablePresenter, who: Spectator) -> ft.Control:
    t, tools = presenter.ctx.t, _person_tools(presenter, who)
    eye = ft.Container(ft.Icon(ft.Icons.VISIBILITY_OUTLINED, color=theme.CHALK_DIM), width=40)
    if who.wants and who.uid in presenter.session.permissions.deal_in:
        deal_in, name = (
            Action(presenter.actions.deal_in, who.uid),
            f"{t('table.deal_in')}: {who.name}",
        )
        tools.insert(0, button(t("table.deal_in"), deal_in, primary=True, name=name))
    roles = [t(f"seat.{standing_of(presenter.table, who)}"), *_muted(presenter, who)]
    return _person(who.name, roles, [eye], [], tools)


def _shared_screens(presenter: TablePresenter) -> Iterator[ft.Control]:
    t, hand_only = presenter.ctx.t, presenter.hand_only
    for uid, screen in presenter.table.screens.items():
        sign = ft.Container(ft.Icon(ft.Icons.TV, color=theme.CHALK_DIM), width=40)
        detach = Action(presenter.actions.detach_screen, uid)
        may_detach = uid in presenter.session.permissions.detach_screen
        tools: list[ft.Control] = [icon_button(ft.Icons.CLOSE, t("tv.detach"), detach, subject=uid)]
        sound = "tv.has_sound" if screen.has_sound else "tv.silent"
        role = "seat.arriving" if screen.arriving else sound
        yield _person(t("tv.title"), [t(role)], [sign], [], tools if may_detach else [])
    if hand_only.is_offered:
        yield switch(
            t("tv.hand_only"), t("tv.hand_only_help"), hand_only.toggle, is_on=hand_only.is_on
        )


def _person(
    name: str,
    roles: list[str],
    before: list[ft.Control],
    after: list[ft.Control],
    tools: list[ft.Control],
) -> ft.Control:
    described = text(" · ".join(roles), theme.SMALL + 1, theme.CHALK_DIM, lines=1)
    about = column(
        text(name, bold=True, lines=1), *([described] if roles else []), gap=0, expand=True
    )
    person = semantics(", ".join([name, *roles]), row(*before, about, *after))
    return row(ft.Container(person, expand=True, height=theme.TOUCH + 6), *tools, gap=0)


def _user_in(who: SeatView | Person) -> Person | None:
    if isinstance(who, Person):
        return who
    return Person(uid=who.uid, name=who.name) if who.uid and not who.guest else None


def _muted(presenter: TablePresenter, who: Person | None) -> list[str]:
    return [presenter.ctx.t("moderation.muted")] if who and is_muted(presenter.ctx, who.uid) else []


def _person_tools(presenter: TablePresenter, who: SeatView | Person) -> list[ft.Control]:
    if (user := _user_in(who)) and has_menu(presenter.ctx, user):
        return [person_menu_button(presenter, user)]
    if who.name not in presenter.session.permissions.remove:
        return []
    name = presenter.ctx.t("lobby.remove", name=who.name)
    return [icon_button(ft.Icons.CLOSE, name, Action(presenter.actions.remove, who))]


def _add_player_controls(presenter: TablePresenter) -> Iterator[ft.Control]:
    t = presenter.ctx.t
    if presenter.session.may("add_guest"):
        name = presenter.ctx.device.draft("guest")
        add = Action(_add_guest, presenter, name)
        entry = field(t("lobby.guest_name"), name, add, autofocus=name.revision > 0)
        yield row(entry, button(t("lobby.add_guest"), add))
        yield muted(t("lobby.guests_help"))
    elif presenter.session.may("add_bot"):
        yield row(
            *(_add_bot(presenter, level) for level in bots_for(get_game(presenter.game))), gap=4
        )


def _add_guest(presenter: TablePresenter, name: TextDraft) -> None:
    presenter.ctx.connection.outbox.send_draft(
        name, AddGuest(table=presenter.table.code, name=name.text)
    )


def _add_bot(presenter: TablePresenter, level: str) -> ft.Control:
    t = presenter.ctx.t
    add = Action(presenter.ctx.send, AddBot(table=presenter.table.code, level=level))
    bot = t(f"bot.{level}")
    return button(f"+ {bot}", add, name=t("lobby.add", bot=bot), expand=True)


def _seats_to_give(presenter: TablePresenter) -> list[ft.Control]:
    table, allowed = presenter.table, presenter.session.permissions
    return [
        button(
            presenter.ctx.t("table.give_seat", seat=seat.name, name=friend.name),
            Action(
                presenter.ctx.send,
                GiveSeat(table=table.code, seat=n, name=seat.name, to=friend.uid),
            ),
        )
        for friend in table.spectators
        for n, seat in enumerate(table.seats)
        if n in allowed.give_seat and friend.uid in allowed.give_seat_to and not seat.heir
    ]
