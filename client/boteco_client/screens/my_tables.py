"""My tables, live, and the lobbies that are open to anyone."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

import flet as ft
from pydantic import ValidationError

from boteco.formats import FORMAT
from boteco.games.registry import GAMES
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.documents import LISTED_FOR, Listing, TableDocument
from boteco_client.backends.protocol import Collection
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import chalkboard, page, panel
from boteco_client.widgets.controls import button, entry
from boteco_client.widgets.lettering import heading, hint, text

_RELISTEN_SECONDS = 2
_TABLES_AT_FIRST = 3
_Document = TypeVar("_Document", Listing, TableDocument)


class MyTables:
    def __init__(self, shell: Shell, *collections: Collection) -> None:
        self._shell = shell
        self._tables: list[TableDocument] = []
        self._listings: list[Listing] = []
        self._shown: int | None = _TABLES_AT_FIRST
        for collection in collections:
            shell.spawn(self._follow(collection))

    def open_ones(self) -> list[ft.Control]:
        t = self._shell.t
        tables = sorted(self._tables, key=lambda table: not self._waits_for_me(table))
        rows = [self._open_table(table) for table in tables[: self._shown]]
        if len(tables) > len(rows):
            rows.append(
                button(f"+ {len(tables) - len(rows)}", self._show_all, name=t("home.my_tables"))
            )
        return [panel(heading(t("home.my_tables")), *rows)] if rows else []

    def _show_all(self) -> None:
        self._shown = None
        self._shell.repaint()

    def public_ones(self) -> list[ft.Control]:
        t, mine = self._shell.t, {table.code for table in self._tables}
        cutoff = datetime.now(UTC) - LISTED_FOR
        listings = [e for e in self._listings if e.code not in mine and e.updated_at >= cutoff]
        rows = [
            entry(
                each.title or t(f"{each.game}.title"),
                f"{t(f'{each.game}.title')} · {t('home.free_seats', count=each.free_seats)}",
                partial(self._shell.go, f"/t/{each.code}"),
            )
            for each in listings
        ]
        return [panel(heading(t("home.public_tables")), *rows)] if rows else []

    def history(self) -> list[ft.Control]:
        t, me = self._shell.t, self._shell.backend.uid
        games = [
            (table, seat)
            for table in self._tables
            if table.status == "finished" and (seat := table.seat_of(me)) is not None
        ]
        if not games:
            return [hint(t("history.empty"), centered=True)]
        games.sort(key=lambda game: game[0].finished_at or game[0].updated_at, reverse=True)
        counted = [(table, seat) for table, seat in games if not table.called_off]
        wins = sum(_has_won(table, seat) for table, seat in counted)
        totals: list[ft.Control] = [text(t("history.totals", games=len(counted), wins=wins))]
        mine = [table.result.statistics[seat] for table, seat in games if table.result]
        made, hit = (sum(each.get(key, 0) for each in mine) for key in ("bids", "exact_bids"))
        if made:
            totals.append(
                text(t("history.accuracy", percent=round(100 * hit / made), hit=hit, made=made))
            )
        return [chalkboard(*totals), *(self._finished_table(*game) for game in games)]

    def _finished_table(self, table: TableDocument, seat: int) -> ft.Control:
        t, about = self._shell.t, [f"{table.finished_at or table.updated_at:%Y-%m-%d}"]
        if table.called_off:
            about.append(t("history.called_off"))
        elif _has_won(table, seat):
            about.append(t("history.won"))
        elif table.result:
            place = table.result.places[seat]
            about.append(t("history.place", place=place, count=len(table.seats)))
        go = partial(self._shell.go, f"/t/{table.code}")
        return entry(title_of(t, table), " · ".join([*about, _names(table)]), go)

    def _waits_for_me(self, table: TableDocument) -> bool:
        return table.status == "playing" and table.seat_of(self._shell.backend.uid) in table.awaited

    def _open_table(self, table: TableDocument) -> ft.Control:
        t, is_my_turn = self._shell.t, self._waits_for_me(table)
        state = t("home.your_turn") if is_my_turn else t(f"home.status.{table.status}")
        go = partial(self._shell.go, f"/t/{table.code}")
        return entry(title_of(t, table), f"{state} · {_names(table)}", go, primary=is_my_turn)

    async def _follow(self, collection: Collection) -> None:
        while True:
            with suppress(Refusal):
                await self._shell.signed_in()
                async with aclosing(self._shell.backend.watch_list(collection)) as lists:
                    async for found in lists:
                        if collection == "listings":
                            self._listings = list(_readable(Listing, found))
                        else:
                            self._tables = list(_readable(TableDocument, found))
                        self._shell.repaint()
            await asyncio.sleep(_RELISTEN_SECONDS)


class History:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._tables = shell, MyTables(shell, "tables")

    def view(self) -> ft.Control:
        bar = home_bar(self._shell, self._shell.t("history.title"))
        return page("history", self._shell.size[0], self._tables.history(), bar=bar)


def _names(table: TableDocument) -> str:
    return ", ".join(seat.name for seat in table.seats)


def _has_won(table: TableDocument, seat: int) -> bool:
    return table.public is not None and seat in table.public["winners"]


def _readable(kind: type[_Document], found: list[Json]) -> Iterator[_Document]:
    for each in found:
        if each["format"] <= FORMAT and each["game"] in GAMES:
            with suppress(ValidationError):
                yield kind.model_validate(each)
