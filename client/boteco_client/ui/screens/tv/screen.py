"""The screen at `/tv/CODE`."""

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco_client.state.action import Action, NamedAction
from boteco_client.state.context import AppContext
from boteco_client.state.navigation import parse_any_code
from boteco_client.state.tv.follower import Follower
from boteco_client.state.tv.waiting import is_final
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.tv import pages
from boteco_client.ui.screens.tv.playing import playing
from boteco_client.ui.screens.tv.presenter import TvPresenter

_AWAKE_SECONDS = 3600
"""Each paint asks again, so the screen stays awake for good."""


class TvScreen(Screen):
    def __init__(self, ctx: AppContext, typed_code: str) -> None:
        self._ctx, self._typed_code = ctx, typed_code
        self._follower: Follower | None = None
        self._presenter: TvPresenter | None = None
        self._refusal: Refusal | None = None

    async def run(self) -> None:
        ctx, address, self._refusal = self._ctx, self._ctx.navigation.route.screen, None
        try:
            self._follower = self._follower or Follower(
                ctx,
                parse_any_code(self._typed_code),
                pause_after=self._pause_after,
                changed=self._follow,
            )
            await self._follower.run()
        except Refusal as refusal:
            self._refusal = refusal
        finally:
            # A page that has only lost its connection stays attached, as it will be back.
            if self._follower and (self._refusal or ctx.navigation.route.screen != address):
                self._follower.leave()

    def view(self) -> ft.Control:
        ctx, follower, presenter = self._ctx, self._follower, self._presenter
        if self._refusal:
            return pages.refused(ctx, self._refusal, self._way_on(self._refusal))
        if follower is None:
            return pages.loading(ctx)
        club, refusal = follower.club, follower.refusal
        if club and (follower.is_between_games or presenter is None):
            refusal = refusal if club.table else None
            way_on = self._way_on(refusal) if refusal else None
            return pages.club_page(ctx, club, refusal, way_on)
        if refusal:
            return pages.refused(ctx, refusal, self._way_on(refusal))
        if presenter is None:
            return pages.loading(ctx)
        if presenter.session.views is None:
            return pages.lobby(ctx, presenter.session.table, club)
        return (
            pages.result(presenter, club) if presenter.session.shows_result else playing(presenter)
        )

    def seconds_to_stay_awake(self) -> float:
        return 0 if self._refusal else _AWAKE_SECONDS

    def _way_on(self, refusal: Refusal) -> NamedAction | None:
        t = self._ctx.t
        if refusal.code == "screen_detached" and self._follower:
            return NamedAction(t("tv.attach_again"), self._follower.attach_again)
        if is_final(refusal):
            return NamedAction(t("tv.another_code"), Action(self._ctx.navigation.go, "/tv"))
        return None

    def _follow(self) -> None:
        """The last table stays on show until the next one's document has come."""
        follower, presenter = self._follower, self._presenter
        if follower is None or (session := follower.session) is None:
            self._presenter = None
        elif session.is_open and not follower.holds_result:
            if not (
                presenter and presenter.session is session and presenter.game == session.table.game
            ):
                presenter = self._presenter = TvPresenter(self._ctx, session)
            presenter.on_update()
        self._ctx.changed()

    def _pause_after(self, event: Json) -> float:
        return self._presenter.pause_after(event) if self._presenter else 0
