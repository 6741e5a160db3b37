"""My tables, live, and the lobbies that are open to anyone."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial

import flet as ft

from boteco.formats import FORMAT
from boteco.games.registry import GAMES
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.documents import Listing, TableDocument
from boteco_client.backends.protocol import Collection
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import chalkboard, page, panel
from boteco_client.widgets.controls import button, entry
from boteco_client.widgets.lettering import heading, hint, text

_RELISTEN_SECONDS = 2
_TABLES_AT_FIRST = 3


class MyTables:
    def __init__(self, shell: Shell, *collections: Collection) -> None:
        self._shell = shell
        self._lists: dict[Collection, list[Json]] = {"tables": [], "listings": []}
        self._shown: int | None = _TABLES_AT_FIRST
        for collection in collections:
            shell.spawn(self._follow(collection))

    def open_ones(self) -> list[ft.Control]:
        t = self._shell.t
        tables = [table for table in self._tables() if table.status != "finished"]
        tables.sort(key=lambda table: not self._waits_for_me(table))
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
        t, mine = self._shell.t, {table["code"] for table in self._lists["tables"]}
        listings = [
            Listing.model_validate(each)
            for each in self._lists["listings"]
            if each["code"] not in mine
        ]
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
            (table, table.public, seat)
            for table in self._tables()
            if table.status == "finished"
            and table.public
            and (seat := table.seat_of(me)) is not None
        ]
        if not games:
            return [hint(t("history.empty"), centered=True)]
        wins = sum(seat in public["winners"] for _, public, seat in games)
        totals: list[ft.Control] = [text(t("history.totals", games=len(games), wins=wins))]
        made, hit = (
            sum(p[key][seat] for _, p, seat in games if key in p)
            for key in ("bids_made", "bids_hit")
        )
        if made:
            totals.append(
                text(t("history.accuracy", percent=round(100 * hit / made), hit=hit, made=made))
            )
        rows = (
            entry(
                title_of(t, table),
                " · ".join(
                    [
                        f"{table.updated_at:%Y-%m-%d}",
                        *[t("history.won")] * (seat in public["winners"]),
                        _names(table),
                    ]
                ),
                partial(self._shell.go, f"/t/{table.code}"),
            )
            for table, public, seat in games
        )
        return [chalkboard(*totals), *rows]

    def _tables(self) -> list[TableDocument]:
        return [TableDocument.model_validate(each) for each in self._lists["tables"]]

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
                        known = [e for e in found if e["format"] <= FORMAT and e["game"] in GAMES]
                        self._lists[collection] = known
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
