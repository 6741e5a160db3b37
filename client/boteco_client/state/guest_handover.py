"""Moves a guest's seats and club memberships to the account that they sign in to."""

from collections.abc import Awaitable
from contextlib import aclosing, suppress
from typing import NamedTuple

from boteco.clubs.commands import JoinClub, LeaveClub, MakeAdmin
from boteco.commands import AnyCommand
from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.tables.commands import Join, Leave
from boteco_client.backends.appearance import Appearance
from boteco_client.backends.protocol import Collection, Send
from boteco_client.state.connection import Connection, Subscription
from boteco_client.state.retry import deliver


class Memberships(NamedTuple):
    uid: str
    tables: list[Json]
    clubs: list[Json]


async def find_memberships(connection: Connection) -> Memberships:
    async def first(collection: Collection) -> list[Json]:
        subscription = Subscription(connection)
        with subscription.open():
            async with aclosing(subscription.watch_list(collection)) as lists:
                return await anext(lists)

    async with connection.identity.account_request():
        return Memberships(connection.identity.uid, await first("tables"), await first("clubs"))


class GuestHandover:
    """The account takes the guest's place in lobbies and clubs, and the guest leaves their games.

    A refusal at one table or club does not stop the rest.
    """

    def __init__(
        self,
        memberships: Memberships,
        as_guest: Send,
        connection: Connection,
        appearance: Appearance,
    ) -> None:
        self._memberships, self._send_as_guest, self._connection = memberships, as_guest, connection
        self._appearance = appearance.model_dump(exclude_defaults=True)

    async def run(self) -> None:
        for club in self._memberships.clubs:
            with suppress(Refusal):
                await self._move_membership(club)
        for table in self._memberships.tables:
            with suppress(Refusal):
                await self._move_seat(table)

    async def _move_seat(self, table: Json) -> None:
        guest, leave = self._memberships.uid, Leave(table=table["code"])
        mine = next((seat for seat in table["seats"] if seat["uid"] == guest), None)
        if table["status"] == "finished":
            return
        if table["status"] != "lobby" or mine is None:
            await self._as_guest(leave)
            return
        join = Join(table=table["code"], **{"name": mine["name"]} | self._appearance)
        # Leaving first frees the seat and the name. But if everyone else is ready, the lobby would
        # then close or start without the account, so it joins first.
        if all(seat["ready"] or seat["uid"] in (None, guest) for seat in table["seats"]):
            with suppress(Refusal):
                await self._as_account(join)
        await self._as_guest(leave)
        await self._as_account(join)

    async def _move_membership(self, club: Json) -> None:
        code, guest, account = club["code"], self._memberships.uid, self._connection.identity.uid
        name = next(each["name"] for each in club["people"] if each["uid"] == guest)
        join = JoinClub(club=club["link"], **{"name": name} | self._appearance)
        is_newcomer = account not in club["members"]
        if is_newcomer:
            await self._as_account(join)
        if club["admin"] == guest:
            await self._as_guest(MakeAdmin(club=code, member=account))
        await self._as_guest(LeaveClub(club=code))
        if is_newcomer:
            await self._as_account(join)  # The guest's name is now free.

    def _as_account(self, command: AnyCommand) -> Awaitable[Json]:
        return self._connection.outbox.attempt(command)

    def _as_guest(self, command: AnyCommand) -> Awaitable[Json]:
        fields = command.model_dump(mode="json", exclude={"id"}, exclude_none=True)
        return deliver(self._send_as_guest, fields, lambda _: None)
