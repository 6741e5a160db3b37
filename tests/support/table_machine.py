"""A state machine that sends a table every command, in any order, from anyone, and again."""

import json
from collections import Counter
from contextlib import suppress
from datetime import datetime
from random import Random
from typing import get_args

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)
from pydantic_core import to_json

from boteco.core.errors import Forbidden, Refusal
from boteco.games.records import parse_record, replay, result_of
from boteco.games.registry import GAMES
from boteco.jobs import tidy
from boteco.moderation.commands import SendReport
from boteco.service import TableService
from boteco.tables.commands import TableCommand
from boteco.tables.model import RECEIPTS_PER_USER
from boteco.tables.permissions import CHECKS
from boteco.tables.projections import project
from boteco.tables.screens import MAX_SCREENS
from tests.support.tables import TableFixture, context_at, load_table

OPS = sorted(
    op
    for kind in get_args(TableCommand | SendReport)
    for op in get_args(kind.model_fields["op"].annotation)
)
READS = {"clock", "peek", "record", "events", "hint"}
PEOPLE = ["Ana", "Bia", "Caio", "Duda", "Eva"]
DECK = {"cards": [{"type": "role", "content": f"{{j{1 + n % 3}}} {n}"} for n in range(9)]}
SHORT = {"fodinha": {"lives": 1}, "roti": {"deck": DECK, "length": 6}}
# The refusals that a table's published permissions are to foresee.
NOT_PERMITTED = {
    *("not_a_member", "not_host", "not_admin", "protected", "already_started", "not_started"),
    *("not_in_this_game", "table_full", "still_playing", "cannot_call", "not_finished"),
    *("too_late_to_join", "too_few_ready", "too_many_pauses", "already_out", "not_a_visitor"),
}
applied = Counter()


def fields_for(op, table, rng):
    """Mostly what a client might send, with names and seats that may have gone stale."""
    pick, names = rng.choice, [each["name"] for each in table["seats"] + table["spectators"]]
    seat, name, game = rng.randrange(len(table["seats"]) + 1), pick([*names, "Ana"]), pick(GAMES)
    stand_ins = [n for n, each in enumerate(table["seats"]) if each["away"] or each["bot"]]
    heirs = [each["uid"] for each in table["spectators"]]
    return {
        "create": {"game": game, "name": name},
        "join": {
            "name": pick([name, *PEOPLE]),
            "color": pick([None, "blue", "#6cb2fe"]),
            "arriving": pick([None, None, True]),
        },
        "ready": {"ready": rng.random() < 0.9},
        "set_options": {"options": SHORT.get(table["game"], {})},
        "configure": pick([{"game": game}, {"turn_seconds": 20}, {"listed": True}]),
        "add_bot": {"level": pick(["steady", "random"])},
        "add_guest": {"name": name},
        "remove": pick([{"seat": seat}, {"name": name}]) | {"ban": rng.random() < 0.3},
        "reorder": {"names": pick([None, rng.sample(names, len(names))])},
        "move": {"move": {"type": pick(["draw", "deal", "challenge", "leave", "step_out"])}},
        "spectate": {"name": name, "wants": pick([None, "deal_in", "next_game"])},
        "deal_in": {"to": pick(heirs or PEOPLE)},
        "last_round": {"agree": rng.random() < 0.9},
        "hand_to_bot": {"seat": pick([seat, *table["awaited"]])},
        "give_seat": {"seat": pick([seat, *stand_ins * 3]), "to": pick(heirs or PEOPLE)},
        "attach_screen": {"has_sound": rng.random() < 0.5, "again": rng.random() < 0.5},
        "detach_screen": {"screen": pick([None, *table["screens"]]), "ban": rng.random() < 0.2},
        "chat": {"text": "Hello"},
        "nudge": {"seat": pick([seat, *table["awaited"]])},
        "report": pick([{}, {"name": name}]) | {"reason": "spam"},
        "call_winner": {"seat": seat},
        "set_avatar": {"avatar": "toucan"},
    }.get(op, {})


def is_offered(table, uid, op, fields, now):
    """What the table's document says of a command, or None where it does not say."""
    if (mine := table["permissions"].get(uid)) is None:
        return None
    if op == "remove" and "name" in fields:
        is_user = any(
            each["name"] == fields["name"] and each["uid"] and not each.get("guest")
            for each in table["seats"] + table["spectators"]
        )
        return fields["name"] in mine["ban" if fields.get("ban") and is_user else "remove"]
    if op == "detach_screen" and fields["screen"]:
        return fields["screen"] in mine["ban_screen" if fields["ban"] else "detach_screen"]
    if op == "give_seat":
        return fields["seat"] in mine["give_seat"] and fields["to"] in mine["give_seat_to"]
    if op == "configure" and table["status"] == "playing" and "turn_seconds" in fields:
        return "set_clock" in mine["ops"]
    # These are accepted, and do nothing, where another command has got there first.
    is_done = {
        "play_out": table["status"] == "finished",
        "start": table["status"] == "playing",
        "pause": table["paused"],
        "unpause": not table["paused"]
        or datetime.fromisoformat(table["paused"]["anyone_at"]) <= now,
        "last_round": table["last_round"],
        "deal_in": any(each["is_accepted"] for each in table["spectators"]),
    }.get(op)
    if op == "deal_in" and not is_done:
        return fields["to"] in mine["deal_in"]
    return op in mine["ops"] if op in CHECKS and not is_done else None


class TableMachine(RuleBasedStateMachine):
    people = PEOPLE

    def begin(self, fixture, rng):
        self.fixture, self.rng = fixture, rng
        self.services = [TableService(fixture.store, rng, lambda: fixture.now) for _ in range(2)]
        self.answered, self.sent, self.banned, self.results = [], Counter(), set(), {}

    @initialize(seed=st.uuids(), game=st.sampled_from(GAMES))
    def open(self, seed, game):
        self.begin(fixture := TableFixture(rng := Random(seed.int)), rng)
        seats = rng.choice([None, None, 3, 4])
        settings = {"hints": True, "turn_seconds": rng.choice([0, 20]), "listed": True}
        settings["bot_by_bot"] = rng.random() < 0.2
        fixture.open(*PEOPLE[:3], game=game, seats=seats, options=SHORT.get(game, {}), **settings)
        fixture.send("Eva", "spectate", name="Eva")
        fixture.send("TV", "attach_screen")

    def send(self, uid, op, **fields):
        store, commits = self.fixture.store, len(self.fixture.store.commits)
        command = {"op": op, "id": f"n{self.sent.total()}"} | fields
        command |= {} if op in ("create", "clock") else {"table": self.fixture.code}
        self.sent[uid] += 1
        was = self.fixture.table
        offered = is_offered(was, uid, op, fields, self.fixture.now)
        try:
            answer = self.rng.choice(self.services).handle(uid, command)
        except Refusal as refusal:
            if refusal.code == "internal":
                raise
            assert len(store.commits) == commits, "a refusal changes nothing"
            if offered and refusal.code in NOT_PERMITTED:
                raise
            return None
        assert offered is not False, command
        if was["paused"] and self.fixture.table["paused"]:
            assert self.fixture.table["step"] == was["step"], "nobody moves during a pause"
        applied[op] += 1
        assert op not in READS or len(store.commits) == commits
        # A report has no receipt: one that comes again adds whatever has been said since.
        if len(store.commits) > commits and op != "report":
            self.answered.append((uid, self.sent[uid], command, answer))
        return answer

    @rule()
    def anyone_sends_anything(self):
        rng = self.rng
        for op in rng.sample(OPS, 6):
            table = self.fixture.table
            uid = table["host"] if rng.random() < 0.4 else rng.choice(self.people)
            self.send(uid, op, **fields_for(op, table, rng))
            self.invariants_hold()

    @rule()
    def the_game_goes_on(self):
        rng = self.rng
        for _ in range(rng.choice([1, 4, 30])):
            table = self.fixture.table
            if table["status"] == "lobby":
                self.send(rng.choice(self.people), "ready")
            elif table["status"] == "finished":
                break
            elif table["paused"]:
                self.fixture.wait(rng.choice([1, 300]))
                self.send(rng.choice(table["members"] or PEOPLE), "unpause")
            elif table["last_round_awaited"] and rng.random() < 0.2:
                self.send(table["last_round_awaited"][0], "last_round")
            elif out := self.yet_to_call_winner(table):
                self.send(out[0], "call_winner", seat=table["public"]["turn"][0])
            elif table["movers"] and not table["window"] and not self.is_a_bots_turn(table):
                self.send(table["movers"][0], "move", move=self.fixture.bot_move())
            else:
                self.fixture.wait(4)
                self.send(rng.choice(table["members"] or PEOPLE), "tick")

    @staticmethod
    def yet_to_call_winner(table):
        out = (seat for seat in table["seats"] if seat["out"] and seat["called_winner"] is None)
        return [seat["uid"] for seat in out if seat["uid"] in table["members"]]

    @staticmethod
    def is_a_bots_turn(table):
        return table["seats"][table["public"]["turn"][0]]["away"] or not table["awaited"]

    @precondition(lambda self: self.answered)
    @rule()
    def a_command_comes_again(self):
        rng = self.rng
        uid, number, command, answer = rng.choice(self.answered[-30:])
        if self.sent[uid] - number < RECEIPTS_PER_USER:
            commits = len(self.fixture.store.commits)
            # A rematch is asked for again, and so is refused to someone who has gone since.
            with suppress(Forbidden if command["op"] == "rematch" else ()):
                assert rng.choice(self.services).handle(uid, command) == answer
            assert len(self.fixture.store.commits) == commits, command

    @rule(seconds=st.sampled_from([25, 61, 4000]))
    def time_passes(self, seconds):
        self.fixture.wait(seconds)
        tidy(context_at(self.fixture.store, self.fixture.now))
        if self.fixture.table["rematch"] and seconds > 25:
            self.fixture.code = self.fixture.table["rematch"]

    @invariant()
    def invariants_hold(self):
        table = load_table(self.fixture.store, self.fixture.code)
        self.check_documents(table)
        self.check_people(table)
        if table.status == "playing":
            can_go_on = table.due_at or table.awaited or table.paused
            assert can_go_on or not table.seating.takes_bots, "it is stuck"
            assert not table.paused or not (table.due_at or table.awaited or table.movers)
            assert (
                not table.last_round_votes
                or table.last_round_awaited
                or all(seat.away for seat in table.contenders)
            ), "an agreed last round is applied at once"
            assert table.turn and not table.result
        if table.status == "finished":
            self.check_finished(table)

    def check_documents(self, table):
        shown = {path: json.loads(to_json(model)) for path, model in project(table).items()}
        for path in [
            f"tables/{table.code}",
            *([f"listings/{table.code}"] if table.listing_block else []),
            *(f"tables/{table.code}/hands/{p}" for p in self.people),
        ]:
            stored = self.fixture.store.load(path)
            assert (stored and stored.data) == shown.get(path)
        for uid in self.people:
            mine = [each["code"] for each in self.fixture.store.latest("tables", 999, uid)]
            assert (table.code in mine) == (uid in table.members)

    def check_people(self, table):
        names = [each.name for each in (*table.seats, *table.spectators)]
        for distinct in (names, [seat.color for seat in table.seats], table.members, table.players):
            assert len(set(distinct)) == len(distinct)
        self.banned |= {(table.code, uid) for uid in table.bans}
        assert not self.banned & {(table.code, uid) for uid in (*table.members, *table.screens)}
        assert (
            len(table.screens) <= MAX_SCREENS and not table.screens.keys() & table.detached_screens
        )
        here = {seat.uid for seat in table.seats if seat.uid and not (seat.away or seat.guest)}
        assert table.host in here or not here
        assert table.host == table.owner or table.owner not in here
        assert here <= set(table.members)
        for number, seat in enumerate(table.seats):
            assert not seat.guest or seat.away == table.seats[table.seat_of(seat.uid)].away
            assert not seat.heir or (table.spectator(seat.heir.uid) and not table.is_out(number))
        if table.match and table.seating.has_hands:
            assert len(table.match.hands) == len(table.seats)
        promised = sum(each.is_accepted for each in table.spectators)
        assert len(table.seats) + promised <= table.rules.players[-1]
        if table.rules.party and table.match:
            assert list(table.state.names) == [seat.name for seat in table.seats]
            assert not here or not any(table.seats[number].away for number in table.turn)

    def check_finished(self, table):
        assert table.ended_at and not table.due_at
        assert self.results.setdefault(table.code, table.result) == table.result
        for uid in set(table.players) - set(table.bans):
            moments = list(replay(parse_record(self.fixture.send(uid, "record"))))
            assert moments[-1].public == table.rules.public_view(table.state)
            by_seat = table.result and table.result.by_seat
            assert by_seat == (None if table.called_off else result_of(moments))
            break
