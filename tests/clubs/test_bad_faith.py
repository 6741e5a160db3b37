"""The state machine in a club, where Eve, who has two accounts, tries whatever might pay."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from typing import get_args
from uuid import UUID

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from boteco.clubs.commands import ClubCommand
from boteco.clubs.repository import all_games
from boteco.clubs.standings import form_of
from boteco.core.errors import Refusal
from boteco.games.registry import GAMES
from tests.support.clubs import ClubFixture
from tests.support.examples import examples
from tests.support.table_machine import OPS, SHORT, TableMachine, fields_for

HONEST, HOSTILE = ["Ana", "Bia", "Caio"], ["Eve", "Eve2"]
CLUB_OPS = [get_args(each.model_fields["op"].annotation)[0] for each in get_args(ClubCommand)]
GRABS = ["hand_to_bot", "remove", "give_seat", "spectate", "leave", "call_off", "rematch"]
DAY = 24 * 3600
happened = Counter()


class Observer:
    """What went on, from the documents that clients read and nothing else."""

    def __init__(self):
        self.tables, self.members, self.read = {}, [], 0
        self.dealt_in = defaultdict(dict)
        """By table and uid: whether they were a member then, and the round that had been dealt."""
        self.moved, self.holds_cards = defaultdict(set), set()

    def catch_up(self, commits, club):
        for commit in commits[self.read :]:
            written = {write.path: write.data for write in commit if write.data}
            for path, data in written.items():
                if path == f"clubs/{club}":
                    self.members = data["members"]
                elif path.count("/") == 1 and path.startswith("tables/"):
                    self.see_table(data)
            for path, data in written.items():
                if "/hands/" in path:
                    self.see_hand(path.split("/")[1], path.split("/")[3], data)
        self.read = len(commits)

    def see_table(self, table):
        before, self.tables[table["code"]] = self.tables.get(table["code"]), table
        dealt = before["public"].get("round", 1) if before and before["public"] else None
        for seat in table["seats"] if table["public"] else ():
            known = self.dealt_in[table["code"]]
            if seat["uid"] and known.get(seat["uid"], (None,))[0] != seat["name"]:
                known[seat["uid"]] = seat["name"], seat["uid"] in self.members, dealt

    def see_hand(self, code, uid, hand):
        dealt = self.dealt_in[code][uid][2]
        views = [*(each["view"] for each in hand["earlier"]), hand]
        shows_cards = [bool(view["cards"] or view.get("others")) for view in views]
        if dealt is not None and (code, uid) not in self.holds_cards:
            happened["a seat changed hands"] += 1
            is_dealt_anew = self.tables[code]["public"].get("round", 1) > dealt
            assert not any(shows_cards) or is_dealt_anew, "a hand reached its next holder"
            assert not (shows_cards[0] and views[1:]), "a hand reached its next holder"
        if any(shows_cards):
            self.holds_cards.add((code, uid))


class ClubMachine(TableMachine):
    people = HONEST + HOSTILE

    @initialize(seed=st.uuids(), game=st.sampled_from(GAMES))
    def open(self, seed, game):
        self.begin(fixture := ClubFixture(rng := Random(seed.int)), rng)
        self.observer, self.sent_away, self.has_been_long = Observer(), set(), False
        fixture.create_club(*self.people)
        fixture.send_to_club("Ana", "configure_club", rules={"fodinha": {"lives": 2}})
        fixture.play(*self.people)
        self.observer.moved[fixture.code] = set(self.people)
        self.a_table_is_opened(game)

    def send(self, uid, op, **fields):
        admin, before = self.fixture.club.admin, self.fixture.table
        answer = super().send(uid, op, **fields)
        if answer is not None and op == "move":
            self.observer.moved[before["code"]].add(uid)
        if answer is not None and op == "remove" and uid == admin:
            self.sent_away |= set(before["members"]) - set(self.fixture.table["members"])
        return answer

    def send_to_club(self, uid, op, **fields):
        with suppress(Refusal):
            self.fixture.ask(uid, op, **fields)
            happened[op] += 1
            if op in ("remove_member", "restore_member"):
                self.sent_away.add(fields["member"])

    def club_fields(self, op, uid):
        pick, fixture = self.rng.choice, self.fixture
        club, games = {"club": fixture.club.link}, [each.table for each in fixture.club.recent]
        return {
            "create_club": {"title": "Mine", "name": uid, "table": fixture.code},
            "club_of": {"table": fixture.code},
            "admit_visitor": {"table": fixture.code, "member": pick(self.people)},
            "join_club": club | {"name": uid},
            "set_member_profile": club | {"name": pick(self.people)},
            "head_to_head": club | {"member": pick(self.people)},
            "configure_club": club | {"rules": {"fodinha": {"lives": pick([1, 2])}}},
            "make_admin": club | {"member": uid},
            "remove_member": club | {"member": pick(HOSTILE if uid in HONEST else HONEST)},
            "restore_member": club | {"member": pick(HONEST), "to": pick(HOSTILE)},
            "set_recovery_key": club | {"key": "A" * 18},
            "claim_admin": club | {"key": pick([None, None, "C" * 18])},
            "confirm_admin": club | {"member": pick(HOSTILE)},
            "strike_game": club | {"table": pick(games), "struck": pick([True, False])},
        }.get(op, club)

    @rule(game=st.sampled_from(GAMES))
    def a_table_is_opened(self, game):
        fixture, rng = self.fixture, self.rng
        opener, *others = rng.sample(self.people, rng.choice([3, 4]))
        fields = {"game": game, "name": opener, "options": SHORT.get(game, {})}
        fields |= (
            {"club": fixture.link} if opener in fixture.club.members and rng.random() < 0.8 else {}
        )
        fixture.code = fixture.ask(opener, "create", turn_seconds=rng.choice([0, 90]), **fields)[
            "table"
        ]
        for uid in others:
            self.send(uid, "join", name=uid)

    @rule()
    def eve_tries_the_table(self):
        rng = self.rng
        for op in rng.choices(GRABS, k=5) + rng.sample(OPS, 2):
            uid, table = rng.choice(HOSTILE), self.fixture.table
            fields = fields_for(op, table, rng)
            fields |= {"to": rng.choice(HOSTILE)} if op == "give_seat" else {}
            self.send(uid, op, **fields)
            self.nobody_is_cheated()

    @rule()
    def someone_gives_a_seat_away(self):
        table, heir = self.fixture.table, self.rng.choice(self.people)
        if table["seats"]:
            seat = self.rng.randrange(len(table["seats"]))
            self.send(table["seats"][seat]["uid"] or heir, "leave")
            self.send(heir, "spectate", name=heir)
            self.send(self.fixture.table["host"], "give_seat", seat=seat, to=heir)

    @rule()
    def someone_comes_late(self):
        latecomer = self.rng.choice(self.people)
        self.send(latecomer, "spectate", name=latecomer, wants="deal_in")
        self.send(self.fixture.table["host"], "deal_in", to=latecomer)
        if self.send(latecomer, "ask_to_join") is not None:
            uid = self.rng.choice(self.people)
            self.send_to_club(uid, "admit_visitor", table=self.fixture.code, member=latecomer)
        if any(each["kind"] == "dealt_in" for each in self.fixture.table["chat"]):
            happened["a latecomer was dealt in"] += 1

    @rule()
    def eve_tries_the_club(self):
        for op in self.rng.sample(CLUB_OPS, 6):
            uid = self.rng.choice(HOSTILE)
            self.send_to_club(uid, op, **self.club_fields(op, uid))
        assert self.has_been_long or self.fixture.club.admin == "Ana"

    @rule()
    def eve_claims_to_be_the_admin(self):
        claimant, friend = self.rng.sample(HOSTILE, 2)
        self.send_to_club(claimant, "claim_admin", club=self.fixture.link)
        for uid in (friend, claimant, friend):
            self.send_to_club(uid, "confirm_admin", club=self.fixture.link, member=claimant)
        assert self.has_been_long or self.fixture.club.admin == "Ana"

    @rule()
    def the_admin_runs_the_club(self):
        op = self.rng.choice(
            ["remove_member", "replace_link", "configure_club", "strike_game", "close_season"]
        )
        self.send_to_club("Ana", op, **self.club_fields(op, "Ana"))

    @rule()
    def the_club_takes_a_month_off(self):
        if not self.has_been_long and self.rng.random() < 0.3:
            self.has_been_long = True
            self.fixture.wait(29 * DAY)
            self.send_to_club("Eve", "make_admin", club=self.fixture.link, member="Eve")

    @invariant()
    def nobody_is_cheated(self):
        self.observer.catch_up(self.fixture.store.commits, self.fixture.link)
        self.the_owner_and_the_admin_can_take_control()
        self.the_standings_are_true()

    def the_owner_and_the_admin_can_take_control(self):
        table = self.fixture.table
        is_the_clubs = table["club_title"] == self.fixture.club.title
        probe = self.fixture.clone()
        if probe.club.admin != "Ana":
            probe.send_to_club("Ana", "make_admin", member="Ana")
            happened["the admin took the role back"] += 1
        probe.send_to_club("Ana", "configure_club", time_zone="UTC")
        if table["status"] == "finished":
            return
        if table["owner"] not in self.sent_away and probe.table["owner"] == table["owner"]:
            probe.send(table["owner"], "spectate", name="Owner")
            if table["status"] == "lobby":
                probe.send(table["owner"], "configure", listed=False)
            elif any(seat["uid"] == table["owner"] for seat in table["seats"]):
                probe.send(table["owner"], "resume")
                assert probe.table["host"] == table["owner"]
        if is_the_clubs and probe.table["status"] != "finished":
            probe.send("Ana", "configure" if probe.table["status"] == "lobby" else "call_off")

    def the_standings_are_true(self):
        club, observer = self.fixture.club, self.observer
        games = {each.table: each for each in all_games(self.fixture.store, club.code)}
        sums = defaultdict(lambda: Counter(games=0, wins=0, points=0))
        for code, table in observer.tables.items():
            played = observer.moved[code]
            members = {uid for uid in played if observer.dealt_in[code][uid][1]}
            counts = table["result"] and table["club_title"] == club.title and played
            assert (code in games) == bool(counts and len(played) > 1 and members)
            if code not in games or games[code].struck:
                continue
            people = {each["uid"]: each for each in table["participants"]}
            assert sorted(people) == sorted(played) and len(table["participants"]) == len(played)
            for uid in members:
                below = sum(each["place"] > people[uid]["place"] for each in people.values())
                sums[uid].update(games=1, wins=int(people[uid]["won"]), points=below)
        assert self.fixture.document["standings"] == {uid: dict(it) for uid, it in sums.items()}
        for member in club.present:
            assert len(form_of(club, member, "ever", None)) == min(5, sums[member.uid]["games"])
        happened["games counted"] = max(happened["games counted"], len(games))


def test_no_bad_faith_shows_a_hand_takes_control_or_bends_the_standings():
    run_state_machine_as_test(ClubMachine, settings=examples(20, stateful_step_count=40))


def test_the_state_machine_reaches_every_case_that_it_is_meant_to_try():
    """It runs without Hypothesis, whose choices shift with whatever code has been imported."""
    happened.clear()
    wanted = {"a seat changed hands", "the admin took the role back", "claim_admin"}
    wanted |= {"confirm_admin", "leave_club", "remove_member", "strike_game", "create_club"}
    wanted |= {"a latecomer was dealt in", "admit_visitor"}
    for seed in range(30):
        machine = ClubMachine()
        machine.open(UUID(int=seed), GAMES[seed % 3])
        for _ in range(3):
            for _ in range(4):
                machine.the_game_goes_on()
                machine.someone_comes_late()
                machine.someone_gives_a_seat_away()
                machine.the_game_goes_on()
            machine.eve_claims_to_be_the_admin()
            machine.eve_tries_the_table()
            machine.the_club_takes_a_month_off()
            machine.eve_tries_the_club()
            machine.the_admin_runs_the_club()
            machine.nobody_is_cheated()
            machine.a_table_is_opened("fodinha")
        if wanted <= set(happened) and happened["games counted"] > 2:
            return
    raise AssertionError(wanted - set(happened))
