"""The commands that a table's screens send, besides moves. Irreversible ones ask first."""

import json

from boteco.clubs.commands import AdmitVisitor, ClubOf, JoinClub
from boteco.core.models import Json
from boteco.tables.commands import (
    AskToJoin,
    CallOff,
    CallWinner,
    Configure,
    DealIn,
    DetachScreen,
    LastRound,
    Leave,
    Pause,
    PlayOut,
    Read,
    Rematch,
    Remove,
    Reorder,
    Resume,
    Spectate,
    Start,
    TakeBreak,
    Unpause,
)
from boteco.tables.views import Person, SeatView
from boteco_client.locales.narration import explain
from boteco_client.state.context import AppContext
from boteco_client.state.table.preview import possible_wishes
from boteco_client.state.table.session import TableSession


class TableActions:
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self._ctx, self._session, self._code = ctx, session, session.code

    async def hint(self) -> None:
        answer = await self._ctx.send(Read(op="hint", table=self._code))
        self._ctx.toasts.show(explain(self._ctx.t, self._session.table.game, answer))

    def call_winner(self, seat: int) -> None:
        self._ctx.send(CallWinner(table=self._code, seat=seat))

    def pause(self) -> None:
        self._ctx.send(Pause(table=self._code))

    def unpause(self) -> None:
        self._ctx.send(Unpause(table=self._code))

    def take_break(self) -> None:
        self._ctx.send(TakeBreak(table=self._code))
        self._ctx.navigation.open_sheet(None)

    def come_back(self) -> None:
        """Also ends a pause that began because nobody was there."""
        pause = self._session.table.paused
        command = Unpause if pause and pause.by is None else Resume
        self._ctx.send(command(table=self._code))

    def set_clock(self, changes: Json) -> None:
        self._ctx.send(Configure(table=self._code, **changes))

    async def ask_for_last_round(self) -> None:
        """With nobody else to agree it takes effect at once, so the player confirms it."""
        ctx, seats = self._ctx, self._session.table.seats
        has_voters = any(it.uid not in (None, ctx.uid) and not (it.away or it.out) for it in seats)
        if has_voters or await ctx.confirm(
            "table.last_round_sure", "table.last_round", is_destructive=False
        ):
            self.vote_on_last_round(agree=True)
            ctx.navigation.open_sheet(None)

    def vote_on_last_round(self, *, agree: bool) -> None:
        self._ctx.send(LastRound(table=self._code, agree=agree))

    def deal_in(self, uid: str) -> None:
        self._ctx.send(DealIn(table=self._code, to=uid))

    async def change_wish(self, name: str) -> None:
        t, table, me = self._ctx.t, self._session.table, self._session.spectator
        can_deal_in = table.can_deal_in or bool(me and me.is_accepted)
        staying = sum(seat.on_break or not seat.away for seat in table.seats)
        wishes = possible_wishes(t, table.game, staying, can_deal_in=can_deal_in)
        if answer := await self._ctx.toasts.ask(t("invitation.what_now"), *wishes):
            await self._ctx.send(Spectate(table=self._code, name=name, wants=wishes[answer]))

    async def start(self) -> None:
        left_out = [seat.name for seat in self._session.left_out_by_start()]
        if not left_out or await self._ctx.confirm(
            "lobby.start_sure",
            "lobby.start",
            is_destructive=False,
            names=", ".join(left_out),
            count=len(left_out),
        ):
            await self._ctx.send(Start(table=self._code))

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

    def ask_to_join_club(self, *, ask: bool) -> None:
        self._ctx.send(AskToJoin(table=self._code, ask=ask))

    def admit_visitor(self, uid: str) -> None:
        self._ctx.send(AdmitVisitor(table=self._code, member=uid))

    async def download(self) -> None:
        record = await self._ctx.send(Read(op="record", table=self._code))
        table = self._session.table
        ended = self._ctx.dates.local(table.finished_at or table.updated_at)
        name = f"{table.game}-{ended:%Y-%m-%d-%H%M}.json"
        text = json.dumps(record, ensure_ascii=False)
        await self._ctx.platform.save_file(self._ctx.t, name, text)

    async def leave(self) -> None:
        t, session, cost = self._ctx.t, self._session, self._cost_of_leaving()
        for_good, for_now = t("table.leave"), t("table.take_break")
        can_break = session.may("take_break") and session.has_other_people and not session.is_away
        answers = [for_now, for_good] if can_break else [for_good]
        answer = (
            await self._ctx.toasts.ask(cost, *answers, destructive=for_good) if cost else for_good
        )
        if answer == for_now:
            self.take_break()
        elif answer:
            await self._leave_with(Leave(table=self._code))

    async def forget(self) -> None:
        t = self._ctx.t
        question = " ".join(filter(None, [self._cost_of_leaving(), t("table.forget_sure")]))
        if await self._ctx.toasts.ask(question, t("table.forget"), destructive=t("table.forget")):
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
        """For a seat with no menu, such as a bot's or a guest's."""
        if who.uid is None or await self._ctx.confirm(
            "lobby.remove_sure", "lobby.remove", is_destructive=False, name=who.name
        ):
            await self._ctx.send(Remove(table=self._code, name=who.name))

    async def detach_screen(self, uid: str) -> None:
        t = self._ctx.t
        detach, ban = t("tv.detach"), t("tv.ban")
        answers = [detach, ban] if uid in self._session.permissions.ban_screen else [detach]
        if answer := await self._ctx.toasts.ask(t("tv.detach_sure"), *answers, destructive=ban):
            await self._ctx.send(DetachScreen(table=self._code, screen=uid, ban=answer == ban))

    async def move_up(self, seat: int) -> None:
        names = [each.name for each in self._session.table.seats]
        names.insert(seat - 1, names.pop(seat))
        await self._ctx.send(Reorder(table=self._code, names=names))

    def _cost_of_leaving(self) -> str:
        t, table, seat = self._ctx.t, self._session.table, self._session.seat
        if table.status != "playing" or seat is None:
            return ""
        if not table.seating.takes_bots:
            return t("table.leave_cost.party")
        return t("table.leave_cost.out" if table.seats[seat].out else "table.leave_cost.place")

    async def _leave_with(self, command: Leave) -> None:
        await self._session.leave(command)
        self._ctx.navigation.go("/")
