"""The state that a club's screens share."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from boteco.clubs.commands import AskHeadToHead, ClubGames, RemoveMember, ReplaceLink, RestoreMember
from boteco.clubs.head_to_head import Rival, Rivals
from boteco.clubs.model import Club, ClubGame, GamesPage
from boteco.clubs.period import Period
from boteco.clubs.standings import StandingsRow, standings
from boteco.commands import AnyCommand
from boteco.core.errors import Refusal
from boteco.games.registry import GAMES
from boteco.tables.commands import Peek
from boteco_client.state.context import AppContext
from boteco_client.state.device import TextDraft
from boteco_client.state.health import Status
from boteco_client.state.lists import PagedList
from boteco_client.state.table.preview import TablePreview

_DESTRUCTIVE = (RemoveMember, RestoreMember)


class ClubController:
    def __init__(self, ctx: AppContext, club: Club) -> None:
        self.ctx, self.club = ctx, club
        self._chosen_period: Period | None = None
        self.game: str | None = None
        """The game whose standings are shown, or None for all games."""
        self.title, self.is_leaving = TextDraft(club.title), False
        self.archive = self._archive()
        self.struck: dict[str, bool] = {}
        """The games struck out or restored since the archive was loaded."""
        self.rivals: tuple[Rival, ...] | None = None
        """The head-to-head records of the member whose page is open, once loaded."""
        self.new_key: str | None = None
        """A recovery key that has just been made. It is shown once, and never stored."""
        self.typed_key = TextDraft()
        self.table_preview: TablePreview | None = None
        """The open table, as of the last change to the club."""

    @property
    def now(self) -> datetime:
        return self.ctx.connection.clock.now()

    @property
    def period(self) -> Period:
        return self._chosen_period or ("tonight" if self._has_played_tonight else "season")

    @property
    def is_admin(self) -> bool:
        return self.club.admin == self.ctx.uid

    @property
    def rows(self) -> list[StandingsRow]:
        is_stale = self.period == "tonight" and not self._has_played_tonight
        return [] if is_stale else standings(self.club, self.period, self.game)

    @property
    def games(self) -> list[ClubGame]:
        """The games loaded so far, latest first."""
        older = (each for page in self.archive.pages for each in page.games)
        found = {it.table: it.replace(struck=self.struck.get(it.table, it.struck)) for it in older}
        found |= {each.table: each for each in self.club.recent}
        known = (each for each in found.values() if each.game in GAMES)
        return sorted(known, key=lambda each: each.finished_at, reverse=True)

    @property
    def caption(self) -> str:
        t, game = self.ctx.t, self.game and self.ctx.t(f"{self.game}.title")
        period = t(f"club.period.{self.period}", count=self.club.season)
        return " · ".join(filter(None, [period, game]))

    def show(self, period: Period, game: str | None) -> None:
        self._chosen_period, self.game = period, game

    def name_of(self, number: int | None) -> str:
        member = self.club.find_number(number)
        return member.name if member and not member.is_invited else self.ctx.t("club.people.guest")

    async def fetch_table_preview(self) -> TablePreview | None:
        preview = None
        if code := self.club.open_table(self.now):
            with suppress(Refusal):
                seen = await self.ctx.connection.outbox.attempt(Peek(table=code), Status.CONNECTING)
                preview = TablePreview.model_validate(seen) if seen["game"] in GAMES else None
        self.table_preview = preview
        return preview

    async def fetch_games(self, until: str) -> None:
        """Loads the list of games, or as many pages as it takes to find table `until`."""
        if not until:
            await self.archive.load()
            return
        while self.archive.has_more and all(each.table != until for each in self.games):
            await self.archive.load_next()

    async def fetch_rivals(self, number: str) -> None:
        self.rivals = None
        if member := next((it for it in self.club.present if str(it.number) == number), None):
            ask = AskHeadToHead(
                club=self.club.code, member=member.uid or "", period=self.period, game=self.game
            )
            answer = await self.ctx.connection.outbox.attempt(ask, Status.CONNECTING)
            self.rivals = Rivals.model_validate(answer).rivals

    @property
    def _has_played_tonight(self) -> bool:
        return self.club.night_ends_at is not None and self.now < self.club.night_ends_at

    async def confirm_and_send(
        self, question: str, answer: str, command: AnyCommand, **values: object
    ) -> None:
        is_destructive = isinstance(command, _DESTRUCTIVE)
        if await self.ctx.confirm(question, answer, is_destructive=is_destructive, **values):
            await self.ctx.send(command)
            self.ctx.navigation.open_sheet(None)

    async def replace_link(self) -> None:
        """Shows the new link at once, as the group now needs it."""
        ctx = self.ctx
        if await ctx.confirm("club.settings.new_link_sure", "club.settings.new_link"):
            answer = await ctx.send(ReplaceLink(club=self.club.code))
            self.club = self.club.replace(link=answer["link"])  # The snapshot may come later.
            ctx.navigation.open_sheet("people")
            ctx.toasts.show(ctx.t("club.settings.link_replaced"))

    def _archive(self) -> PagedList[GamesPage]:
        ask = partial(ClubGames, club=self.club.code)
        return PagedList(self.ctx.connection, self.club.code, ask, GamesPage.model_validate)
