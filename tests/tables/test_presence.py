"""Clocks, absence, spectators, chat, rematch, limits and the sweep."""

import json
import logging
from datetime import timedelta
from random import Random

import pytest

from boteco.games.registry import GAMES
from boteco.jobs import ABANDONED_AFTER, sweep
from boteco.tables.membership import MAX_SPECTATORS
from boteco.tables.repository import MAX_OPEN_TABLES
from tests.support.games import final_view
from tests.support.tables import RecordedRandom, TableFixture, context_at, refused


def started(*people, **fields):
    """Ana is the host, and is on turn."""
    return TableFixture(RecordedRandom({"shuffles": []})).open(*people, seats=len(people), **fields)


def away(fixture):
    return [seat["name"] for seat in fixture.table["seats"] if seat["away"]]


def paths(fixture):
    return {
        w.path for commit in fixture.store.commits for w in commit if fixture.store.load(w.path)
    }


def test_when_the_clock_runs_out_a_bot_moves_and_the_second_time_it_stays():
    fixture = started("Ana", "Bia", turn_seconds=30)
    assert fixture.table["due_at"] == fixture.table["turn_ends_at"]
    fixture.wait(29)
    fixture.send("Bia", "chat", text="hurry")
    fixture.send("Bia", "tick")
    assert fixture.table["step"] == 0
    fixture.wait(1)
    fixture.send("Bia", "tick")
    assert (fixture.table["step"], away(fixture)) == (1, [])
    fixture.send("Bia", "move", move=fixture.bot_move())
    fixture.wait(30)
    fixture.send("Bia", "tick")
    assert (away(fixture), fixture.table["host"], fixture.on_turn) == (["Ana"], "Bia", "Bia")
    fixture.send("Ana", "resume")
    assert [each["kind"] for each in fixture.table["chat"]] == [
        "said",
        "away",
        "host",
        "back",
        "host",
    ]
    assert fixture.table["host"] == "Ana"


def test_a_move_in_time_resets_the_count_of_timeouts():
    fixture = started("Ana", "Bia", turn_seconds=30)
    for is_late in (True, False, True):
        while fixture.on_turn != "Ana":
            fixture.send("Bia", "move", move=fixture.bot_move())
        fixture.wait(40 * is_late)
        fixture.send("Ana", "tick") if is_late else fixture.send(
            "Ana", "move", move=fixture.bot_move()
        )
    assert away(fixture) == []


def test_any_player_may_hand_a_silent_seat_to_a_bot_after_a_minute():
    fixture = started("Ana", "Bia")
    fixture.wait(59)
    with refused("too_soon"):
        fixture.send("Bia", "hand_to_bot", seat=0)
    fixture.wait(1)
    with refused("not_awaited"):
        fixture.send("Ana", "hand_to_bot", seat=1)
    fixture.send("Bia", "hand_to_bot", seat=0)
    assert (fixture.on_turn, fixture.table["host"]) == ("Bia", "Bia")


def test_a_silent_host_cannot_hold_up_a_lobby():
    fixture = TableFixture().open("Ana", "Bia")
    fixture.send("Bia", "ready")
    fixture.wait(60)
    fixture.send("Bia", "hand_to_bot", seat=0)
    assert (fixture.table["status"], fixture.table["host"]) == ("playing", "Bia")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_reaches_its_end_when_everyone_has_left(game):
    fixture = TableFixture(Random(3)).open(
        "Ana", "Bia", "Caio", game=game, seats=3, turn_seconds=30
    )
    for person in ("Ana", "Bia", "Caio"):
        fixture.send(person, "leave")
    assert final_view(fixture.finish().send("Ana", "record")) == fixture.table["public"]


def test_leaving_a_lobby_frees_the_seat_and_passes_the_host_on():
    fixture = TableFixture().open("Ana", "Bia")
    for _ in range(2):
        fixture.send("Ana", "leave", id="once")
    assert (fixture.table["members"], fixture.table["host"]) == (["Bia"], "Bia")


def test_a_given_seat_changes_hands_at_the_next_deal_and_shows_nothing_before():
    fixture = started("Ana", "Bia", "Caio")
    fixture.step()
    fixture.send("Caio", "leave")
    fixture.send("Caio2", "spectate", name="Caio again")
    with refused("bad_seat"):
        fixture.send("Ana", "give_seat", seat=1, to="Caio2")
    with refused("not_host"):
        fixture.send("Bia", "give_seat", seat=2, to="Caio2")
    fixture.send("Ana", "give_seat", seat=2, to="Caio2")
    while fixture.table["public"]["phase"] != "deal":
        assert f"tables/{fixture.code}/hands/Caio2" not in paths(fixture)
        fixture.step()
    assert fixture.table["members"] == ["Ana", "Bia", "Caio2"]
    assert (fixture.hand("Caio2")["cards"], fixture.hand("Caio2")["earlier"]) == ([], [])
    assert f"tables/{fixture.code}/hands/Caio" not in paths(fixture)
    assert [each["kind"] for each in fixture.table["chat"]] == ["away", "promised", "seated"]


def test_a_spectator_reads_the_log_and_chats_but_never_moves_or_gets_the_record():
    fixture = started("Ana", "Bia")
    fixture.send("Eva", "spectate", name="Eva")
    fixture.step()
    fixture.send("Eva", "chat", text=" <b>hi</b>\n🍺 ")
    assert fixture.table["chat"][-1]["text"] == "<b>hi</b> 🍺"
    assert [event["type"] for event in fixture.send("Eva", "events")["events"]] == ["dealt"]
    with refused("not_a_member"):
        fixture.send("Eva", "move", move=fixture.bot_move())
    with refused("not_a_member"):
        fixture.finish().send("Eva", "record")


def test_each_limit_has_its_refusal():
    fixture = TableFixture().open("Ana")
    for number in range(MAX_SPECTATORS):
        fixture.send(f"watcher {number}", "spectate", name="Eva")
    with refused("too_many_spectators"):
        fixture.send("one more", "spectate", name="Eva")
    with refused("bad_message"):
        fixture.send("Ana", "chat", text="a" * 201)
    for _ in range(5):
        fixture.send("Ana", "chat", text="a")
    with refused("too_fast"):
        fixture.send("Ana", "chat", text="a")
    fixture.wait(10)
    fixture.send("Ana", "chat", text="a")
    for _ in range(MAX_OPEN_TABLES - 1):
        fixture.open("Ana")
    with refused("too_many_tables"):
        fixture.open("Ana")
    fixture.send("Ana", "leave")
    fixture.open("Ana")


def test_a_rematch_has_the_same_people_and_takes_latecomers_and_another_game():
    fixture = started("Ana", "Bia", options={"lives": 1})
    with refused("not_finished"):
        fixture.send("Ana", "rematch")
    fixture.code = fixture.finish().send("Bia", "rematch")["table"]
    assert (fixture.table["members"], fixture.table["options"]["lives"]) == (["Ana", "Bia"], 1)
    fixture.send("Caio", "join", name="Caio")
    fixture.send("Ana", "configure", game="mentiroso")
    for person in ("Ana", "Bia", "Caio"):
        fixture.send(person, "ready")
    assert fixture.table["public"]["hand_sizes"] == [18, 17, 17]


def test_only_an_open_lobby_that_its_host_listed_is_listed():
    fixture = TableFixture().open("Ana", seats=2, title="Friday")
    assert fixture.store.latest("listings", 9) == []
    fixture.send("Ana", "configure", listed=True)
    [listing] = fixture.store.latest("listings", 9)
    assert set(listing) == {"format", "code", "game", "title", "free_seats", "updated_at"}
    fixture.send("Bia", "join", name="Bia")
    assert fixture.store.latest("listings", 9) == []


def test_the_sweep_deletes_abandoned_tables_whole_and_keeps_finished_games():
    fixture = TableFixture().open("Ana", "Bia", seats=2, options={"lives": 1}).finish()
    sweep(context_at(fixture.store, fixture.now + timedelta(days=2)))
    kept = paths(fixture)
    fixture.open(
        "Ana", listed=True, game="roti", options={"deck": {"cards": [{"content": "a" * 999}] * 2}}
    )
    fixture.open("Ana", "Bia", seats=2, options={"lives": 10})
    for _ in range(80):
        fixture.step()
    assert sweep(context_at(fixture.store, fixture.now + ABANDONED_AFTER)) == 0
    assert (
        sweep(context_at(fixture.store, fixture.now + ABANDONED_AFTER + timedelta(seconds=1))) == 2
    )
    assert paths(fixture) == kept


def test_logs_are_json_and_hold_no_card_or_code(caplog):
    with caplog.at_level(logging.INFO, "boteco.service"):
        started("Ana", "Bia", options={"lives": 1}).finish()
    entries = [json.loads(record.message) for record in caplog.records]
    assert {tuple(entry) for entry in entries} == {
        ("severity", "message", "op", "uid", "outcome", "milliseconds")
    }
    assert {entry["op"] for entry in entries} == {"create", "join", "move"}
