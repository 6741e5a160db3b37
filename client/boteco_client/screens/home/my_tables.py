"""My open tables, and the lobbies that are open to anyone."""

from datetime import UTC, datetime

import flet as ft

from boteco.tables.documents import LISTED_FOR, Listing, TableDocument
from boteco_client.live.tasks import together
from boteco_client.screens.frames import not_here_yet, title_of
from boteco_client.session.lists import LiveList
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel
from boteco_client.widgets.controls import button, entry
from boteco_client.widgets.lettering import heading, hint
from boteco_client.widgets.taps import Do

_TABLES_AT_FIRST = 3


class MyTables:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._tables = LiveList(shell.connection, "open_tables", TableDocument)
        self._listings = LiveList(shell.connection, "listings", Listing)
        self._shown: int | None = _TABLES_AT_FIRST

    async def run(self) -> None:
        await together(self._tables.run(), self._listings.run())

    def open_ones(self) -> ft.Control:
        t = self._shell.t
        if not self._tables.items:
            none = hint(t("home.no_tables"), centered=True)
            line = not_here_yet(self._shell) if self._tables.items is None else none
            # As one piece of one height, so that the games below stay put when the answer comes.
            return ft.Container(line, key="no-tables", height=36, alignment=ft.Alignment.CENTER)
        tables = sorted(self._tables.items, key=lambda table: not self._waits_for_me(table))
        rows = [self._open_table(table) for table in tables[: self._shown]]
        if more := len(tables) - len(rows):
            rows.append(button(f"+ {more}", self._show_all, name=t("home.my_tables")))
        return panel(heading(t("home.my_tables")), *rows)

    def public_ones(self) -> list[ft.Control]:
        t, mine = self._shell.t, {table.code for table in self._tables.items or ()}
        cutoff = datetime.now(UTC) - LISTED_FOR
        rows = [
            entry(
                title_of(t, each),
                f"{t(f'{each.game}.title')} · {t('home.free_seats', count=each.free_seats)}",
                Do(self._shell.navigation.go, f"/t/{each.code}"),
            )
            for each in self._listings.items or ()
            if each.code not in mine and each.updated_at >= cutoff
        ]
        return [panel(heading(t("home.public_tables")), *rows)] if rows else []

    def _show_all(self) -> None:
        self._shown = None

    def _waits_for_me(self, table: TableDocument) -> bool:
        return table.status == "playing" and table.seat_of(self._shell.uid) in table.awaited

    def _open_table(self, table: TableDocument) -> ft.Control:
        t, seat = self._shell.t, table.seat_of(self._shell.uid)
        if seat is None:
            state = "watching"
        elif table.seats[seat].away:
            state = "away"
        else:
            state = "your_turn" if self._waits_for_me(table) else table.status
        about = f"{t(f'home.status.{state}')} · {', '.join(seat.name for seat in table.seats)}"
        go = Do(self._shell.navigation.go, f"/t/{table.code}")
        return entry(title_of(t, table), about, go, primary=state == "your_turn")
