import json
from dataclasses import replace
from random import Random

import pytest

from boteco.storage.store import Write
from boteco.tables.log import ENTRIES_PER_PAGE
from boteco.tables.model import RECEIPTS_PER_USER
from tests.support.games import final_view
from tests.support.tables import TableFixture, refused


def with_bots(bots, seed=0, **options):
    fixture = TableFixture(Random(seed)).open("Ana", seats=bots + 1, options=options)
    for _ in range(bots):
        fixture.send("Ana", "add_bot", level="steady")
    return fixture


def outlived_by_bots():
    fixture = with_bots(7, lives=3)
    while not fixture.table["due_at"]:
        move = fixture.bot_move()
        if move["type"] == "bid":
            move["tricks"] = fixture.table["public"]["hand_size"]
        fixture.send("Ana", "move", move=move)
    assert fixture.table["public"]["lives"][0] == 0
    return fixture


def test_bots_take_their_turns_in_the_same_commit():
    fixture = with_bots(3)
    commits = len(fixture.store.commits)
    fixture.send("Ana", "move", move=fixture.bot_move())
    assert (fixture.on_turn, len(fixture.store.commits)) == ("Ana", commits + 1)


def test_the_game_goes_on_to_its_end_after_the_last_human_is_out():
    table = outlived_by_bots().finish().table
    assert (table["public"]["phase"], table["due_at"]) == ("over", None)


def test_an_early_or_repeated_tick_does_nothing():
    fixture = outlived_by_bots()
    version = fixture.table["version"]
    fixture.send("Ana", "tick")
    assert fixture.table["version"] == version
    fixture.wait(1)
    fixture.send("Ana", "tick")
    fixture.send("Ana", "tick")
    assert fixture.table["version"] == version + 1


def test_a_move_writes_no_hand_that_it_did_not_change():
    fixture = TableFixture().open("Ana", "Bia", "Caio", seats=3)
    while fixture.table["public"]["phase"] != "play":
        fixture.step()
    mover = fixture.on_turn
    fixture.step()
    written = {
        write.path.removeprefix(f"tables/{fixture.code}") for write in fixture.store.commits[-1]
    }
    assert written == {"", "/secret/state", f"/hands/{mover}"}


def test_a_long_game_keeps_its_secret_document_small_and_its_record_whole():
    fixture = TableFixture().open("Ana", "Bia", seats=2, options={"lives": 10}).finish()
    record = fixture.send("Ana", "record")
    assert len(record["moves"]) == fixture.table["step"] > 2 * ENTRIES_PER_PAGE
    assert final_view(record) == fixture.table["public"]
    secret = json.loads(fixture.store.load(f"tables/{fixture.code}/secret/state").data["json"])
    assert len(secret["match"]["log"]) < ENTRIES_PER_PAGE
    assert [len(own) for own in secret["receipts"].values()] == [RECEIPTS_PER_USER] * 2


def test_a_table_in_a_newer_format_is_refused_untouched():
    fixture = TableFixture().open("Ana")
    fixture.store.commit([Write(f"tables/{fixture.code}/secret/state", {"format": 99})])
    commits = len(fixture.store.commits)
    with refused("newer_format"):
        fixture.send("Ana", "ready")
    assert len(fixture.store.commits) == commits


def test_a_move_reads_nothing_if_the_same_instance_served_the_last():
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    loads = fixture.loads
    fixture.step()
    assert fixture.loads == loads


def test_an_instance_with_an_old_copy_neither_refuses_a_move_nor_overwrites_one():
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    instances = [fixture.service, replace(fixture.service)]
    for number in range(12):
        fixture.service = instances[number % 2]
        fixture.step()
        fixture.service = instances[number % 3 % 2]
        fixture.wait(60)
        fixture.send("Ana", "chat", text=f"{number}")
    assert fixture.table["step"] == 12
    assert [message["text"] for message in fixture.table["chat"]] == [f"{n}" for n in range(12)]


@pytest.mark.parametrize("game", ["fodinha", "mentiroso"])
def test_bot_by_bot_no_bot_moves_with_me_and_each_tick_moves_one(game):
    fixture = TableFixture().open("Ana", game=game, seats=4, bot_by_bot=True)
    for _ in range(3):
        fixture.send("Ana", "add_bot", level="steady")
    for step in range(40):
        assert fixture.table["step"] == step
        assert fixture.table["due_at"] in (None, fixture.table["updated_at"])
        fixture.step()
