"""Who is at a table, and what may be done about it."""

from collections.abc import Iterator

import flet as ft

from boteco.games.bots import bots_for
from boteco.games.registry import get_game
from boteco.tables.commands import AddBot, AddGuest, GiveSeat, Reorder, SetAvatar
from boteco.tables.views import Person, SeatView
from boteco_client.locales import Words
from boteco_client.state.device import Draft
from boteco_client.ui.screens.profile import faces, wear
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import animal_for
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.controls import button, field, icon_button
from boteco_client.ui.widgets.players import absences, avatar
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, named, text


def roster(at: AtTable) -> ft.Control:
    t, table, count = at.shell.t, at.table, len(at.table.seats)
    capacity = table.fixed_seats or get_game(at.game).players[-1]
    shuffle = Do(at.shell.send, Reorder(table=table.code))
    may_shuffle = at.session.may("reorder") and count > 2
    return panel(
        row(
            ft.Container(heading(t("lobby.seats", taken=count, seats=capacity)), expand=True),
            *[icon_button(ft.Icons.SHUFFLE, t("lobby.shuffle"), shuffle)] * may_shuffle,
        ),
        column(*(_seat(at, number) for number in range(count)), gap=0),
        *_my_faces(at),
        *_ways_to_fill(at),
        *(_spectator(at, each) for each in table.spectators),
        *_seats_to_give(at),
    )


def _seat(at: AtTable, number: int) -> ft.Control:
    t, table, seat = at.shell.t, at.table, at.table.seats[number]
    in_lobby, is_me = table.status == "lobby", number == at.session.seat
    roles = [t("seat.you")] * is_me + [t("seat.guest")] * seat.guest
    roles += [t("seat.host")] * (seat.uid == table.host and not seat.guest)
    roles += [*_level(t, seat), *absences(t, seat)]
    marks: list[ft.Control] = []
    if in_lobby:
        roles.append(t("seat.ready") if seat.ready else t("seat.not_ready"))
        mark = ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.HOURGLASS_EMPTY
        marks.append(ft.Icon(mark, color=theme.ACCENT if seat.ready else theme.CHALK_DIM))
    tools: list[ft.Control] = []
    if at.session.may("reorder") and number:
        up = t("lobby.move_up", name=seat.name)
        tools.append(icon_button(ft.Icons.ARROW_UPWARD, up, Do(at.errands.move_up, number)))
    tools += _remover(at, seat)
    if is_me and table.status != "finished":
        flip = Do(at.shell.device.flip_fold, "faces")
        tools.append(icon_button(ft.Icons.EDIT, t("identity.face"), flip))
    return _person(seat.name, roles, [avatar(seat, 40)], marks, tools)


def _my_faces(at: AtTable) -> Iterator[ft.Control]:
    if at.session.seat is not None and "faces" in at.shell.device.unfolded:
        seat = at.table.seats[at.session.seat]
        yield faces(at.shell, animal_for(seat.avatar, seat.color), seat.color, Do(_wear, at))


def _wear(at: AtTable, animal: str) -> None:
    wear(at.shell, animal)
    at.shell.device.flip_fold("faces")
    at.shell.send(SetAvatar(table=at.table.code, avatar=animal))


def _level(t: Words, seat: SeatView) -> list[str]:
    if seat.bot is None:
        return []
    return [t(f"bot.{seat.bot}") if t.has(f"bot.{seat.bot}") else t("bot.other")]


def _spectator(at: AtTable, who: Person) -> ft.Control:
    eye = ft.Container(ft.Icon(ft.Icons.VISIBILITY_OUTLINED, color=theme.CHALK_DIM), width=40)
    return _person(who.name, [at.shell.t("seat.watching")], [eye], [], _remover(at, who))


def _person(
    name: str,
    roles: list[str],
    before: list[ft.Control],
    after: list[ft.Control],
    tools: list[ft.Control],
) -> ft.Control:
    described = text(" · ".join(roles), theme.SMALL + 1, theme.CHALK_DIM, lines=1)
    about = column(text(name, bold=True, lines=1), *[described] * bool(roles), gap=0, expand=True)
    person = named(", ".join([name, *roles]), row(*before, about, *after))
    return row(ft.Container(person, expand=True, height=theme.TOUCH + 6), *tools, gap=0)


def _remover(at: AtTable, who: SeatView | Person) -> list[ft.Control]:
    allowed = at.session.permissions
    if who.name not in (*allowed.remove, *allowed.ban):
        return []
    name = at.shell.t("lobby.remove", name=who.name)
    return [icon_button(ft.Icons.CLOSE, name, Do(at.errands.remove, who))]


def _ways_to_fill(at: AtTable) -> Iterator[ft.Control]:
    t = at.shell.t
    if at.session.may("add_guest"):
        name = at.shell.device.draft("guest")
        add = Do(_add_guest, at, name)
        entry = field(t("lobby.guest_name"), name, add, autofocus=name.revision > 0)
        yield row(entry, button(t("lobby.add_guest"), add))
        yield hint(t("lobby.guests_help"))
    elif at.session.may("add_bot"):
        yield row(*(_add_bot(at, level) for level in bots_for(get_game(at.game))), gap=4)


def _add_guest(at: AtTable, name: Draft) -> None:
    at.shell.connection.outbox.send_draft(name, AddGuest(table=at.table.code, name=name.text))


def _add_bot(at: AtTable, level: str) -> ft.Control:
    t, add = at.shell.t, Do(at.shell.send, AddBot(table=at.table.code, level=level))
    bot = t(f"bot.{level}")
    return button(f"+ {bot}", add, name=t("lobby.add", bot=bot), expand=True)


def _seats_to_give(at: AtTable) -> list[ft.Control]:
    table, allowed = at.table, at.session.permissions
    return [
        button(
            at.shell.t("table.give_seat", seat=seat.name, name=friend.name),
            Do(at.shell.send, GiveSeat(table=table.code, seat=n, name=seat.name, to=friend.uid)),
        )
        for friend in table.spectators
        for n, seat in enumerate(table.seats)
        if n in allowed.give_seat and friend.uid in allowed.give_seat_to and not seat.heir
    ]
