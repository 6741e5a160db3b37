"""Shared screens: they watch, and nothing else."""

import json
import re
from random import Random

import pytest

from boteco.core.errors import Refusal
from boteco.jobs import sweep
from boteco.tables.screens import MAX_SCREENS
from tests.support.clubs import ClubFixture
from tests.support.table_machine import OPS, fields_for
from tests.support.tables import TableFixture, context_at, refused


@pytest.fixture
def game():
    fixture = TableFixture().open("Ana", "Bia", seats=2, options={"lives": 1})
    fixture.send("TV", "attach_screen", has_sound=True)
    return fixture


def rematch(fixture):
    fixture.code = fixture.finish().send("Ana", "rematch")["table"]


def play_rematch(fixture):
    for uid in ("Ana", "Bia"):
        fixture.send(uid, "ready")


def test_a_screen_is_in_no_list_count_or_history(game):
    table = game.finish().table
    assert table["screens"] == {"TV": {"has_sound": True, "arriving": False}}
    assert (table["members"], table["spectators"], table["chat"]) == (["Ana", "Bia"], [], [])
    assert game.store.latest("tables", 10, "TV") == []
    assert game.ask("TV", "history")["games"] == []
    assert game.store.load(f"tables/{game.code}/hands/TV") is None


def test_a_screen_can_send_nothing_that_a_stranger_cannot_but_tick_and_report(game):
    def outcome(uid, op):
        try:
            game.clone().send(uid, op, **fields_for(op, game.table, Random(0)))
        except Refusal as refusal:
            return refusal.code

    assert [op for op in OPS if outcome("TV", op) != outcome("Stranger", op)] == ["report", "tick"]


def test_a_screens_tick_lets_the_clock_run_out():
    fixture = TableFixture().open("Ana", "Bia", seats=2, turn_seconds=20)
    fixture.send("TV", "attach_screen")
    fixture.wait(30)
    fixture.send("TV", "tick")
    assert fixture.table["step"] == 1


def test_a_screen_keeps_no_table_alive_and_brings_nobody_back():
    fixture = TableFixture().open("Ana", "Bia", "Caio")
    fixture.send("Ana", "ready")
    fixture.wait(61)
    fixture.send("Ana", "hand_to_bot", seat=1)
    fixture.wait(15 * 24 * 3600)
    for uid in ("TV", "Bia"):
        fixture.send(uid, "attach_screen")
    assert fixture.seat("Bia")["away"]
    assert sweep(context_at(fixture.store, fixture.now)) == 1


def test_there_are_only_so_many_and_saying_the_same_again_stores_nothing(game):
    for number in range(MAX_SCREENS - 1):
        game.send(f"TV {number}", "attach_screen")
    commits = len(game.store.commits)
    with refused("too_many_screens"):
        game.send("One more", "attach_screen")
    game.send("TV", "attach_screen", has_sound=True)
    assert len(game.store.commits) == commits


def test_a_screen_that_keeps_changing_meets_its_own_limit_and_can_still_leave(game):
    with refused("too_fast"):
        for number in range(200):
            game.send("TV", "attach_screen", has_sound=bool(number % 2))
    game.send("TV", "detach_screen")
    game.send("Ana", "chat", text="Hello")
    assert game.table["screens"] == {}


def test_it_is_carried_to_a_rematch_but_no_further_if_it_never_came(game):
    first = game.code
    game.send("Off", "attach_screen", has_sound=True)
    rematch(game)
    assert game.table["screens"]["Off"] == {"has_sound": False, "arriving": True}
    assert game.send("TV", "attach_screen", table=first) == {"table": game.code}
    play_rematch(game)
    rematch(game)
    assert list(game.table["screens"]) == ["TV"]
    assert game.send("TV", "attach_screen", table=first) == {"table": game.code}


def test_a_detached_screen_stays_off_until_someone_at_it_chooses(game):
    with refused("not_host"):
        game.send("Bia", "detach_screen", screen="TV")
    game.send("Ana", "detach_screen", screen="TV")
    for _ in range(2):
        with refused("screen_detached"):
            game.send("TV", "attach_screen")
        assert game.table["screens"] == {}
        if game.table["status"] == "playing":
            rematch(game)
    game.send("TV", "attach_screen", again=True)
    assert "TV" in game.table["screens"]


def test_detaching_at_the_result_reaches_the_rematch(game):
    first = game.code
    rematch(game)
    game.send("Ana", "detach_screen", table=first, screen="TV")
    assert game.table["screens"] == {}


def test_a_screen_that_left_by_itself_may_come_back(game):
    game.send("TV", "detach_screen")
    assert game.table["screens"] == {}
    game.send("TV", "attach_screen")
    assert "TV" in game.table["screens"]


def test_someone_who_is_banned_cannot_watch_through_a_screen(game):
    first = game.code
    game.send("Eva", "spectate", name="Eva")
    game.send("Eva", "attach_screen")
    with refused("protected"):
        game.send("Ana", "detach_screen", screen="Eva", ban=True)
    game.send("Ana", "remove", name="Eva", ban=True)
    game.send("Ana", "detach_screen", screen="TV", ban=True)
    assert game.table["screens"] == {}
    rematch(game)
    for uid in ("Eva", "TV"):
        for code in (first, game.code):
            with refused("banned"):
                game.send(uid, "attach_screen", table=code, again=True)


def test_a_screen_is_in_its_users_data_and_goes_with_their_account(game):
    game.send("Old TV", "attach_screen")
    game.send("Ana", "detach_screen", screen="Old TV")
    for uid, state in (("TV", "attached"), ("Old TV", "detached")):
        assert [each["screen"] for each in game.ask(uid, "my_data")["tables"]] == [state]
        assert game.ask(uid, "delete_account") == {"done": True}
    for path in (f"tables/{game.code}", f"tables/{game.code}/secret/state"):
        assert not re.search(r"\bTV\b", json.dumps(game.store.load(path).data))
    with refused("account_deleted"):
        game.send("TV", "attach_screen")


@pytest.fixture
def club():
    return ClubFixture().create_club("Ana", "Bia", "Caio")


def test_a_clubs_link_shows_its_table_and_tonight_for_a_few_reads_and_no_membership(club):
    club.play("Bia", "Caio")
    club.sit("Bia", "Caio")
    loads, commits = club.loads, len(club.store.commits)
    seen = club.send_to_club("TV", "watch_club")
    assert (club.loads - loads, len(club.store.commits)) == (3, commits)
    assert (seen["title"], seen["link"], seen["table"]) == ("Thursday", club.link, club.code)
    assert sorted(each["name"] for each in seen["tonight"]) == ["Bia", "Caio"]
    club.wait(24 * 3600)
    seen = club.send_to_club("TV", "watch_club")
    assert (seen["table"], seen["tonight"]) == (None, [])
    club.send_to_club("Ana", "replace_link")
    with refused("club_not_found"):
        club.send_to_club("TV", "watch_club")


def test_a_game_between_people_or_with_the_screen_comes_before_a_newer_lobby(club):
    alone = club.sit("Bia", bots=1).code
    lobby = club.open("Ana", club=club.link, seats=2).code
    assert club.send_to_club("TV", "watch_club")["table"] == lobby
    club.send("Caio", "join", name="Caio")
    club.open("Bia", club=club.link)
    assert club.send_to_club("TV", "watch_club")["table"] == lobby
    club.send("TV", "attach_screen", table=alone)
    assert club.send_to_club("TV", "watch_club")["table"] == alone
    club.wait(601)
    assert club.send_to_club("TV", "watch_club")["table"] == club.code


def test_a_clubs_admin_detaches_from_afar_and_a_removed_member_cannot_watch(club):
    club.sit("Bia", bots=1)
    for uid in ("TV", "Caio"):
        club.send(uid, "attach_screen")
    club.send("Ana", "detach_screen", screen="TV")
    club.send_to_club("Ana", "remove_member", member="Caio")
    assert club.table["screens"] == {}
    with refused("removed_from_club"):
        club.send("Caio", "attach_screen", again=True)
    with refused("removed_from_club"):
        club.send_to_club("Caio", "watch_club")
