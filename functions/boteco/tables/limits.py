"""How fast one person may change a table, and how much one table may cost in all.

The counts are in the table itself, so they hold across instances and add no write.
"""

from dataclasses import replace
from datetime import datetime

from boteco.core.commands import Request
from boteco.core.errors import Exhausted
from boteco.core.models import Json, encode_json
from boteco.core.rates import Rate
from boteco.tables import permissions, play
from boteco.tables.chat import announce
from boteco.tables.model import Table

PLAY_OPS = frozenset({"move", "wave", "tick", "play_out"})
RATE = Rate(burst=120, per_second=2)
_COST_OF_PLAY, _COST_OF_ANNOUNCEMENT = 0.1, 6
# Each kind has its own allowance, so that visitors cannot use up the players', nor chat the game's.
MAX_COMMITS = {"play": 15_000, "players": 3000, "visitors": 1000}
MAX_MOVES = 15_000
MAX_PARTY_MOVES = 2500
"""This is more than the largest deck. Deleting an account replays a party whole."""
# Each of these ends or undoes something that was itself limited.
_NEVER_REFUSED = {
    "leave",
    "forget",
    "remove",
    "call_off",
    "unpause",
    "hand_to_bot",
    "tick",
    "detach_screen",
}
_BYTES_OF_A_TABLE = 50_000


def charge(before: Table, after: Table, op: str, request: Request) -> Table:
    """Counts a command's change against its sender and its table, or refuses it."""
    uid, now, _ = request
    kind, bucket = _kind_of(before, op, uid), before.rates.get(uid)
    is_spent = kind != "play" and before.commits.get(kind, 0) >= MAX_COMMITS[kind]
    if op in _NEVER_REFUSED:
        # A move brings back someone who left, so leaving could otherwise go on uncounted.
        kind = "play" if is_spent else kind
    elif is_spent:
        raise Exhausted("table_spent", "This table takes no more of those. Open another.")
    elif RATE.is_exceeded(bucket, now):
        raise Exhausted("too_fast", "You are changing this table too fast. Wait a moment.")
    rates = {other: each for other, each in before.rates.items() if RATE.level(each, now)}
    if op != "tick":
        rates[uid] = RATE.add(bucket, _cost(before, after, op), now)
    commits = before.commits | {kind: before.commits.get(kind, 0) + 1}
    return _end_if_too_long(replace(after, rates=rates, commits=commits), now)


def extra_tables_for(options: Json) -> int:
    """A finished table is kept, so one with a large deck counts as several against the quotas."""
    return len(encode_json(options)) // _BYTES_OF_A_TABLE


def _kind_of(table: Table, op: str, uid: str) -> str:
    if op in PLAY_OPS:
        return "play"
    return "players" if uid in table.players or uid in permissions.managers(table) else "visitors"


def _cost(before: Table, after: Table, op: str) -> float:
    """A command costs more if the chat announces it. Changes of rules merge into one message."""
    if op in PLAY_OPS:
        return _COST_OF_PLAY
    newest = before.chat[-1].n if before.chat else 0
    new = (each for each in after.chat if each.n > newest and each.uid is None)
    return 1 + _COST_OF_ANNOUNCEMENT * sum(each.kind != "rules" for each in new)


def _end_if_too_long(table: Table, now: datetime) -> Table:
    """Refusing its moves instead would leave a game that can neither end nor go on."""
    if table.match is None or table.called_off or table.result:
        return table
    most = MAX_PARTY_MOVES if table.rules.party else MAX_MOVES
    if table.match.moves_made < most and table.commits.get("play", 0) < MAX_COMMITS["play"]:
        return table
    ended = replace(play.finish(table, now), called_off=True)
    return announce(ended, "too_long", table.seats[0], now)
