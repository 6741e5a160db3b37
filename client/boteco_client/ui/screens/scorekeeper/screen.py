"""One sheet: choosing its players, keeping it round by round, and its result."""

import time

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.state.scorekeeper.library import SheetLibrary
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import message_page
from boteco_client.ui.screens.scorekeeper import pad
from boteco_client.ui.screens.scorekeeper.playing import all_rounds, correction, playing
from boteco_client.ui.screens.scorekeeper.result import result
from boteco_client.ui.screens.scorekeeper.setup import setup

_AWAKE_SECONDS = 600


class ScorekeeperScreen(Screen):
    shows_connection = False

    def __init__(self, ctx: AppContext, sheet_id: str) -> None:
        self._ctx, self._keeper = ctx, Scorekeeper(ctx, SheetLibrary(ctx), sheet_id)
        self._last_change = (-1, 0.0)
        """The sheet's revision, and when it was first seen."""

    async def run(self) -> None:
        await self._keeper.library.follow_clubs()

    async def load_sheet(self, sheet: str | None) -> None:
        self._keeper.reset()

    def view(self) -> ft.Control:
        ctx, keeper, opened = self._ctx, self._keeper, self._ctx.navigation.route.sheet
        if not keeper.exists:
            back = Action(ctx.navigation.go, "/score")
            return message_page(ctx, ctx.t("scorekeeper.missing"), ctx.t("scorekeeper.mine"), back)
        if not keeper.kept.sheet.rounds or (opened == "players" and not keeper.kept.is_locked):
            return setup(keeper)
        if opened == "scores":
            return all_rounds(keeper)
        if keeper.corrected_round:
            return correction(keeper)
        return playing(keeper) if self._is_playing else result(keeper)

    def on_key(self, key: str) -> str | None:
        keeper = self._keeper
        if not keeper.exists or not keeper.kept.sheet.rounds:
            return None
        if keeper.corrected_round or (self._is_playing and not self._ctx.navigation.route.sheet):
            self._ctx.changed()
            return pad.on_key(keeper, key)
        return None

    def seconds_to_stay_awake(self) -> float:
        """A round takes minutes, and the phone lies on the table meanwhile."""
        if not self._keeper.exists or not self._keeper.kept.sheet.rounds or not self._is_playing:
            return 0
        if (revision := self._keeper.kept.revision) != self._last_change[0]:
            self._last_change = revision, time.monotonic()
        return max(0, self._last_change[1] + _AWAKE_SECONDS - time.monotonic())

    @property
    def _is_playing(self) -> bool:
        kept = self._keeper.kept
        return not kept.is_locked and (self._keeper.is_checking or kept.worked.result is None)
