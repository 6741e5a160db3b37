import math
from random import SystemRandom

import pytest

from boteco.core.codes import ALPHABET, LENGTH
from boteco.service import TableService
from tests.support.games import NAMES
from tests.support.tables import TableFixture, refused


def test_the_game_starts_when_enough_are_seated_and_all_are_ready():
    fixture = TableFixture().open("Ana")
    fixture.send("Ana", "ready")
    assert fixture.table["status"] == "lobby"
    fixture.send("Bia", "join", name="Bia")
    fixture.send("Ana", "ready", ready=False)
    fixture.send("Bia", "ready")
    assert fixture.table["status"] == "lobby"
    fixture.send("Ana", "ready")
    assert fixture.table["status"] == "playing"
    with refused("already_started"):
        fixture.send("Ana", "ready", ready=False)


def test_a_fixed_number_of_seats_starts_when_full():
    fixture = TableFixture().open("Ana", "Bia", seats=3)
    fixture.send("Ana", "ready")
    fixture.send("Bia", "ready")
    assert fixture.table["status"] == "lobby"
    fixture.send("Ana", "add_bot", level="random")
    assert fixture.table["status"] == "playing"


def test_new_house_rules_are_merged_and_ask_people_again():
    fixture = TableFixture().open("Ana", "Bia", options={"lives": 3})
    fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Bia", "ready")
    fixture.send("Ana", "set_options", options={"ties": "suit"})
    assert (fixture.table["options"]["lives"], fixture.table["options"]["ties"]) == (3, "suit")
    assert [seat["ready"] for seat in fixture.table["seats"]] == [False, False, True]


@pytest.mark.parametrize(
    ("op", "fields"),
    [("add_bot", {"level": "steady"}), ("set_options", {"options": {}}), ("remove", {"seat": 0})],
)
def test_only_the_host_arranges_the_table(op, fields):
    fixture = TableFixture().open("Ana", "Bia")
    with refused("not_host"):
        fixture.send("Bia", op, **fields)


def test_the_host_removes_others_only():
    fixture = TableFixture().open("Ana", "Bia", "Caio")
    fixture.send("Ana", "remove", seat=1)
    assert fixture.table["members"] == ["Ana", "Caio"]
    for seat in (0, 2, -1):
        with refused("bad_seat"):
            fixture.send("Ana", "remove", seat=seat)


def test_joining_again_keeps_the_seat_even_after_the_start():
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    assert fixture.send("Bia", "join", name="Bia") == {"seat": 1}
    assert len(fixture.table["seats"]) == 2


def test_a_ninth_player_finds_the_table_full_and_the_eight_have_a_colour_each():
    fixture = TableFixture().open(*NAMES)
    with refused("table_full"):
        fixture.send("Ivo", "join", name="Ivo")
    assert len({seat["color"] for seat in fixture.table["seats"]}) == 8


@pytest.mark.parametrize(
    "name",
    ["李明", "محمد", "Дима", "नेहा", "👩‍👩‍👧", "<b>{name}</b>", "'; DROP TABLE--", "../x", "0"],
)
def test_a_name_is_kept_as_typed(name):
    fixture = TableFixture().open("Ana")
    fixture.send("Bia", "join", name=f" {name} ")
    assert fixture.table["seats"][1]["name"] == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("\u200b\u3164", "name_empty"),
        ("A\nB", "bad_text"),
        ("\x1b[2J", "bad_text"),
        ("A\u202eB", "bad_text"),
        ("A\ud800", "bad_command"),
    ],
)
def test_a_name_must_show_as_one_line(name, code):
    with refused(code):
        TableFixture().open("Ana").send("Bia", "join", name=name)


def test_codes_are_too_long_to_guess_and_hard_to_misread():
    assert LENGTH * math.log2(len(ALPHABET)) >= 40
    assert not set(ALPHABET) & set("0O1IL2Z5S8B")


def test_real_tables_use_the_operating_systems_randomness():
    assert isinstance(TableService(store=None).rng, SystemRandom)
