"""The games that I have finished."""

from datetime import datetime

import flet as ft

from boteco.tables.documents import TableDocument
from boteco_client.screens.frames import home_bar, not_here_yet, title_of
from boteco_client.screens.home.mine import Mine, MyTable
from boteco_client.shell import Screen, Shell
from boteco_client.widgets.boxes import chalkboard, page
from boteco_client.widgets.controls import entry
from boteco_client.widgets.lettering import hint, text
from boteco_client.widgets.taps import Do


class History(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._tables = shell, Mine(shell, "tables")

    async def run(self) -> None:
        await self._tables.run()

    def view(self) -> ft.Control:
        shell = self._shell
        bar = home_bar(shell, shell.t("history.title"))
        return page("history", shell.device.size[0], self._games(), bar=bar)

    def _games(self) -> list[ft.Control]:
        played = (it for it in self._tables.tables if it.seat is not None)
        games = [each for each in played if each.table.status == "finished"]
        games.sort(key=lambda each: _ended_at(each.table), reverse=True)
        if not self._tables.is_whole:
            return [not_here_yet(self._shell), *map(self._game, games)]
        if not games:
            return [hint(self._shell.t("history.empty"), centered=True)]
        return [self._totals([(it.table, it.seat or 0) for it in games]), *map(self._game, games)]

    def _totals(self, games: list[tuple[TableDocument, int]]) -> ft.Control:
        t = self._shell.t
        counted = [(table, seat) for table, seat in games if not table.called_off]
        wins = sum(_has_won(table, seat) for table, seat in counted)
        lines = [t("history.totals", games=len(counted), wins=wins)]
        mine = [table.result.statistics[seat] for table, seat in games if table.result]
        made, hit = (sum(each.get(key, 0) for each in mine) for key in ("bids", "exact_bids"))
        if made:
            lines.append(t("history.accuracy", percent=round(100 * hit / made), hit=hit, made=made))
        return chalkboard(*map(text, lines))

    def _game(self, mine: MyTable) -> ft.Control:
        table, seat = mine.table, mine.seat or 0
        t, about = self._shell.t, [f"{_ended_at(table).astimezone():%Y-%m-%d}"]
        if table.called_off:
            about.append(t("history.called_off"))
        elif _has_won(table, seat):
            about.append(t("history.won"))
        elif table.result:
            place = table.result.places[seat]
            about.append(t("history.place", place=place, count=len(table.seats)))
        about += [*mine.remarks, ", ".join(each.name for each in table.seats)]
        go = Do(self._shell.navigation.go, mine.address)
        return entry(title_of(t, table), " · ".join(about), go)


def _ended_at(table: TableDocument) -> datetime:
    return table.finished_at or table.updated_at


def _has_won(table: TableDocument, seat: int) -> bool:
    return table.public is not None and seat in table.public["winners"]
