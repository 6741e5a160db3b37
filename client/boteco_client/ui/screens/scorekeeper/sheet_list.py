"""The sheets on this device, and starting a new one."""

import flet as ft

from boteco.games.registry import GAMES, get_game
from boteco_client.locales.narration import describe_winners
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.scorekeeper.kept_sheet import KeptSheet
from boteco_client.state.scorekeeper.library import SheetLibrary
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, icon_button, list_item
from boteco_client.ui.widgets.text import heading, muted


class SheetListScreen(Screen):
    shows_connection = False

    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._library = ctx, SheetLibrary(ctx)

    async def run(self) -> None:
        await self._library.follow_clubs()

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        games = (
            button(t(f"{game}.title"), Action(self._start, game), primary=True, expand=True)
            for game in GAMES
            if get_game(game).sheet
        )
        new = panel(heading(t("scorekeeper.new")), muted(t("scorekeeper.pitch")), row(*games))
        kept = list(map(self._entry, self._library.all()))
        parts = [new, *([panel(heading(t("scorekeeper.mine")), *kept)] if kept else [])]
        return page("sheets", ctx.device.size[0], parts, bar=home_bar(ctx, t("scorekeeper.title")))

    def _entry(self, kept: KeptSheet) -> ft.Control:
        ctx, t, names = self._ctx, self._ctx.t, [each.name for each in kept.players]
        outcome, about = kept.worked.result, [ctx.dates.day_and_time(kept.played_at)]
        stage = t("scorekeeper.round", round=len(kept.sheet.rounds))
        if outcome:
            stage = describe_winners(t, outcome.winners, names)
        if outcome and kept.club:
            state = "entered" if kept.table else "waiting" if kept.pending else "kept"
            about.insert(0, t(f"scorekeeper.state.{state}"))
        title = f"{t(f'{kept.sheet.game}.title')} · {stage}"
        go = Action(ctx.navigation.go, f"/score/{kept.id}")
        item = list_item(title, " · ".join(about), go, note=", ".join(names))
        name, discard = f"{t('scorekeeper.discard')}: {title}", Action(self._library.discard, kept)
        trash = icon_button(ft.Icons.DELETE_OUTLINE, name, discard, subject=kept.id)
        return row(ft.Container(item, expand=True), trash, gap=0)

    def _start(self, game: str) -> None:
        """A new sheet is for the club that led here, and is otherwise like the last one."""
        library, earlier = self._library, self._library.all()
        club = library.clubs.find(self._ctx.navigation.route.query.get("club"))
        like = next((each for each in earlier if club is None or each.club == club.code), None)
        if club is None:
            club = library.clubs.find(like.club) if like else next(iter(library.clubs.all()), None)
        self._ctx.navigation.go(f"/score/{library.create(game, club, like).id}")
