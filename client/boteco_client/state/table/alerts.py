"""Alerts: the tab's title and a vibration for this player, and push notifications for others."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress

from boteco.core.errors import Refusal
from boteco.push.commands import Ring
from boteco_client.state.context import AppContext
from boteco_client.state.retry import with_id
from boteco_client.state.table.session import TableSession


class TurnAlerts:
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self._ctx, self._session = ctx, session
        self._was_my_turn = self._saw_the_lobby = False
        self._may_have_notices = True
        self._sent: set[Hashable] = set()
        self._changed = asyncio.Event()

    def on_update(self) -> None:
        ctx, is_my_turn = self._ctx, self._session.is_my_turn
        self._changed.set()
        self._saw_the_lobby |= self._session.table.status == "lobby"
        self._clear_old_notices()
        if is_my_turn == self._was_my_turn or not self._has_other_people:
            return
        self._was_my_turn = is_my_turn
        title = f"{ctx.t('home.status.your_turn')} · Boteco" if is_my_turn else ""
        ctx.platform.set_tab_title(title, self._session.code)
        if is_my_turn and ctx.device.profile.buzz:
            ctx.platform.vibrate()

    async def run(self) -> None:
        """Sends `ring` when there may be someone to notify, so that no command waits for a push."""
        while not self._ctx.is_on_device:
            await self._changed.wait()
            self._changed.clear()
            if reasons := self._reasons() - self._sent:
                self._sent |= reasons
                if not await self._ring():
                    return

    @property
    def _has_other_people(self) -> bool:
        return any(seat.uid not in (None, self._ctx.uid) for seat in self._session.table.seats)

    def _clear_old_notices(self) -> None:
        """Clears them once the player has moved, or has come to a table that is not waiting."""
        table = self._session.table
        is_awaited = table.status == "playing" and self._session.seat in table.awaited
        if self._may_have_notices and not is_awaited:
            self._ctx.push.clear_notices(table.code)
        self._may_have_notices = is_awaited

    def _reasons(self) -> set[Hashable]:
        """The server itself notices a table that is waiting."""
        if not self._session.is_open:
            return set()
        table, me = self._session.table, self._ctx.uid
        if table.status == "lobby" and table.club_title and table.host == me:
            return {"opened"}
        if table.status != "playing" or self._session.seat is None or not self._has_other_people:
            return set()
        nudges = (each.n for each in table.chat if (each.kind, each.uid) == ("nudged", me))
        return {*nudges, *(["started"] if self._saw_the_lobby else [])}

    async def _ring(self) -> bool:
        """Returns False if this server sends no push notifications. Failures are ignored."""
        command = with_id(Ring(table=self._session.code).model_dump(exclude={"id"}))
        with suppress(Refusal):
            return (await self._ctx.connection.send_once(command))["sent"] is not None
        return True
