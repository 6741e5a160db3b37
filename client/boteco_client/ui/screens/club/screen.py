"""A club's screen, which is an invitation for anyone who is not a member."""

import asyncio
from contextlib import suppress

import flet as ft

from boteco.clubs.commands import JoinClub, PeekClub
from boteco.clubs.model import Club, ClubPreview
from boteco.core.codes import no_such_club
from boteco.core.errors import Refusal, Unavailable
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.state.context import AppContext
from boteco_client.state.lists import LiveList
from boteco_client.state.navigation import find_club_code
from boteco_client.state.scorekeeper.clubs import KnownClubs
from boteco_client.state.tasks import run_together
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.club.games import all_games_sheet, game_sheet
from boteco_client.ui.screens.club.overview import overview
from boteco_client.ui.screens.club.people import people, person
from boteco_client.ui.screens.club.recovery import recovery
from boteco_client.ui.screens.club.settings import house_rules, settings
from boteco_client.ui.screens.frames import home_bar, loading_page, message_page, sheet_page
from boteco_client.ui.screens.profile import appearance_fields, identity_form
from boteco_client.ui.screens.screen_guide import screen_guide
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


class ClubScreen(Screen):
    def __init__(self, ctx: AppContext, typed_code: str) -> None:
        self._ctx, self._code = ctx, find_club_code(typed_code) or ""
        self._clubs = LiveList(ctx.connection, "clubs", Club, KnownClubs(ctx.device).remember)
        self._controller: ClubController | None = None
        self._preview: ClubPreview | None = None
        self._refusal: Refusal | None = None
        self._is_admitted, self._has_changed = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        self._refusal = None
        try:
            if not self._code:
                raise no_such_club()
            await run_together(
                self._clubs.run_with_clock(),
                self._follow(),
                self._follow_table(),
                self._ctx.push.prepare(),
            )
        except Refusal as refusal:
            self._refusal = refusal

    async def load_sheet(self, sheet: str | None) -> None:
        await self._is_admitted.wait()
        kind, _, which = (sheet or "").partition("-")
        if self._controller and kind in ("game", "games"):
            await self._controller.fetch_games(which)
        elif self._controller and kind == "person":
            await self._controller.fetch_rivals(which)

    def view(self) -> ft.Control:
        ctx = self._ctx
        if self._refusal:
            why, home = ctx.t.refusal(self._refusal), Action(ctx.navigation.go, "/")
            return message_page(ctx, why, ctx.t("action.home"), home)
        if self._controller:
            return _sheet(self._controller) or overview(self._controller)
        return self._invitation(self._preview) if self._preview else loading_page(ctx)

    async def _follow(self) -> None:
        while True:
            await self._clubs.changed.wait()
            self._clubs.changed.clear()
            clubs = self._clubs.items or ()
            mine = (it for it in clubs if self._code in (it.code, it.link, *it.old_links))
            if club := next(mine, None):
                self._controller = self._controller or ClubController(self._ctx, club)
                self._controller.club, self._code = club, club.code
                self._is_admitted.set()
                self._has_changed.set()
            elif self._controller and not self._controller.is_leaving:
                raise Refusal("removed_from_club", "You are no longer in this club.")
            elif not self._controller and not self._preview:
                self._preview = await self._peek()
            self._ctx.changed()

    async def _follow_table(self) -> None:
        """Runs apart from `_follow`, so that a slow answer holds up no change to the club."""
        while await self._has_changed.wait() and self._controller:
            self._has_changed.clear()
            await self._controller.fetch_table_preview()
            self._ctx.changed()

    async def _peek(self) -> ClubPreview:
        while True:
            with suppress(Unavailable):
                seen = await self._ctx.connection.outbox.attempt(PeekClub(club=self._code))
                return ClubPreview.model_validate(seen)

    def _invitation(self, preview: ClubPreview) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        parts = [
            heading(t("club.invitation.title"), theme.TITLE, theme.ACCENT, centered=True),
            text(preview.title, theme.LARGE, centered=True),
            muted(t("club.invitation.with", names=", ".join(preview.names)), centered=True),
            identity_form(ctx, self._join),
        ]
        foot = row(button(t("club.invitation.join"), self._join, primary=True, expand=True))
        bar = home_bar(ctx, "Boteco")
        return page("invitation", ctx.device.size[0], parts, bar=bar, foot=foot)

    async def _join(self) -> None:
        await self._ctx.send(JoinClub(club=self._code, **appearance_fields(self._ctx)))


def _sheet(controller: ClubController) -> ft.Control | None:
    match (controller.ctx.navigation.route.sheet or "").split("-"):
        case ["people"]:
            return people(controller)
        case ["person", number]:
            return person(controller, number)
        case ["games"]:
            return all_games_sheet(controller)
        case ["game", code]:
            return game_sheet(controller, code)
        case ["games", code]:
            return game_sheet(controller, code, opened_from="games")
        case ["tv"]:
            ctx = controller.ctx
            guide = screen_guide(ctx, controller.club.link, ctx.t("tv.guide.club"))
            return sheet_page(ctx, ctx.t("tv.title"), *guide)
        case ["settings"]:
            return settings(controller)
        case ["recovery"]:
            return recovery(controller)
        case ["rules", game]:
            return house_rules(controller, game)
    return None
