"""The player's finished games, on the server and on this device."""

from collections import Counter
from typing import NamedTuple

import flet as ft

from boteco.games.registry import GAMES
from boteco.tables.history import GameSummary, HistoryPage
from boteco.users import commands
from boteco_client.locales.narration import describe_winners
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.lists import PagedList
from boteco_client.state.tasks import run_together
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar, loading_indicator
from boteco_client.ui.widgets.containers import chalkboard, page
from boteco_client.ui.widgets.controls import button, list_item
from boteco_client.ui.widgets.text import muted, text


class _Source(NamedTuple):
    ctx: AppContext
    list: PagedList[HistoryPage]


class HistoryScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self._sources = [_Source(each, _history(each)) for each in ctx.per_backend]

    async def run(self) -> None:
        await run_together(*(each.list.load() for each in self._sources))

    def view(self) -> ft.Control:
        ctx, games = self._ctx, self._games()
        if not all(each.list.pages for each in self._sources):
            parts = [loading_indicator(ctx), *games]
        elif games:
            has_more = any(each.list.has_more for each in self._sources)
            parts = [
                self._totals(),
                *games,
                *([button(ctx.t("history.more"), self._more)] if has_more else []),
            ]
        else:
            parts = [muted(ctx.t("history.empty"), centered=True)]
        bar = home_bar(ctx, ctx.t("history.title"))
        return page("history", ctx.device.size[0], parts, bar=bar)

    async def _more(self) -> None:
        await run_together(*(each.list.load_next() for each in self._sources))

    def _games(self) -> list[ft.Control]:
        """Lists games only as far back as every source has been loaded, so that there is no gap."""
        unfinished = (it.list.pages for it in self._sources if it.list.pages and it.list.has_more)
        cutoffs = [pages[-1].games[-1].finished_at for pages in unfinished]
        games = [
            (game, source.ctx)
            for source in self._sources
            for each in source.list.pages
            for game in each.games
            if game.game in GAMES and all(game.finished_at >= since for since in cutoffs)
        ]
        games.sort(key=lambda each: each[0].finished_at, reverse=True)
        return [_game(ctx, game) for game, ctx in games]

    def _totals(self) -> ft.Control:
        t, sums = self._ctx.t, Counter[str]()
        for totals in (it for each in self._sources for it in each.list.pages[0].totals.values()):
            sums.update(totals.statistics, games=totals.games, wins=totals.wins)
        lines = [t("history.totals", games=sums["games"], wins=sums["wins"])]
        if made := sums["bids"]:
            hit = sums["exact_bids"]
            lines.append(t("history.accuracy", percent=round(100 * hit / made), hit=hit, made=made))
        return chalkboard(*map(text, lines))


def _history(ctx: AppContext) -> PagedList[HistoryPage]:
    return PagedList(ctx.connection, "history", commands.History, HistoryPage.model_validate)


def _game(ctx: AppContext, game: GameSummary) -> ft.Control:
    t, names = ctx.t, [seat.name for seat in game.seats]
    mine = game.counts_for.get(ctx.uid)
    about = [ctx.dates.day_and_time(game.finished_at)]
    if mine and mine.left:
        about.append(t("history.left"))
    elif mine:
        about.append(t("history.place", place=mine.place, count=len(names)))
    where = [game.title, t("table.on_device") if ctx.is_on_device else ""]
    if game.real_pack:
        where.append(t("scorekeeper.real_pack"))
    if game.struck:
        outcome = t("club.games.struck")
    elif game.called_off:
        outcome = t("history.called_off")
    elif game.seats[0].place:
        outcome = describe_winners(t, [n for n, seat in enumerate(game.seats) if seat.won], names)
    else:
        outcome = ", ".join(names)
    address = f"/sheet/{game.table}" if game.real_pack else ctx.table_address(game.table)
    go = Action(ctx.navigation.go, address)
    title = f"{t(f'{game.game}.title')} · {outcome}"
    return list_item(title, " · ".join(about), go, note=" · ".join(filter(None, where)))
