"""Alerts: the tab's title and a vibration for this player, and push notifications for others."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress

from boteco.core.errors import Refusal
from boteco.push.commands import Ring
from boteco.push.triggers import WAITING_AFTER
from boteco_client.state.context import AppContext
from boteco_client.state.retry import with_id
from boteco_client.state.table.session import TableSession


class TurnAlerts:
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self._ctx, self._session = ctx, session
        self._was_my_turn = self._saw_the_lobby = False
        self._sent: set[Hashable] = set()
        self._changed = asyncio.Event()

    def on_update(self) -> None:
        ctx, is_my_turn = self._ctx, self._session.is_my_turn
        self._changed.set()
        self._saw_the_lobby |= self._session.table.status == "lobby"
        if is_my_turn == self._was_my_turn or not self._has_other_people:
            return
        self._was_my_turn = is_my_turn
        title = f"{ctx.t('home.status.your_turn')} · Boteco" if is_my_turn else ""
        ctx.platform.set_tab_title(title, self._session.code)
        if is_my_turn and ctx.device.profile.buzz:
            ctx.platform.vibrate()

    async def run(self) -> None:
        """Sends `ring` when there may be someone to notify, so that no move waits for a push."""
        await self._changed.wait()
        while not self._ctx.is_on_device:
            self._changed.clear()
            waits = {why: wait for why, wait in self._reasons().items() if why not in self._sent}
            if due := [why for why, wait in waits.items() if not wait]:
                self._sent.update(due)
                if not await self._ring():
                    return
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(min(waits.values(), default=None)):
                    await self._changed.wait()

    @property
    def _has_other_people(self) -> bool:
        return any(seat.uid not in (None, self._ctx.uid) for seat in self._session.table.seats)

    def _reasons(self) -> dict[Hashable, float]:
        """Returns each reason to send `ring`, with the seconds until it is due."""
        if not self._session.is_open:
            return {}
        table, me = self._session.table, self._ctx.uid
        if table.status == "lobby" and table.club_title and table.host == me:
            return {"opened": 0}
        if table.status != "playing" or self._session.seat is None or not self._has_other_people:
            return {}
        nudges = (each.n for each in table.chat if (each.kind, each.uid) == ("nudged", me))
        reasons: dict[Hashable, float] = dict.fromkeys(nudges, 0)
        if self._saw_the_lobby:
            reasons["started"] = 0
        if self._session.seat_to_nudge():
            since = table.waiting_since
            reasons[since] = self._session.feed.seconds_until(since + WAITING_AFTER)
        return reasons

    async def _ring(self) -> bool:
        """Returns False if this server sends no push notifications. Failures are ignored."""
        command = with_id(Ring(table=self._session.code).model_dump(exclude={"id"}))
        with suppress(Refusal):
            return (await self._ctx.connection.send_once(command))["sent"] is not None
        return True
