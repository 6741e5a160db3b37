"""A program that plays through a back end, knowing only the documented protocol."""

import asyncio
import secrets
from contextlib import aclosing

from boteco.tables.views import HandDocument

PATIENCE_SECONDS = 60


class Player:
    def __init__(self, backend, name, credential):
        self.backend, self.name, self.credential = backend, name, credential
        self.uid, self.code = backend.uid, None

    async def send(self, op, /, **fields):
        return await self.ask(op, **({} if op == "create" else {"table": self.code}) | fields)

    async def ask(self, op, /, **fields):
        return await self.backend.send({"op": op, "id": secrets.token_hex(8)} | fields)

    async def host(self, *guests, game="fodinha", **fields):
        self.code = (await self.send("create", game=game, name=self.name, **fields))["table"]
        for guest in guests:
            guest.code = self.code
            await guest.send("join", name=guest.name)

    async def look(self, until=lambda table, hand: True):
        """The table and my hand, as a listener has them once `until` holds."""
        table = hand = None
        async with asyncio.timeout(PATIENCE_SECONDS), aclosing(self.backend.watch(self.code)) as it:
            async for snapshot in it:
                if isinstance(snapshot, HandDocument):
                    hand = snapshot.model_extra
                else:
                    table = snapshot
                if table and (hand or table.status == "lobby") and until(table, hand):
                    break
        return table, hand

    async def table(self):
        return (await self.look())[0]


def plain_fodinha_move(table, hand):
    public = table.public
    if public["phase"] == "play":
        return {"type": "play", "card": hand["cards"][0]}
    return {"type": "deal"} if public["phase"] == "deal" else {"type": "bid", "tricks": 0}


async def on_turn(players):
    table = await players[0].table()
    uid = table.seats[table.public["turn"][0]].uid
    return next(player for player in players if player.uid == uid)


async def take_turn(players):
    player = await on_turn(players)
    table, hand = await player.look()
    await player.send("move", move=plain_fodinha_move(table, hand), step=table.step)
