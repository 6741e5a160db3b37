"""The games that I have finished."""

from datetime import datetime

import flet as ft

from boteco.tables.documents import TableDocument
from boteco_client.screens.frames import home_bar, not_here_yet, title_of
from boteco_client.session.lists import LiveList
from boteco_client.shell import Screen, Shell
from boteco_client.widgets.boxes import chalkboard, page
from boteco_client.widgets.controls import entry
from boteco_client.widgets.lettering import hint, text
from boteco_client.widgets.taps import Do

_Played = tuple[TableDocument, int]
"""A table, and my seat at it."""


class History(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._tables = shell, LiveList(shell.connection, "tables", TableDocument)

    async def run(self) -> None:
        await self._tables.run()

    def view(self) -> ft.Control:
        shell = self._shell
        bar = home_bar(shell, shell.t("history.title"))
        return page("history", shell.device.size[0], self._games(), bar=bar)

    def _games(self) -> list[ft.Control]:
        if self._tables.items is None:
            return [not_here_yet(self._shell)]
        games = [
            (table, seat)
            for table in sorted(self._tables.items, key=_ended_at, reverse=True)
            if table.status == "finished" and (seat := table.seat_of(self._shell.uid)) is not None
        ]
        if not games:
            return [hint(self._shell.t("history.empty"), centered=True)]
        return [self._totals(games), *(self._game(*game) for game in games)]

    def _totals(self, games: list[_Played]) -> ft.Control:
        t = self._shell.t
        counted = [(table, seat) for table, seat in games if not table.called_off]
        wins = sum(_has_won(table, seat) for table, seat in counted)
        lines = [t("history.totals", games=len(counted), wins=wins)]
        mine = [table.result.statistics[seat] for table, seat in games if table.result]
        made, hit = (sum(each.get(key, 0) for each in mine) for key in ("bids", "exact_bids"))
        if made:
            lines.append(t("history.accuracy", percent=round(100 * hit / made), hit=hit, made=made))
        return chalkboard(*map(text, lines))

    def _game(self, table: TableDocument, seat: int) -> ft.Control:
        t, about = self._shell.t, [f"{_ended_at(table).astimezone():%Y-%m-%d}"]
        if table.called_off:
            about.append(t("history.called_off"))
        elif _has_won(table, seat):
            about.append(t("history.won"))
        elif table.result:
            place = table.result.places[seat]
            about.append(t("history.place", place=place, count=len(table.seats)))
        about.append(", ".join(each.name for each in table.seats))
        go = Do(self._shell.navigation.go, f"/t/{table.code}")
        return entry(title_of(t, table), " · ".join(about), go)


def _ended_at(table: TableDocument) -> datetime:
    return table.finished_at or table.updated_at


def _has_won(table: TableDocument, seat: int) -> bool:
    return table.public is not None and seat in table.public["winners"]
