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
from tests.support.tables import Bar, Stacked, context_at, refused


def started(*people, **fields):
    """Ana is the host, and is on turn."""
    return Bar(Stacked({"shuffles": []})).open(*people, seats=len(people), **fields)


def away(bar):
    return [seat["name"] for seat in bar.table["seats"] if seat["away"]]


def paths(bar):
    return {w.path for commit in bar.store.commits for w in commit if bar.store.load(w.path)}


def test_when_the_clock_runs_out_a_bot_moves_and_the_second_time_it_stays():
    bar = started("Ana", "Bia", turn_seconds=30)
    assert bar.table["due_at"] == bar.table["turn_ends_at"]
    bar.wait(29)
    bar.send("Bia", "chat", text="hurry")
    bar.send("Bia", "tick")
    assert bar.table["step"] == 0
    bar.wait(1)
    bar.send("Bia", "tick")
    assert (bar.table["step"], away(bar)) == (1, [])
    bar.send("Bia", "move", move=bar.sound_move())
    bar.wait(30)
    bar.send("Bia", "tick")
    assert (away(bar), bar.table["host"], bar.on_turn) == (["Ana"], "Bia", "Bia")
    bar.send("Ana", "resume")
    assert [each["kind"] for each in bar.table["chat"]] == ["said", "away", "host", "back", "host"]
    assert bar.table["host"] == "Ana"


def test_a_move_in_time_wipes_the_slate():
    bar = started("Ana", "Bia", turn_seconds=30)
    for is_late in (True, False, True):
        while bar.on_turn != "Ana":
            bar.send("Bia", "move", move=bar.sound_move())
        bar.wait(40 * is_late)
        bar.send("Ana", "tick") if is_late else bar.send("Ana", "move", move=bar.sound_move())
    assert away(bar) == []


def test_any_player_may_hand_a_silent_seat_to_a_bot_after_a_minute():
    bar = started("Ana", "Bia")
    bar.wait(59)
    with refused("too_soon"):
        bar.send("Bia", "hand_to_bot", seat=0)
    bar.wait(1)
    with refused("not_awaited"):
        bar.send("Ana", "hand_to_bot", seat=1)
    bar.send("Bia", "hand_to_bot", seat=0)
    assert (bar.on_turn, bar.table["host"]) == ("Bia", "Bia")


def test_a_silent_host_cannot_hold_up_a_lobby():
    bar = Bar().open("Ana", "Bia")
    bar.send("Bia", "ready")
    bar.wait(60)
    bar.send("Bia", "hand_to_bot", seat=0)
    assert (bar.table["status"], bar.table["host"]) == ("playing", "Bia")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_reaches_its_end_when_everyone_has_left(game):
    bar = Bar(Random(3)).open("Ana", "Bia", "Caio", game=game, seats=3, turn_seconds=30)
    for person in ("Ana", "Bia", "Caio"):
        bar.send(person, "leave")
    assert final_view(bar.finish().send("Ana", "record")) == bar.table["public"]


def test_leaving_a_lobby_frees_the_seat_and_passes_the_host_on():
    bar = Bar().open("Ana", "Bia")
    for _ in range(2):
        bar.send("Ana", "leave", id="once")
    assert (bar.table["members"], bar.table["host"]) == (["Bia"], "Bia")


def test_a_given_seat_changes_hands_at_the_next_deal_and_shows_nothing_before():
    bar = started("Ana", "Bia", "Caio")
    bar.step()
    bar.send("Caio", "leave")
    bar.send("Caio2", "spectate", name="Caio again")
    with refused("bad_seat"):
        bar.send("Ana", "give_seat", seat=1, to="Caio2")
    with refused("not_host"):
        bar.send("Bia", "give_seat", seat=2, to="Caio2")
    bar.send("Ana", "give_seat", seat=2, to="Caio2")
    while bar.table["public"]["phase"] != "deal":
        assert f"tables/{bar.code}/hands/Caio2" not in paths(bar)
        bar.step()
    assert bar.table["members"] == ["Ana", "Bia", "Caio2"]
    assert (bar.hand("Caio2")["cards"], bar.hand("Caio2")["earlier"]) == ([], [])
    assert f"tables/{bar.code}/hands/Caio" not in paths(bar)
    assert [each["kind"] for each in bar.table["chat"]] == ["away", "promised", "seated"]


def test_a_spectator_reads_the_log_and_chats_but_never_moves_or_gets_the_record():
    bar = started("Ana", "Bia")
    bar.send("Eva", "spectate", name="Eva")
    bar.step()
    bar.send("Eva", "chat", text=" <b>hi</b>\n🍺 ")
    assert bar.table["chat"][-1]["text"] == "<b>hi</b> 🍺"
    assert [event["type"] for event in bar.send("Eva", "events")["events"]] == ["dealt"]
    with refused("not_a_member"):
        bar.send("Eva", "move", move=bar.sound_move())
    with refused("not_a_member"):
        bar.finish().send("Eva", "record")


def test_each_limit_has_its_refusal():
    bar = Bar().open("Ana")
    for number in range(MAX_SPECTATORS):
        bar.send(f"watcher {number}", "spectate", name="Eva")
    with refused("too_many_spectators"):
        bar.send("one more", "spectate", name="Eva")
    with refused("bad_message"):
        bar.send("Ana", "chat", text="a" * 201)
    for _ in range(5):
        bar.send("Ana", "chat", text="a")
    with refused("too_fast"):
        bar.send("Ana", "chat", text="a")
    bar.wait(10)
    bar.send("Ana", "chat", text="a")
    for _ in range(MAX_OPEN_TABLES - 1):
        bar.open("Ana")
    with refused("too_many_tables"):
        bar.open("Ana")
    bar.send("Ana", "leave")
    bar.open("Ana")


def test_a_rematch_has_the_same_people_and_takes_latecomers_and_another_game():
    bar = started("Ana", "Bia", options={"lives": 1})
    with refused("not_finished"):
        bar.send("Ana", "rematch")
    bar.code = bar.finish().send("Bia", "rematch")["table"]
    assert (bar.table["members"], bar.table["options"]["lives"]) == (["Ana", "Bia"], 1)
    bar.send("Caio", "join", name="Caio")
    bar.send("Ana", "configure", game="mentiroso")
    for person in ("Ana", "Bia", "Caio"):
        bar.send(person, "ready")
    assert bar.table["public"]["hand_sizes"] == [18, 17, 17]


def test_only_an_open_lobby_that_its_host_listed_is_listed():
    bar = Bar().open("Ana", seats=2, title="Friday")
    assert bar.store.latest("listings", 9) == []
    bar.send("Ana", "configure", listed=True)
    [listing] = bar.store.latest("listings", 9)
    assert set(listing) == {"format", "code", "game", "title", "free_seats", "updated_at"}
    bar.send("Bia", "join", name="Bia")
    assert bar.store.latest("listings", 9) == []


def test_the_sweep_deletes_abandoned_tables_whole_and_keeps_finished_games():
    bar = Bar().open("Ana", "Bia", seats=2, options={"lives": 1}).finish()
    sweep(context_at(bar.store, bar.now))
    kept = paths(bar)
    bar.open(
        "Ana", listed=True, game="roti", options={"deck": {"cards": [{"content": "a" * 999}] * 2}}
    )
    bar.open("Ana", "Bia", seats=2, options={"lives": 10})
    for _ in range(80):
        bar.step()
    assert sweep(context_at(bar.store, bar.now + ABANDONED_AFTER)) == 0
    assert sweep(context_at(bar.store, bar.now + ABANDONED_AFTER + timedelta(seconds=1))) == 2
    assert paths(bar) == kept


def test_logs_are_json_and_hold_no_card_or_code(caplog):
    with caplog.at_level(logging.INFO, "boteco.service"):
        started("Ana", "Bia", options={"lives": 1}).finish()
    entries = [json.loads(record.message) for record in caplog.records]
    assert {tuple(entry) for entry in entries} == {
        ("severity", "message", "op", "uid", "outcome", "milliseconds")
    }
    assert {entry["op"] for entry in entries} == {"create", "join", "move"}
