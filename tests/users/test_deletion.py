"""Random histories with deletions, after which the whole store is searched for what is left."""

import json
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from pydantic_core import to_json

from boteco.core.errors import Refusal
from boteco.games.records import parse_record, replay
from boteco.games.registry import GAMES
from boteco.jobs import sweep
from tests.support.clubs import ClubFixture
from tests.support.stores import empty_firestore, everything, paths_with
from tests.support.table_machine import OPS, fields_for
from tests.support.tables import context_at

UIDS = [f"uid-{letter}" for letter in "abcde"]
TYPING = [
    "chat",
    "add_guest",
    "configure",
    "set_options",
    "spectate",
    "join",
    "give_seat",
    "report",
]


def mark(uid):
    """Returns the marker that is in everything that this person types."""
    return f"Qz{uid[-1]}"


class History:
    """Each person types only text of their own, in every field that takes any."""

    def __init__(self, seed, store=None):
        self.rng, self.fixture = Random(seed), ClubFixture(Random(seed), store)
        self.people, self.deleted, self.done = list(UIDS), [], Counter()
        self.fixture.create_club(UIDS[0], title=self.text(UIDS[0]), name=self.text(UIDS[0]))
        self.tables, self.clubs = [], [self.fixture.link]
        for uid in UIDS[1:4]:
            self.fixture.send_to_club(uid, "join_club", name=self.text(uid))

    def text(self, uid):
        return f"{mark(uid)} {self.rng.randrange(1000)}"

    def options(self, uid, game):
        cards = [{"type": "role", "content": f"{self.text(uid)} {{j1}} {{j2}}"} for _ in range(30)]
        deck = {"info": {"nom": self.text(uid)}, "cards": cards[: self.rng.choice([4, 30])]}
        own = {"deck": self.rng.choice([deck, deck, "saideira"]), "length": 4}
        return {"fodinha": {"lives": 2}, "roti": own}.get(game, {})

    def ask(self, uid, op, /, **fields):
        self.fixture.wait(3)
        try:
            answer = self.fixture.ask(uid, op, **fields)
        except Refusal as refusal:
            if refusal.code == "internal":
                raise
            return None
        self.done[op] += 1
        return answer

    def a_table(self):
        fixture, rng = self.fixture, self.rng
        opener, *others = rng.sample(self.people, min(3, len(self.people)))
        game = rng.choice([*GAMES[:2], "fodinha", "roti", "roti"])
        fields = {"game": game, "name": self.text(opener), "options": self.options(opener, game)}
        fields |= rng.choice([{"title": self.text(opener)}, {"club": rng.choice(self.clubs)}])
        if (made := self.ask(opener, "create", listed=True, **fields)) is None:
            return
        fixture.code = made["table"]
        self.tables.append(fixture.code)
        for uid in others:
            self.ask(uid, "join", table=fixture.code, name=self.text(uid))
        for moves in rng.choice([[0], [5], [3, 12], [3, 12, 300], [300, 0]]):
            self.anything_at_the_table()
            self.play(moves)
        uid = rng.choice(self.people)
        self.ask(uid, "rematch", table=fixture.code)
        names = {"title": self.text(uid), "name": self.text(uid)}
        if rng.random() < 0.4 and (
            club := self.ask(uid, "create_club", table=fixture.code, **names)
        ):
            self.clubs.append(club["club"])

    def anything_at_the_table(self):
        for op in self.rng.sample(OPS, 3) + self.rng.sample(TYPING, 5):
            table = self.fixture.table
            uid = self.rng.choice([table["host"], *UIDS])
            if op not in ("create", "call_off") and uid in UIDS:
                own = {"name": self.text(uid)}
                fields = {
                    **dict.fromkeys(["join", "spectate", "add_guest"], own),
                    "chat": {"text": self.text(uid)},
                    "report": fields_for("report", table, self.rng) | {"reason": self.text(uid)},
                    "configure": {"title": self.text(uid)},
                    "set_options": {"options": self.options(uid, table["game"])},
                }.get(op, fields_for(op, table, self.rng))
                self.ask(uid, op, table=table["code"], **fields)

    def play(self, moves):
        for uid in self.fixture.table["members"] if moves else ():
            self.ask(uid, "ready", table=self.fixture.code)
        for _ in range(moves):
            table = self.fixture.table
            if table["status"] != "playing" or not table["members"]:
                return
            if table["due_at"]:
                self.ask(table["members"][0], "tick", table=table["code"])
            elif table["movers"]:
                mover = next((it for it in table["movers"] if it in table["members"]), UIDS[0])
                self.ask(mover, "move", table=table["code"], move=self.fixture.bot_move())

    def something_in_a_club(self):
        rng, club = self.rng, self.rng.choice(self.clubs)
        if stored := self.fixture.store.load(f"clubs/{club}"):
            admin, (one, other) = stored.data["admin"] or UIDS[0], rng.sample(UIDS, 2)
            self.ask(one, "join_club", club=stored.data["link"], name=self.text(one))
            op, fields = rng.choice(
                [
                    ("configure_club", {"title": self.text(admin)}),
                    ("make_admin", {"member": one}),
                    ("remove_member", {"member": other}),
                    ("replace_link", {}),
                    ("leave_club", {}),
                ]
            )
            self.ask(admin, op, club=club, **fields)

    def results_of(self, uid):
        page = self.fixture.ask(uid, "history")
        games = [it for it in page["games"] if it["game"] != "roti"]
        return page["totals"], {
            it["table"]: [seat["place"] for seat in it["seats"]] for it in games
        }

    def a_deletion(self):
        uid = self.people.pop(self.rng.randrange(len(self.people)))
        before = {other: self.results_of(other) for other in self.people}
        while not self.fixture.ask(uid, "delete_account")["done"]:
            pass
        self.deleted.append(uid)
        for other, (totals, places) in before.items():
            totals_now, places_now = self.results_of(other)
            assert places.items() <= places_now.items()
            assert totals == totals_now or len(places_now) > len(places), (
                "a game ended without them"
            )

    def check(self):
        store = self.fixture.store
        assert not paths_with(store, *map(mark, self.deleted))
        assert {path.split("/")[0] for path in paths_with(store, *self.deleted)} <= {"deletions"}
        for table in filter(None, (store.load(f"tables/{code}") for code in self.tables)):
            players = [seat["uid"] for seat in table.data["seats"]]
            for uid in set(players).intersection(table.data["members"]):
                if record := self.ask(uid, "record", table=table.data["code"]):
                    *_, last = replay(parse_record(record))
                    assert last.public.to_json() == json.loads(to_json(table.data["public"]))

    def run(self, tables_between):
        while self.people:
            for _ in range(tables_between if len(self.people) > 2 else 0):
                self.a_table()
                self.something_in_a_club()
            self.a_deletion()
            self.check()
        sweep(context_at(self.fixture.store, self.fixture.now + timedelta(days=2)))
        assert all(self.done[op] for op in ("chat", "join", "move", "join_club"))
        left = {path.split("/")[0] for path in everything(self.fixture.store)}
        assert left == {"chores", "usage"}


@pytest.mark.parametrize("seed", range(10))
def test_nothing_that_they_typed_remains_and_the_others_results_stay(seed):
    History(seed).run(3)


def test_nothing_that_they_typed_remains_on_firestore(emulators):
    History(0, empty_firestore()).run(2)
