"""Entering the sheet of a game that was played with a real pack."""

from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

import pytest

from boteco.core.errors import Refusal
from boteco.jobs import sweep
from tests.support.clubs import ClubFixture
from tests.support.sheets import THREE_ROUNDS, sheet_for
from tests.support.stores import paths_with
from tests.support.table_machine import OPS, fields_for
from tests.support.tables import context_at, refused

PEOPLE = ("Ana", "Bia", "Caio")
THURSDAY = datetime(2030, 1, 3, 21, tzinfo=UTC)
DAY = 24 * 3600
STANDINGS = {
    "Ana": {"games": 1, "wins": 0, "points": 1},
    "Bia": {"games": 1, "wins": 1, "points": 2},
    "Caio": {"games": 1, "wins": 0, "points": 0},
}


@pytest.fixture
def club():
    fixture = ClubFixture()
    fixture.now = THURSDAY
    return fixture.create_club(*PEOPLE, "Duda", time_zone="UTC")


def enter(club, *people, by="Bia", **fields):
    answer = club.send_to_club(by, "record_game", **sheet_for(*people or PEOPLE, **fields))
    club.code = answer["table"]
    return answer


def games_on(club, period):
    return sum(each.games for each in club.club.boards.get(period, {}).get("fodinha", {}).values())


def test_it_counts_is_marked_and_every_member_can_read_it(club):
    assert enter(club)["places"] == [2, 1, 3]
    assert club.club.standings == STANDINGS
    [game] = club.send_to_club("Duda", "club_games")["games"]
    assert game["real_pack"] and game["entered_by"] == club.club.member("Bia").number
    read = club.send("Duda", "score_sheet")
    assert (read["entered_by"], read["sheet"]["rounds"]) == ("Bia", THREE_ROUNDS)
    for uid in PEOPLE:
        [seen] = club.ask(uid, "history")["games"]
        assert seen["real_pack"] and [it["place"] for it in seen["seats"]] == [2, 1, 3]
    assert club.ask("Duda", "history")["games"] == []
    with refused("not_in_club"):
        club.send("Stranger", "score_sheet")
    with refused("not_in_club"):
        enter(club, by="Stranger")


def test_it_is_entered_once_however_late_it_is_sent_again(club):
    first = enter(club, id="sheet")
    club.wait(40 * DAY)
    sweep(context_at(club.store, club.now))
    club.send_to_club("Ana", "replace_link")
    assert enter(club, id="sheet", played_at=THURSDAY.isoformat()) == first
    assert club.club.standings == STANDINGS


def test_it_is_not_entered_again_after_its_sender_is_given_their_old_record(club):
    club.send_to_club("new", "join_club", name="Duda")
    first = enter(club, by="new", id="sheet")
    club.send_to_club("Ana", "restore_member", member="Duda", to="new")
    assert enter(club, by="new", id="sheet") == first


def test_a_visitor_is_beaten_like_anyone_but_is_not_ranked(club):
    enter(club, "Ana", "ana", "zé")
    assert club.club.standings == {"Ana": STANDINGS["Ana"]}
    assert [it["name"] for it in club.send("Ana", "score_sheet")["seats"]] == ["Ana", "ana 2", "zé"]


def test_it_counts_for_the_evening_on_which_it_was_played(club):
    club.wait(DAY)
    club.play("Ana", "Duda")
    enter(club, played_at=THURSDAY.isoformat())
    assert (games_on(club, "tonight"), games_on(club, "season")) == (2, 5)
    assert [each.night for each in club.club.recent] == ["2030-01-04", "2030-01-03"]
    assert [each.date for each in club.club.nights] == ["2030-01-03", "2030-01-04"]
    enter(club, played_at=(THURSDAY + timedelta(hours=23)).isoformat())
    assert games_on(club, "tonight") == 5
    club.send_to_club("Ana", "strike_game", table=club.code)
    assert games_on(club, "tonight") == 2


def test_a_game_from_before_a_season_closed_is_not_in_the_new_one(club):
    club.play("Ana", "Duda")
    club.wait(DAY)
    club.send_to_club("Ana", "close_season")
    enter(club, played_at=THURSDAY.isoformat())
    assert (games_on(club, "season"), games_on(club, "ever")) == (0, 5)


def test_a_fast_clock_cannot_start_a_later_evening_and_an_old_sheet_is_refused(club):
    enter(club, played_at=(THURSDAY + timedelta(days=9)).isoformat())
    assert club.club.night == "2030-01-03"
    with refused("sheet_too_old"):
        enter(club, played_at=(THURSDAY - timedelta(days=15)).isoformat())


def test_the_admin_strikes_it_from_the_standings_and_from_each_players_totals(club):
    enter(club)
    totals = club.ask("Caio", "history")["totals"]
    with refused("not_admin"):
        club.send_to_club("Bia", "strike_game", table=club.code)
    club.send_to_club("Ana", "strike_game", table=club.code)
    history = club.ask("Caio", "history")
    assert club.club.standings == {} and club.send("Caio", "score_sheet")["struck"]
    assert history["games"][0]["struck"] and history["totals"]["fodinha"]["games"] == 0
    club.send_to_club("Ana", "strike_game", table=club.code, struck=False)
    assert (club.club.standings, club.ask("Caio", "history")["totals"]) == (STANDINGS, totals)


def with_round(number, **figures):
    changed = [it | (figures if n == number else {}) for n, it in enumerate(THREE_ROUNDS, 1)]
    return {"rounds": changed}


@pytest.mark.parametrize(
    ("fields", "number", "words"),
    [
        (with_round(2, bids=[0, 3, 2]), 2, "Bid from 0 to 2"),
        (with_round(2, bids=[0, -1, 2]), 2, "Bid from 0 to 2"),
        (with_round(2, tricks=[1, 1, 1]), 2, "more than 2"),
        (with_round(2, tricks=[1, -1, 0]), 2, "fewer than no tricks"),
        (with_round(2, tricks=[1, None, 0]), 2, "Seat 1 has nothing"),
        (with_round(2, tricks=[1, 1]), 2, "Seat 2 has nothing"),
        (with_round(2, tricks=[1, 1, 0, 0]), 2, "more than 3 seats"),
        (with_round(2, tricks=[1, "1", 0]), 2, "integer"),
        (with_round(2, tricks=[1, True, 0]), 2, "integer"),
        (with_round(2, points=[1, 1, 0]), 2, "nothing else"),
        (with_round(3, bids=[0, 3, 0]), 3, "is out"),
        (with_round(1, tricks=[0, 0, 0]) | {"options": {"ties": "suit"}}, 1, "add up to 1"),
        ({"options": {"lives": 2, "dealer_must_miss": True}}, 1, "The dealer may not"),
        ({"options": {"lives": 1}}, 3, "already over"),
        ({"ended_early": False}, 4, "not over"),
        ({"rounds": []}, 1, "missing"),
        ({"players": [{"name": "Ana"}]}, 1, "2 to 8 players"),
        ({"first": 3}, 1, "`first`"),
        ({"game": "onze", "options": {}, "rounds": [{"points": [0, -5, 9]}]}, 1, "less than"),
        ({"game": "onze", "options": {}, "rounds": [{"points": [0, 900, 9]}]}, 1, "are worth"),
    ],
)
def test_an_impossible_sheet_is_refused_by_its_round(club, fields, number, words):
    commits = len(club.store.commits)
    with pytest.raises(Refusal, match=f"In round {number}: .*{words}") as caught:
        enter(club, **fields)
    assert (caught.value.code, len(club.store.commits)) == ("bad_sheet", commits)


@pytest.mark.parametrize(
    ("people", "fields", "code"),
    [
        (("Ana", "Ana", "Bia"), {}, "bad_sheet"),
        (("Ana", "Stranger", "Bia"), {}, "no_such_member"),
        (PEOPLE, {"game": "mentiroso"}, "not_in_this_game"),
        (PEOPLE, {"options": {"lives": 0}}, "bad_options"),
    ],
)
def test_other_mistakes_have_refusals_of_their_own(club, people, fields, code):
    with refused(code):
        enter(club, *people, **fields)


def test_the_clubs_house_rules_apply_unless_the_sheet_has_its_own(club):
    club.send_to_club("Ana", "configure_club", rules={"fodinha": {"lives": 2, "max_hand": 9}})
    enter(club, options={"max_hand": 3})
    options = club.send("Ana", "score_sheet")["sheet"]["options"]
    assert (options["lives"], options["max_hand"]) == (2, 3)


def test_no_command_makes_a_table_of_it(club):
    enter(club)
    before, codes = club.table, set()
    for uid, op in product(("Ana", "Bia", "Stranger"), {*OPS} - {"create", "leave", "forget"}):
        try:
            club.send(uid, op, **fields_for(op, before, Random(0)))
        except Refusal as refusal:
            codes.add(refusal.code)
        assert club.table == before, op
    assert "real_pack" in codes and "internal" not in codes


def test_it_is_in_its_players_data_and_their_names_go_with_their_accounts(club):
    club.send_to_club("uid-x", "join_club", name="Xisto")
    club.send_to_club("uid-y", "join_club", name="Yara")
    players = [{"name": "", "member": "uid-x"}, {"name": "", "member": "Bia"}, {"name": "Visitor"}]
    enter(club, by="uid-y", players=players)
    for uid in ("uid-x", "uid-y"):
        [table] = club.ask(uid, "my_data")["tables"]
        assert (table["sheet"]["rounds"], table["entered"]) == (THREE_ROUNDS, uid == "uid-y")
        while not club.ask(uid, "delete_account")["done"]:
            pass
    assert not paths_with(club.store, "Xisto", "Yara", "Visitor")
    assert {it.split("/")[0] for it in paths_with(club.store, "uid-x", "uid-y")} == {"deletions"}
    read = club.send("Bia", "score_sheet")
    assert (read["entered_by"], read["sheet"]["rounds"]) == ("?", THREE_ROUNDS)
    assert club.club.standings == {"Bia": STANDINGS["Bia"]}


@pytest.mark.parametrize("scorekeeper", ["Bia", "Duda"], ids=["played", "only kept the sheet"])
def test_it_is_in_its_scorekeepers_data_after_they_have_lost_their_browser(club, scorekeeper):
    enter(club, "Ana", "Bia", "zé", by=scorekeeper)
    club.send_to_club("new", "join_club", name="Again")
    club.send_to_club("Ana", "restore_member", member=scorekeeper, to="new")
    [table] = club.ask("new", "my_data")["tables"]
    assert (table["sheet"]["rounds"], table["entered"]) == (THREE_ROUNDS, True)
    assert "zé" in table["names"]


@pytest.mark.parametrize("kind", ["sqlite", "firestore"])
def test_it_survives_a_backup_and_moves_with_its_club(kind, new_site, backup_file):
    source, restored, imported = new_site(kind), new_site(kind), new_site(kind)
    old = source.players()
    old.now = datetime.now(UTC)
    answer, read = enter(old.create_club(*PEOPLE), id="sheet"), old.send("Ana", "score_sheet")
    source.json("backup", backup_file)
    restored.json("restore", backup_file)
    again = restored.players(1, like=old)
    assert enter(again, id="sheet") == answer and again.send("Ana", "score_sheet") == read
    links = imported.json("import-club", backup_file, old.link)["members"]
    new = imported.players(2, like=old)
    new.send_to_club("new", "claim_record", key=links[1]["link"].rpartition("-")[2])
    assert new.send("new", "score_sheet") == read
    assert new.ask("new", "history")["totals"] == old.ask("Bia", "history")["totals"]


def test_a_made_up_sheet_wins_nobody_a_say_in_who_is_the_admin(club):
    enter(club, played_at=(THURSDAY - timedelta(days=13)).isoformat())
    assert club.club.regulars == ()
    enter(club, by="Ana")
    assert len(club.club.regulars) == 3
