"""Before the game: the invitation, the seats and the house rules."""

from functools import partial

import flet as ft

from boteco.bots import bots_for
from boteco.games.registry import game_named
from boteco.tables.codes import spaced
from boteco.tables.documents import TableDocument
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.screens.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.controls import (
    button,
    chalkboard,
    column,
    heading,
    hint,
    icon_button,
    named,
    page,
    panel,
    row,
    text,
)
from boteco_client.widgets.felt import avatar
from boteco_client.widgets.options import options_form


class Lobby:
    def __init__(self, shell: Shell, table: TableDocument) -> None:
        self._shell, self._t, self._table = shell, shell.t, table
        self._game = game_named(table.game)
        self._is_host = table.host == shell.backend.uid
        self._capacity = table.fixed_seats or self._game.players[-1]

    def view(self) -> ft.Control:
        t, table = self._t, self._table
        choose = self._set_option if self._is_host else None
        return page(
            "lobby",
            self._shell.size[0],
            [self._invitation(), self._seats(), options_form(t, table.game, table.options, choose)],
            bar=home_bar(self._shell, title_of(t, table)),
            foot=self._readiness(),
        )

    def _invitation(self) -> ft.Control:
        t, code = self._t, spaced(self._table.code)
        link = self._shell.link(f"/t/{self._table.code}")
        copy = button(
            t("lobby.copy"), lambda: self._shell.notify(t("lobby.copied")), icon=ft.Icons.LINK
        )
        copy.action = ft.CopyToClipboard(link)
        return chalkboard(
            named(t("lobby.code", code=code), heading(code, theme.TITLE + 8, centered=True)),
            hint(t("lobby.share", link=link), centered=True),
            copy,
        )

    def _seats(self) -> ft.Control:
        t, count = self._t, len(self._table.seats)
        title = heading(t("lobby.seats", taken=count, seats=self._capacity))
        rows: list[ft.Control] = [title, column(*map(self._seat, range(count)), gap=0)]
        if self._is_host and count < self._capacity:
            add = (
                button(
                    t(f"bot.{level}"),
                    partial(self._send, "add_bot", level=level),
                    icon=ft.Icons.ADD,
                    name=t("lobby.add", bot=t(f"bot.{level}")),
                    expand=True,
                )
                for level in bots_for(self._game)
            )
            rows.append(row(*add))
        return panel(*rows)

    def _seat(self, number: int) -> ft.Control:
        t, seat = self._t, self._table.seats[number]
        is_me = seat.uid == self._shell.backend.uid
        roles = [t("seat.you")] * is_me + [t("seat.host")] * (seat.uid == self._table.host)
        roles += [t(f"bot.{seat.bot}")] if seat.bot else []
        roles += [t("seat.ready" if seat.ready else "seat.not_ready")]
        mark = ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.HOURGLASS_EMPTY
        about = column(
            text(seat.name, bold=True, lines=1), hint(" · ".join(roles)), gap=0, expand=True
        )
        person = named(
            ", ".join([seat.name, *roles]),
            row(
                avatar(seat, 34),
                about,
                ft.Icon(mark, color=theme.ACCENT if seat.ready else theme.CHALK_DIM),
            ),
        )
        parts: list[ft.Control] = [ft.Container(person, expand=True, height=theme.TOUCH + 6)]
        if self._is_host and not is_me:
            remove = partial(self._send, "remove", seat=number)
            parts.append(icon_button(ft.Icons.CLOSE, t("lobby.remove", name=seat.name), remove))
        return row(*parts, gap=0)

    def _readiness(self) -> ft.Control:
        t, table = self._t, self._table
        missing = (table.fixed_seats or self._game.players[0]) - len(table.seats)
        status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
        if table.fixed_seats:
            return hint(status, centered=True)
        ready = any(seat.ready for seat in table.seats if seat.uid == self._shell.backend.uid)
        label = t("lobby.unready") if ready else t("lobby.ready")
        toggle = button(label, partial(self._send, "ready", ready=not ready), primary=not ready)
        return column(hint(status, centered=True), toggle, gap=4)

    def _set_option(self, option: str, value: object) -> None:
        self._send("set_options", options={option: value})

    def _send(self, op: str, **fields: object) -> None:
        self._shell.spawn(self._shell.send(op, table=self._table.code, **fields))
