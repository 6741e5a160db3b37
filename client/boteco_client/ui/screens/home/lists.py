"""My clubs, and the way to start one."""

from datetime import UTC, datetime

import flet as ft

from boteco.clubs.entry import ClubSummary
from boteco.tables.views import LISTED_FOR, Listing
from boteco_client.state.context import Shell
from boteco_client.state.lists import LiveList
from boteco_client.state.open_tables import Mine, MyTable
from boteco_client.state.tasks import together
from boteco_client.ui.screens.frames import not_here_yet, title_of
from boteco_client.ui.widgets.containers import panel
from boteco_client.ui.widgets.controls import button, entry
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint


class MyClubs:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._clubs = shell, LiveList(shell.connection, "clubs", ClubSummary)

    async def run(self) -> None:
        await self._clubs.run()

    def view(self) -> list[ft.Control]:
        rows = list(map(self._club, self._clubs.items or ()))
        return [panel(heading(self._shell.t("club.home.mine")), *rows)] if rows else []

    def offer(self) -> ft.Control:
        t, found = self._shell.t, Do(self._shell.navigation.go, "/new/club")
        start = button(t("club.new.title"), found, icon=ft.Icons.GROUPS)
        return panel(hint(t("club.new.pitch")), start)

    def _club(self, club: ClubSummary) -> ft.Control:
        t, is_open = self._shell.t, bool(club.open_table(datetime.now(UTC)))
        about = t("club.home.open") if is_open else ", ".join(each.name for each in club.present)
        go = Do(self._shell.navigation.go, f"/c/{club.code}")
        return entry(club.title, about, go, primary=is_open)


_TABLES_AT_FIRST = 3


class MyTables:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._tables = Mine(shell)
        self._listings = LiveList(shell.connection, "listings", Listing)
        self._shown: int | None = _TABLES_AT_FIRST

    async def run(self) -> None:
        await together(self._tables.run(), self._listings.run())

    def open_ones(self) -> ft.Control:
        t, is_whole = self._shell.t, self._tables.is_whole
        tables = sorted(self._tables.tables, key=lambda each: not _waits_for_me(each))
        if not tables:
            none = hint(t("home.no_tables"), centered=True)
            line = none if is_whole else not_here_yet(self._shell)
            # As one piece of one height, so that the games below stay put when the answer comes.
            return ft.Container(line, key="no-tables", height=36, alignment=ft.Alignment.CENTER)
        rows = [self._open_table(table) for table in tables[: self._shown]]
        if more := len(tables) - len(rows):
            rows.append(button(f"+ {more}", self._show_all, name=t("home.my_tables")))
        if not is_whole:
            rows.append(not_here_yet(self._shell))
        return panel(heading(t("home.my_tables")), *rows)

    def public_ones(self) -> list[ft.Control]:
        t, mine = self._shell.t, {each.table.code for each in self._tables.tables}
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

    def _open_table(self, mine: MyTable) -> ft.Control:
        t, table = self._shell.t, mine.table
        if mine.seat is None:
            state = "watching"
        elif table.seats[mine.seat].away:
            state = "away"
        else:
            state = "your_turn" if _waits_for_me(mine) else table.status
        names = ", ".join(seat.name for seat in table.seats)
        about = " · ".join([t(f"home.status.{state}"), *mine.remarks, names])
        go = Do(self._shell.navigation.go, mine.address)
        return entry(title_of(t, table), about, go, primary=state == "your_turn")


def _waits_for_me(mine: MyTable) -> bool:
    return mine.table.status == "playing" and mine.seat in mine.table.awaited
