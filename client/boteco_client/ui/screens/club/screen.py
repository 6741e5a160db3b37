"""One club's link: an invitation, or else the club itself for as long as I am a member."""

import asyncio
from contextlib import suppress

import flet as ft

from boteco.clubs.commands import JoinClub, PeekClub
from boteco.clubs.model import Club, ClubPreview
from boteco.core.codes import no_such_club
from boteco.core.errors import Refusal, Unavailable
from boteco_client.state.club import InClub
from boteco_client.state.context import Shell
from boteco_client.state.lists import LiveList
from boteco_client.state.navigation import club_code_in
from boteco_client.state.tasks import together
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.club.games import every_game, one_game
from boteco_client.ui.screens.club.overview import front
from boteco_client.ui.screens.club.people import people, person
from boteco_client.ui.screens.club.recovery import recovery
from boteco_client.ui.screens.club.settings import house_rules, settings
from boteco_client.ui.screens.frames import dead_end, home_bar, waiting
from boteco_client.ui.screens.profile import identity_form, looks
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, text


class ClubScreen(Screen):
    def __init__(self, shell: Shell, typed_code: str) -> None:
        self._shell, self._code = shell, club_code_in(typed_code) or ""
        self._clubs = LiveList(shell.connection, "clubs", Club)
        self._in: InClub | None = None
        self._glimpse: ClubPreview | None = None
        self._refusal: Refusal | None = None
        self._is_admitted = asyncio.Event()

    async def run(self) -> None:
        self._refusal = None
        try:
            if not self._code:
                raise no_such_club()
            await together(self._clubs.run(), self._follow(), self._shell.summons.prepare())
        except Refusal as refusal:
            self._refusal = refusal

    async def visit(self, sheet: str | None) -> None:
        await self._is_admitted.wait()
        kind, _, which = (sheet or "").partition("-")
        if self._in and kind in ("game", "games"):
            await self._in.fetch_games(which)
        elif self._in and kind == "person":
            await self._in.fetch_rivals(which)

    def view(self) -> ft.Control:
        shell = self._shell
        if self._refusal:
            why, home = shell.t.refusal(self._refusal), Do(shell.navigation.go, "/")
            return dead_end(shell, why, shell.t("action.home"), home)
        if self._in:
            return _sheet(self._in) or front(self._in)
        return self._invitation(self._glimpse) if self._glimpse else waiting(shell)

    async def _follow(self) -> None:
        while True:
            await self._clubs.changed.wait()
            self._clubs.changed.clear()
            clubs = self._clubs.items or ()
            mine = (it for it in clubs if self._code in (it.code, it.link, *it.old_links))
            if club := next(mine, None):
                self._in = self._in or InClub(self._shell, club)
                self._in.club, self._code = club, club.code
                self._is_admitted.set()
            elif self._in and not self._in.is_leaving:
                raise Refusal("removed_from_club", "You are no longer in this club.")
            elif not self._in and not self._glimpse:
                self._glimpse = await self._peek()
            self._shell.changed()

    async def _peek(self) -> ClubPreview:
        while True:
            with suppress(Unavailable):
                seen = await self._shell.connection.outbox.attempt(PeekClub(club=self._code))
                return ClubPreview.model_validate(seen)

    def _invitation(self, glimpse: ClubPreview) -> ft.Control:
        shell, t = self._shell, self._shell.t
        parts = [
            heading(t("club.door.title"), theme.TITLE, theme.ACCENT, centered=True),
            text(glimpse.title, theme.LARGE, centered=True),
            hint(t("club.door.with", names=", ".join(glimpse.names)), centered=True),
            identity_form(shell, self._join),
        ]
        foot = row(button(t("club.door.join"), self._join, primary=True, expand=True))
        bar = home_bar(shell, "Boteco")
        return page("invitation", shell.device.size[0], parts, bar=bar, foot=foot)

    async def _join(self) -> None:
        await self._shell.send(JoinClub(club=self._code, **looks(self._shell)))


def _sheet(at: InClub) -> ft.Control | None:
    match (at.shell.navigation.route.sheet or "").split("-"):
        case ["people"]:
            return people(at)
        case ["person", number]:
            return person(at, number)
        case ["games"]:
            return every_game(at)
        case ["game", code]:
            return one_game(at, code)
        case ["settings"]:
            return settings(at)
        case ["recovery"]:
            return recovery(at)
        case ["rules", game]:
            return house_rules(at, game)
    return None
