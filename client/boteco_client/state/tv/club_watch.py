"""A club as its shared screen knows it. Only members can listen to a club, so the screen asks."""

import time
from collections.abc import Callable

from boteco.clubs.commands import WatchClub
from boteco.clubs.screens import ClubOnScreen
from boteco.core.errors import Refusal
from boteco_client.state.context import AppContext
from boteco_client.state.health import Status
from boteco_client.state.tv.waiting import is_final, until

_OFTEN_SECONDS, _SELDOM_SECONDS = 5, 30
_EVENING_IS_ON_SECONDS = 3600


class ClubWatch:
    def __init__(self, ctx: AppContext, code: str, expects_a_table: Callable[[], bool]) -> None:
        self._ctx, self._code, self._expects_a_table = ctx, code, expects_a_table
        self._asked_at = self._changed_at = time.monotonic()
        self.club: ClubOnScreen | None = None
        self.open_table: str | None = None

    async def run(self) -> None:
        """Runs until it is cancelled, or the link no longer leads to the club."""
        while True:
            try:
                await self._ask()
            except Refusal as refusal:
                if is_final(refusal):
                    raise
            self._asked_at = time.monotonic()
            await until(self._is_due)

    def forget_table(self) -> None:
        """The screen has reached a table, which may be newer than the club's last answer."""
        self.open_table = None

    async def _ask(self) -> None:
        command = WatchClub(club=self._code)
        answer = await self._ctx.connection.outbox.attempt(command, Status.CONNECTING)
        club = ClubOnScreen.model_validate(answer)
        if club != self.club:
            self._changed_at = time.monotonic()
        self.club, self.open_table = club, club.table
        self._ctx.changed()

    def _is_due(self) -> bool:
        now = time.monotonic()
        is_eager = self._expects_a_table() and now < self._changed_at + _EVENING_IS_ON_SECONDS
        return now >= self._asked_at + (_OFTEN_SECONDS if is_eager else _SELDOM_SECONDS)
