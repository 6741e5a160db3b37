import json
from dataclasses import replace
from random import Random

import pytest

from boteco.storage.store import Write
from boteco.tables.log import ENTRIES_PER_PAGE
from boteco.tables.model import RECEIPTS_PER_USER
from tests.support.games import final_view
from tests.support.tables import Bar, refused


def with_bots(bots, seed=0, **options):
    bar = Bar(Random(seed)).open("Ana", seats=bots + 1, options=options)
    for _ in range(bots):
        bar.send("Ana", "add_bot", level="steady")
    return bar


def outlived_by_bots():
    bar = with_bots(7, lives=3)
    while not bar.table["due_at"]:
        move = bar.sound_move()
        if move["type"] == "bid":
            move["tricks"] = bar.table["public"]["hand_size"]
        bar.send("Ana", "move", move=move)
    assert bar.table["public"]["lives"][0] == 0
    return bar


def test_bots_take_their_turns_in_the_same_commit():
    bar = with_bots(3)
    commits = len(bar.store.commits)
    bar.send("Ana", "move", move=bar.sound_move())
    assert (bar.on_turn, len(bar.store.commits)) == ("Ana", commits + 1)


def test_the_game_goes_on_to_its_end_after_the_last_human_is_out():
    table = outlived_by_bots().finish().table
    assert (table["public"]["phase"], table["due_at"]) == ("over", None)


def test_an_early_or_repeated_tick_does_nothing():
    bar = outlived_by_bots()
    version = bar.table["version"]
    bar.send("Ana", "tick")
    assert bar.table["version"] == version
    bar.wait(1)
    bar.send("Ana", "tick")
    bar.send("Ana", "tick")
    assert bar.table["version"] == version + 1


def test_a_move_writes_no_hand_that_it_did_not_change():
    bar = Bar().open("Ana", "Bia", "Caio", seats=3)
    while bar.table["public"]["phase"] != "play":
        bar.step()
    mover = bar.on_turn
    bar.step()
    written = {write.path.removeprefix(f"tables/{bar.code}") for write in bar.store.commits[-1]}
    assert written == {"", "/secret/state", f"/hands/{mover}"}


def test_a_long_game_keeps_its_secret_document_small_and_its_record_whole():
    bar = Bar().open("Ana", "Bia", seats=2, options={"lives": 10}).finish()
    record = bar.send("Ana", "record")
    assert len(record["moves"]) == bar.table["step"] > 2 * ENTRIES_PER_PAGE
    assert final_view(record) == bar.table["public"]
    secret = json.loads(bar.store.load(f"tables/{bar.code}/secret/state").data["json"])
    assert len(secret["match"]["log"]) < ENTRIES_PER_PAGE
    assert [len(own) for own in secret["receipts"].values()] == [RECEIPTS_PER_USER] * 2


def test_a_table_in_a_newer_format_is_refused_untouched():
    bar = Bar().open("Ana")
    bar.store.commit([Write(f"tables/{bar.code}/secret/state", {"format": 99})])
    commits = len(bar.store.commits)
    with refused("newer_format"):
        bar.send("Ana", "ready")
    assert len(bar.store.commits) == commits


def test_a_move_reads_nothing_if_the_same_instance_served_the_last():
    bar = Bar().open("Ana", "Bia", seats=2)
    loads = bar.loads
    bar.step()
    assert bar.loads == loads


def test_an_instance_with_an_old_copy_neither_refuses_a_move_nor_overwrites_one():
    bar = Bar().open("Ana", "Bia", seats=2)
    instances = [bar.service, replace(bar.service)]
    for number in range(12):
        bar.service = instances[number % 2]
        bar.step()
        bar.service = instances[number % 3 % 2]
        bar.wait(60)
        bar.send("Ana", "chat", text=f"{number}")
    assert bar.table["step"] == 12
    assert [message["text"] for message in bar.table["chat"]] == [f"{n}" for n in range(12)]


@pytest.mark.parametrize("game", ["fodinha", "mentiroso"])
def test_bot_by_bot_no_bot_moves_with_me_and_each_tick_moves_one(game):
    bar = Bar().open("Ana", game=game, seats=4, bot_by_bot=True)
    for _ in range(3):
        bar.send("Ana", "add_bot", level="steady")
    for step in range(40):
        assert bar.table["step"] == step
        assert bar.table["due_at"] in (None, bar.table["updated_at"])
        bar.step()
