"""Who is at a table, and what may be done about it."""

from functools import partial

import flet as ft

from boteco.bots import bots_for
from boteco.games.registry import game_named
from boteco.tables.documents import TableDocument
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, panel, row
from boteco_client.widgets.controls import button, field, icon_button
from boteco_client.widgets.felt import avatar
from boteco_client.widgets.lettering import heading, hint, named, text


class Roster:
    def __init__(self, shell: Shell, code: str) -> None:
        self._shell, self._code = shell, code
        self._new_guest_field()

    def view(self, table: TableDocument) -> ft.Control:
        t, game, count = self._shell.t, game_named(table.game), len(table.seats)
        capacity = table.fixed_seats or game.players[-1]
        rows: list[ft.Control] = [
            heading(t("lobby.seats", taken=count, seats=capacity)),
            column(*(self._seat(table, number) for number in range(count)), gap=0),
        ]
        if count < capacity and table.seating.takes_guests:
            add = button(t("lobby.add_guest"), lambda: self._shell.spawn(self._add_guest()))
            rows += [row(self._guest, add), hint(t("lobby.guests_help"))]
        elif count < capacity and table.status == "lobby" and table.host == self._shell.backend.uid:
            rows.append(row(*map(self._add_bot, bots_for(game)), gap=4))
        is_host = table.host == self._shell.backend.uid
        if is_host and table.status == "lobby" and count > 2:
            rows.append(button(t("lobby.shuffle"), partial(self.send, "reorder")))
        if table.spectators:
            rows.append(
                hint(t("table.spectators", names=", ".join(each.name for each in table.spectators)))
            )
        for each in table.spectators * is_host:
            ban = partial(self.send, "remove", name=each.name, ban=True)
            rows.append(button(t("lobby.ban", name=each.name), ban))
        return panel(*rows, *self._seats_to_give(table))

    def send(self, op: str, **fields: object) -> None:
        self._shell.spawn(self._shell.send(op, table=self._code, **fields))

    def _seats_to_give(self, table: TableDocument) -> list[ft.Control]:
        is_mine_to_give = table.host == self._shell.backend.uid and table.status == "playing"
        if not is_mine_to_give or not table.seating.takes_bots:
            return []
        promised = {seat.heir for seat in table.seats}
        return [
            button(
                self._shell.t("table.give_seat", seat=seat.name, name=friend.name),
                partial(self.send, "give_seat", seat=number, name=seat.name, to=friend.uid),
            )
            for friend in table.spectators
            for number, seat in enumerate(table.seats)
            if (seat.bot or seat.away)
            and not (seat.heir or seat.out)
            and friend.uid not in promised
        ]

    def _add_bot(self, level: str) -> ft.Control:
        t = self._shell.t
        add = partial(self.send, "add_bot", level=level)
        return button(
            f"+ {t(f'bot.{level}')}", add, name=t("lobby.add", bot=t(f"bot.{level}")), expand=True
        )

    def _seat(self, table: TableDocument, number: int) -> ft.Control:
        t, seat, me = self._shell.t, table.seats[number], self._shell.backend.uid
        in_lobby, is_me = table.status == "lobby", seat.uid == me and not seat.guest
        roles = [t("seat.you")] * is_me + [t("seat.guest")] * seat.guest
        roles += [t("seat.host")] * (seat.uid == table.host and not seat.guest)
        if seat.bot:
            roles.append(t(f"bot.{seat.bot}") if t.has(f"bot.{seat.bot}") else t("bot.other"))
        roles += [t("seat.away")] * seat.away
        marks: list[ft.Control] = []
        if in_lobby:
            roles.append(t("seat.ready") if seat.ready else t("seat.not_ready"))
            mark = ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.HOURGLASS_EMPTY
            marks.append(ft.Icon(mark, color=theme.ACCENT if seat.ready else theme.CHALK_DIM))
        about = column(
            text(seat.name, bold=True, lines=1),
            *([hint(" · ".join(roles))] if roles else []),
            gap=0,
            expand=True,
        )
        person = named(", ".join([seat.name, *roles]), row(avatar(seat, 34), about, *marks))
        parts: list[ft.Control] = [ft.Container(person, expand=True, height=theme.TOUCH + 6)]
        if (in_lobby or table.seating.stays_open) and me in (table.host, seat.uid) and not is_me:
            remove = partial(self.send, "remove", seat=number, name=seat.name)
            parts.append(icon_button(ft.Icons.CLOSE, t("lobby.remove", name=seat.name), remove))
        return row(*parts, gap=0)

    def _new_guest_field(self, *, autofocus: bool = False) -> None:
        shell = self._shell
        self._guest = field(
            shell.t("lobby.guest_name"), on_submit=lambda: shell.spawn(self._add_guest())
        )
        self._guest.key, self._guest.autofocus = f"guest-{id(self._guest)}", autofocus

    async def _add_guest(self) -> None:
        await self._shell.send("add_guest", table=self._code, name=self._guest.value)
        self._new_guest_field(autofocus=True)
