"""The commands that a table's screens send, besides moves. Irreversible ones ask first."""

import json

from boteco.clubs.commands import ClubOf, JoinClub
from boteco.tables.commands import (
    CallOff,
    CallWinner,
    Leave,
    PlayOut,
    Read,
    Rematch,
    Remove,
    Reorder,
)
from boteco.tables.views import Person, SeatView
from boteco_client.locales.narration import explain
from boteco_client.state.context import AppContext
from boteco_client.state.table.session import TableSession


class TableActions:
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self._ctx, self._session, self._code = ctx, session, session.code

    async def hint(self) -> None:
        answer = await self._ctx.send(Read(op="hint", table=self._code))
        self._ctx.toasts.show(explain(self._ctx.t, self._session.table.game, answer))

    def call_winner(self, seat: int) -> None:
        self._ctx.send(CallWinner(table=self._code, seat=seat))

    async def rematch(self) -> None:
        answer = await self._ctx.send(Rematch(table=self._code))
        self._ctx.navigation.go(self._ctx.table_address(answer["table"]))

    async def go_to_club(self) -> None:
        answer = await self._ctx.send(ClubOf(table=self._code))
        self._ctx.navigation.go(f"/c/{answer['club']}")

    async def join_club(self) -> None:
        ctx, table = self._ctx, self._session.table
        me = table.seats[self._session.seat or 0]
        link = (await ctx.send(ClubOf(table=self._code)))["link"]
        await ctx.send(JoinClub(club=link, name=me.name, color=me.color, avatar=me.avatar))
        ctx.toasts.show(ctx.t("club.table.joined", title=table.club_title))

    async def download(self) -> None:
        record = await self._ctx.send(Read(op="record", table=self._code))
        table = self._session.table
        ended = (table.finished_at or table.updated_at).astimezone()
        name = f"{table.game}-{ended:%Y-%m-%d-%H%M}.json"
        text = json.dumps(record, ensure_ascii=False)
        await self._ctx.platform.save_file(self._ctx.t, name, text)

    async def leave(self) -> None:
        is_playing = self._session.table.status == "playing" and self._session.seat is not None
        if not is_playing or await self._ctx.confirm("table.leave_sure", "table.leave"):
            await self._leave_with(Leave(table=self._code))

    async def forget(self) -> None:
        if await self._ctx.confirm("table.forget_sure", "table.forget"):
            await self._leave_with(Leave(op="forget", table=self._code))

    async def call_off(self) -> None:
        if await self._ctx.confirm("table.call_off_sure", "table.call_off"):
            await self._ctx.send(CallOff(table=self._code))
            self._ctx.navigation.open_sheet(None)

    async def play_out(self) -> None:
        self._ctx.navigation.open_sheet(None)
        while (await self._ctx.send(PlayOut(table=self._code)))["status"] != "finished":
            pass

    async def remove(self, who: SeatView | Person) -> None:
        t, allowed = self._ctx.t, self._session.permissions
        remove, ban = t("lobby.remove", name=who.name), t("lobby.ban", name=who.name)
        answers = [
            it for it, names in ((remove, allowed.remove), (ban, allowed.ban)) if who.name in names
        ]
        asked = t("lobby.ban_sure" if ban in answers else "lobby.remove_sure", name=who.name)
        answer = await self._ctx.toasts.ask(asked, *answers) if who.uid else remove
        if answer:
            await self._ctx.send(Remove(table=self._code, name=who.name, ban=answer == ban))

    async def move_up(self, seat: int) -> None:
        names = [each.name for each in self._session.table.seats]
        names.insert(seat - 1, names.pop(seat))
        await self._ctx.send(Reorder(table=self._code, names=names))

    async def _leave_with(self, command: Leave) -> None:
        await self._session.leave(command)
        self._ctx.navigation.go("/")
