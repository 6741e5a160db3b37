"""A short game between two players of doctor's own, however their commands get to the service."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from boteco.core.errors import Refusal, Unavailable
from boteco.core.models import Json
from boteco.service import TableService
from boteco_admin.doctor.checkup import READ_THE_LOG, Caution, Problem

SECONDS_BETWEEN_TRIES = (1, 2, 4)
_MAX_MOVES = 100
_MAX_BATCHES = 50
# The dealer's bid must leave someone wrong, so the first round nearly always ends it.
_SHORT_GAME = {"lives": 1, "dealer_must_miss": True}
_WHY_NO_TABLE = {
    "maintenance": Caution(
        "Maintenance is on, so nobody can open a table.",
        "When you are ready, run `boteco-admin maintenance off`, and then doctor again.",
    ),
    "site_full": Caution(
        "Today's budget is spent, so nobody can open a table until tomorrow.",
        "See `boteco-admin usage`. If that was real play, raise the budget in settings.toml.",
    ),
}


@dataclass
class Player(ABC):
    uid: str

    @abstractmethod
    def deliver(self, command: Json) -> Json:
        """Returns the service's answer, or raises its refusal."""

    def send(self, op: str, **fields: object) -> Json:
        command = {"op": op, "id": secrets.token_hex(8), **fields}
        for seconds in SECONDS_BETWEEN_TRIES:
            try:
                return self.deliver(command)
            except Refusal as refusal:
                if not isinstance(refusal, Unavailable) and refusal.code != "too_fast":
                    raise
            time.sleep(seconds)
        return self.deliver(command)

    def delete_account(self) -> None:
        if not any(self.send("delete_account")["done"] for _ in range(_MAX_BATCHES)):
            raise Refusal("unfinished", "The deletion is waiting for an upgrade of older tables.")


@dataclass
class InProcessPlayer(Player):
    service: TableService

    def deliver(self, command: Json) -> Json:
        return self.service.handle(self.uid, command)


def open_table(players: Sequence[Player], *, with_bot: bool = False) -> str:
    """Returns the code of an unlisted table at which their game has started."""
    host, other = players
    table = {"game": "fodinha", "seats": 2 + with_bot, "hints": True, "options": _SHORT_GAME}
    try:
        code: str = host.send("create", name="Doctor", bot_by_bot=with_bot, **table)["table"]
    except Refusal as refusal:
        raise _WHY_NO_TABLE.get(refusal.code, refusal) from None
    if with_bot:
        host.send("add_bot", table=code, level="random")
    other.send("join", table=code, name="Patient")
    return code


def play_until_stopped(players: Sequence[Player], code: str) -> int:
    """Plays the hinted moves until it is the turn of neither, and returns how many it made."""
    for count in range(_MAX_MOVES):
        if not any(_move_if_in_turn(player, code) for player in players):
            return count
    raise Problem(f"The game had not ended after {_MAX_MOVES} moves.", READ_THE_LOG)


def check_game(players: Sequence[Player], code: str) -> str:
    count = play_until_stopped(players, code)
    players[0].send("record", table=code)  # Only a finished game has one.
    return f"Two players finished a game of Fodinha in {count} moves."


def _move_if_in_turn(player: Player, code: str) -> bool:
    try:
        move = player.send("hint", table=code)["move"]
    except Refusal as refusal:
        if refusal.code in ("not_your_turn", "game_over"):
            return False
        raise
    player.send("move", table=code, move=move)
    return True
