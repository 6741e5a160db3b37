"""Keeps a shared screen on the right table, with nobody touching it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from boteco.clubs.screens import ClubOnScreen
from boteco.core.codes import CLUB_LENGTH
from boteco.core.errors import Forbidden, Refusal
from boteco.core.models import Json
from boteco.tables.commands import AttachScreen, DetachScreen
from boteco.tables.views import GAME_IS_QUIET_AFTER
from boteco_client.state.context import AppContext
from boteco_client.state.health import Status
from boteco_client.state.retry import backoff
from boteco_client.state.table.watched import WatchedTable
from boteco_client.state.tasks import run_together, run_until
from boteco_client.state.tv.club_watch import ClubWatch
from boteco_client.state.tv.waiting import LOOK_SECONDS, is_final, until

_RETRY_SECONDS = 30
_REATTACH_SECONDS = (0.1, 2, 10, 30)
_LEAST_RESULT_SECONDS, _CLUB_RESULT_SECONDS = 8, 40
_QUIET_GAME_SECONDS, _QUIET_SECONDS = GAME_IS_QUIET_AFTER.total_seconds(), 120
_RELEASE_CHECK_SECONDS = 300


class Follower:
    """It follows a table and its rematches, or whichever table a club has open."""

    def __init__(
        self,
        ctx: AppContext,
        code: str,
        *,
        pause_after: Callable[[Json], float],
        changed: Callable[[], None],
    ) -> None:
        self._ctx, self._pause_after, self._changed = ctx, pause_after, changed
        is_club = len(code) == CLUB_LENGTH
        self._club = ClubWatch(ctx, code, self._expects_a_table) if is_club else None
        self._table_code = None if is_club else code
        self._again, self._has_sound = False, False
        self._over_since: float | None = None
        self._rematch_followed: str | None = None
        self._result_until: float | None = None
        self.session: WatchedTable | None = None
        self.refusal: Refusal | None = None
        """Why it cannot show the table."""

    async def run(self) -> None:
        """Runs until it is cancelled, or its club refuses it."""
        self._ctx.platform.notify_page("check_sound")
        club = [self._club.run()] if self._club else []
        await run_together(self._follow_tables(), self._check_for_releases(), *club)

    @property
    def club(self) -> ClubOnScreen | None:
        return self._club.club if self._club else None

    @property
    def is_between_games(self) -> bool:
        """Whether a club's screen has no table that is worth showing."""
        if self.club is None:
            return False
        if self.session is None:
            return True
        if self._over_since is not None and self.session.shows_result:
            return self._seconds_over > _CLUB_RESULT_SECONDS
        return self.club.table != self.session.code and self._is_quiet

    @property
    def holds_result(self) -> bool:
        """Whether the last game's result is still to be shown in place of its rematch's lobby."""
        session = self.session
        has_begun = session is not None and session.is_open and session.table.status != "lobby"
        return time.monotonic() < (self._result_until or 0) and not has_begun

    @property
    def plays_sound(self) -> bool:
        return self._ctx.device.profile.sound and self._ctx.platform.can_play_sound

    def attach_again(self) -> None:
        self._again = True

    def leave(self) -> None:
        """Detaches this screen, so that phones show the cloth again."""
        if self.session:
            self._ctx.send(DetachScreen(table=self.session.code))

    async def _follow_tables(self) -> None:
        next_delay = backoff(*_REATTACH_SECONDS)
        while True:
            await until(lambda: self._table_code or self._other_club_table)
            code = self._table_code = self._table_code or self._other_club_table or ""
            try:
                session = await self._attach(code)
                # Being shut out is not yet a refusal: attaching again finds out why.
                with suppress(Forbidden):
                    self._table_code = await run_until(self._stay_at(session), session.listen())
                    next_delay = backoff(*_REATTACH_SECONDS)
                await asyncio.sleep(next_delay())
            except Refusal as refusal:
                await self._wait_out(refusal)

    async def _attach(self, code: str) -> WatchedTable:
        code = self._table_code = await self._send_attach(code)
        if self._club:
            self._club.forget_table()
        if self.session is None or self.session.code != code:
            self._over_since = None
            self.session = WatchedTable(
                self._ctx.connection, code, pause_after=self._pause_after, changed=self._on_update
            )
        self.refusal = None
        return self.session

    async def _send_attach(self, code: str) -> str:
        """Returns the code of the table's latest rematch, which is where the screen now is."""
        self._has_sound, again, self._again = self.plays_sound, self._again, False
        command = AttachScreen(table=code, has_sound=self._has_sound, again=again)
        answer = await self._ctx.connection.outbox.attempt(command, Status.CONNECTING)
        return str(answer["table"])

    async def _stay_at(self, session: WatchedTable) -> str:
        """Returns the code to attach to next."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if not session.is_open:
                continue
            if self._result_until and not self.holds_result:
                self._result_until = None
                self._changed()
            # A browser that also has a seat is not shut out when its screen is detached.
            if self._ctx.uid not in session.table.screens or self._take_rematch(session):
                return session.code
            if (other := self._other_club_table) and not self._is_showing_a_game:
                # Even from a finished table, or its rematch would count on this screen.
                await self._ctx.connection.outbox.attempt(DetachScreen(table=session.code))
                return other
            if self.plays_sound != self._has_sound:
                await self._send_attach(session.code)

    async def _wait_out(self, refusal: Refusal) -> None:
        self.session, self.refusal, self._over_since = None, refusal, None
        self._changed()
        if refusal.code == "newer_format":
            self._ctx.platform.notify_page("check_release")
        with suppress(TimeoutError):
            async with asyncio.timeout(None if is_final(refusal) else _RETRY_SECONDS):
                await until(lambda: self._again or self._other_club_table)
        self._table_code = self._other_club_table or self._table_code

    async def _check_for_releases(self) -> None:
        while True:
            await asyncio.sleep(_RELEASE_CHECK_SECONDS)
            await until(lambda: self._is_quiet)
            self._ctx.platform.notify_page("check_release")

    def _on_update(self) -> None:
        is_over = self.session is not None and self.session.is_open and self.session.is_over
        self._over_since = (self._over_since or time.monotonic()) if is_over else None
        self._changed()

    def _take_rematch(self, session: WatchedTable) -> bool:
        """It is True once for each, as a rematch that was abandoned may have been deleted."""
        rematch = session.table.rematch
        if rematch in (None, self._rematch_followed) or self._over_since is None:
            return False
        self._rematch_followed = rematch
        self._result_until = self._over_since + _LEAST_RESULT_SECONDS
        return True

    def _expects_a_table(self) -> bool:
        session = self.session
        return not (session and session.is_open and session.table.status != "finished")

    @property
    def _other_club_table(self) -> str | None:
        table = self._club.open_table if self._club else None
        return None if table == self._table_code else table

    @property
    def _seconds_over(self) -> float:
        return 0 if self._over_since is None else time.monotonic() - self._over_since

    @property
    def _is_showing_a_game(self) -> bool:
        """A second table that a club opens does not take the screen from a game, or its result."""
        assert self.session is not None
        if self.session.table.status == "finished":
            return self._seconds_over < _LEAST_RESULT_SECONDS
        return self.holds_result or (self.session.table.status == "playing" and not self._is_quiet)

    @property
    def _is_quiet(self) -> bool:
        if self.session is None or not self.session.is_open:
            return self.session is None
        table = self.session.table
        least = _QUIET_GAME_SECONDS if table.status == "playing" else _QUIET_SECONDS
        return self.session.feed.seconds_since(table.updated_at) > least
