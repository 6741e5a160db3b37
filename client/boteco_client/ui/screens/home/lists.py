"""The home screen's lists: the player's clubs and tables, and public tables."""

import flet as ft

from boteco.clubs.model import ClubSummary
from boteco.tables.views import LISTED_FOR, Listing
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.lists import LiveList
from boteco_client.state.open_tables import OpenTable, OpenTables
from boteco_client.state.reporting import report_table
from boteco_client.state.scorekeeper.clubs import KnownClubs
from boteco_client.state.tasks import run_together
from boteco_client.ui.screens.frames import loading_indicator, title_of
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button, icon_button, list_item
from boteco_client.ui.widgets.text import heading, muted

_INITIAL_TABLES = 3


class MyClubs:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, known = ctx, KnownClubs(ctx.device)
        self._clubs = LiveList(ctx.connection, "clubs", ClubSummary, known.remember)

    async def run(self) -> None:
        await self._clubs.run_with_clock()

    def view(self) -> list[ft.Control]:
        rows = list(map(self._club, self._clubs.items or ()))
        return [panel(heading(self._ctx.t("club.home.mine")), *rows)] if rows else []

    def offer(self) -> ft.Control:
        t, found = self._ctx.t, Action(self._ctx.navigation.go, "/new/club")
        start = button(t("club.new.title"), found, icon=ft.Icons.GROUPS)
        return panel(muted(t("club.new.pitch")), start)

    def _club(self, club: ClubSummary) -> ft.Control:
        t, is_open = self._ctx.t, bool(club.open_table(self._ctx.connection.clock.now()))
        about = t("club.home.open") if is_open else ", ".join(each.name for each in club.present)
        go = Action(self._ctx.navigation.go, f"/c/{club.code}")
        return list_item(club.title, about, go, primary=is_open)


class MyTables:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self._tables = OpenTables(ctx)
        self._listings = LiveList(ctx.connection, "listings", Listing)
        self._shown: int | None = _INITIAL_TABLES

    async def run(self) -> None:
        await run_together(self._tables.run(), self._listings.run_with_clock())

    def open_tables_view(self) -> ft.Control:
        t, is_loaded = self._ctx.t, self._tables.is_loaded
        tables = sorted(
            self._tables.tables, key=lambda it: (not it.has_people, not _waits_for_me(it))
        )
        if not tables:
            none = muted(t("home.no_tables"), centered=True)
            line = none if is_loaded else loading_indicator(self._ctx)
            # A fixed height keeps the games below in place when the list arrives.
            return ft.Container(line, key="no-tables", height=36, alignment=ft.Alignment.CENTER)
        rows = [self._open_table(table) for table in tables[: self._shown]]
        if more := len(tables) - len(rows):
            rows.append(button(f"+ {more}", self._show_all, name=t("home.my_tables")))
        if not is_loaded:
            rows.append(loading_indicator(self._ctx))
        return panel(heading(t("home.my_tables")), *rows)

    def public_tables_view(self) -> list[ft.Control]:
        t, own = self._ctx.t, {each.table.code for each in self._tables.tables}
        cutoff = self._ctx.connection.clock.now() - LISTED_FOR
        left_out = {*own, *self._ctx.device.profile.reported}
        rows = [
            self._listing(each)
            for each in self._listings.items or ()
            if each.code not in left_out and each.updated_at >= cutoff
        ]
        return [panel(heading(t("home.public_tables")), *rows)] if rows else []

    def _listing(self, listing: Listing) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        title, seats = title_of(t, listing), t("home.free_seats", count=listing.free_seats)
        go = Action(ctx.navigation.go, f"/t/{listing.code}")
        item = list_item(title, f"{t(f'{listing.game}.title')} · {seats}", go)
        name, report = f"{t('moderation.report')}: {title}", Action(report_table, ctx, listing.code)
        flag = icon_button(ft.Icons.OUTLINED_FLAG, name, report, subject=listing.code)
        return row(ft.Container(item, expand=True), flag, gap=0)

    def _show_all(self) -> None:
        self._shown = None

    def _open_table(self, own: OpenTable) -> ft.Control:
        t, table = self._ctx.t, own.table
        if own.seat is None:
            state = "watching"
        elif table.seats[own.seat].away:
            state = "on_break" if table.seats[own.seat].on_break else "away"
        elif table.paused:
            state = "paused"
        else:
            state = "your_turn" if _waits_for_me(own) else table.status
        names = ", ".join(seat.name for seat in table.seats)
        about = " · ".join([t(f"home.status.{state}"), *own.labels, names])
        go = Action(self._ctx.navigation.go, own.address)
        return list_item(title_of(t, table), about, go, primary=state == "your_turn")


def _waits_for_me(own: OpenTable) -> bool:
    return own.table.status == "playing" and own.seat in own.table.awaited
