"""Commands reach whom they meant, once; and seats can be told apart."""

from datetime import timedelta
from itertools import combinations

import pytest

from boteco.core.text import PALETTE
from boteco.jobs import tidy
from boteco.tables.model import MAX_USERS_WITH_RECEIPTS
from boteco.tables.seats import MIN_COLOR_DISTANCE, color_distance
from tests.support.tables import TableFixture, context_at, refused


def test_remove_finds_its_name_wherever_seats_have_moved():
    fixture = TableFixture().open("Ana", "Bia", "Caio", "Duda")
    fixture.send("Bia", "leave")
    with refused("no_such_name"):
        fixture.send("Ana", "remove", seat=1, name="Bia")
    fixture.send("Ana", "remove", seat=3, name="Duda")
    with refused("no_such_name"):
        fixture.send("Ana", "remove", seat=1, name="Duda")
    with refused("bad_seat"):
        fixture.send("Ana", "remove")
    assert fixture.names == ["Ana", "Caio"]


def test_hand_to_bot_finds_its_name_wherever_seats_have_moved():
    fixture = TableFixture().open("Ana", "Bia", "Caio", "Duda")
    fixture.send("Bia", "leave")
    fixture.wait(61)
    fixture.send("Ana", "hand_to_bot", seat=2, name="Caio")
    assert [seat["away"] for seat in fixture.table["seats"]] == [False, True, False]


def test_a_late_wave_leaves_the_next_window_open_and_someone_who_goes_is_not_waited_for():
    fixture = TableFixture().open("Ana", "Bia", "Caio", game="onze", seats=3)
    while not (window := fixture.table["window"]):
        fixture.step()
    one, other = (fixture.names[seat] for seat in window["waiting"])
    fixture.send(one, "wave", step=window["step"] - 1)
    assert fixture.table["window"] == window
    fixture.send(one, "wave", step=window["step"])
    fixture.send(other, "leave")
    assert fixture.table["window"] is None


@pytest.mark.parametrize("op", ["join", "spectate"])
def test_a_resend_does_not_bring_back_someone_who_was_removed(op):
    fixture = TableFixture().open("Ana")
    first = fixture.send("Bia", op, name="Bia", id="once")
    fixture.send("Ana", "remove", name="Bia")
    assert fixture.send("Bia", op, name="Bia", id="once") == first
    assert fixture.table["members"] == ["Ana"]


def test_a_late_copy_of_a_leave_does_not_undo_a_join():
    fixture = TableFixture().open("Ana", "Bia")
    for command_id in ("first", "second"):
        fixture.send("Bia", "leave", id=command_id)
    fixture.send("Bia", "join", name="Bia")
    for command_id in ("first", "second"):
        fixture.send("Bia", "leave", id=command_id)
    assert fixture.names == ["Ana", "Bia"]


def test_a_crowd_passing_through_neither_grows_the_table_nor_pushes_out_a_members_receipts():
    fixture = TableFixture().open("Ana")
    fixture.send("Ana", "add_bot", level="steady", id="once")
    sizes = []
    for number in range(MAX_USERS_WITH_RECEIPTS + 20):
        fixture.send(f"{number:03}", "leave")
        sizes.append(len(fixture.store.commits[-1][-1].data["json"]))
    fixture.send("Ana", "add_bot", level="steady", id="once")
    assert (len(fixture.names), sizes[-1]) == (2, sizes[-10])


def test_the_chat_limit_outlasts_the_messages_that_are_kept():
    people = [f"P{number}" for number in range(8)]
    fixture = TableFixture().open(*people)
    for person in people:
        for _ in range(5):
            fixture.send(person, "chat", text="Hello")
    assert all(message["uid"] != "P0" for message in fixture.table["chat"])
    with refused("too_fast"):
        fixture.send("P0", "chat", text="Again")


@pytest.mark.parametrize("arrives_by", ["join", "spectate"])
def test_a_ban_keeps_someone_out_of_the_table_and_its_rematch(arrives_by):
    fixture = TableFixture().open("Ana", "Caio", options={"lives": 1})
    fixture.send("Bia", arrives_by, name="Bia")
    with refused("not_host"):
        fixture.send("Caio", "remove", name="Bia", ban=True)
    fixture.send("Ana", "remove", name="Bia", ban=True)
    for person in ("Ana", "Caio"):
        fixture.send(person, "ready")
    first, second = fixture.code, fixture.finish().send("Ana", "rematch")["table"]
    for fixture.code in (first, second):
        for op in ("join", "spectate"):
            with refused("banned"):
                fixture.send("Bia", op, name="Bia")


def test_a_bot_finishes_the_game_for_a_player_who_is_banned_from_it():
    fixture = TableFixture().open("Ana", "Bia", seats=2, options={"lives": 1})
    with refused("already_started"):
        fixture.send("Ana", "remove", name="Bia")
    fixture.send("Ana", "remove", name="Bia", ban=True)
    assert (fixture.table["members"], fixture.seat("Bia")["away"]) == (["Ana"], True)
    for op in ("resume", "events", "record", "rematch"):
        with refused("banned"):
            fixture.send("Bia", op)
    assert fixture.finish().store.load(f"tables/{fixture.code}/hands/Bia") is None


def test_the_host_orders_or_shuffles_the_seats():
    fixture = TableFixture().open("Ana", "Bia", "Caio", "Duda")
    fixture.send("Ana", "reorder", names=["Duda", "Ana", "Caio", "Bia"])
    assert [seat["uid"] for seat in fixture.table["seats"]] == ["Duda", "Ana", "Caio", "Bia"]
    with refused("seats_changed"):
        fixture.send("Ana", "reorder", names=["Ana", "Caio", "Bia"])
    with refused("not_host"):
        fixture.send("Bia", "reorder")
    orders = {tuple(fixture.send("Ana", "reorder") or fixture.names) for _ in range(10)}
    assert len(orders) > 4 and {frozenset(order) for order in orders} == {frozenset(fixture.names)}


def test_a_forgotten_table_leaves_my_list_until_i_come_back():
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    fixture.send("Bia", "forget")
    assert (fixture.store.latest("tables", 9, "Bia"), fixture.seat("Bia")["away"]) == ([], True)
    assert fixture.send("Bia", "join", name="Bia") == {"seat": 1}
    assert fixture.store.latest("tables", 9, "Bia", ["lobby", "playing"]) == [fixture.table]


@pytest.mark.parametrize(
    "typed", ["Ana", "ANA", "Ａna", "A\u200bna", "A na", "Ana\ufe00", "Ana\U000e0100", "Аna", "ΑΝΑ"]
)
def test_a_name_that_reads_the_same_is_numbered_and_a_taken_colour_is_swapped(typed):
    fixture = TableFixture()
    fixture.code = fixture.send("u1", "create", game="fodinha", name="Ana", color="green")["table"]
    fixture.send("u2", "join", name=typed, color="#7ed688")
    fixture.send("u1", "add_bot", level="steady")
    fixture.send("u3", "join", name="Zeca", color="green")
    fixture.send("u4", "spectate", name="Ana")
    assert fixture.names == ["Ana", f"{typed} 2", "Zeca", "Zeca 2"]
    assert [seat["color"] for seat in fixture.table["seats"]] == [
        "green",
        "blue",
        "orange",
        "purple",
    ]
    assert fixture.table["spectators"][0]["name"] == "Ana 3"


def test_twenty_guests_of_one_long_name_can_be_told_apart():
    fixture = TableFixture().open("Ana", game="roti")
    for _ in range(19):
        fixture.send("Ana", "add_guest", name="B" * 32)
    assert len(set(fixture.names)) == len({seat["color"] for seat in fixture.table["seats"]}) == 20
    assert max(map(len, fixture.names)) == 32
    assert min(color_distance(*pair) for pair in combinations(PALETTE, 2)) >= 2 * MIN_COLOR_DISTANCE


@pytest.fixture
def finished():
    fixture = TableFixture().open("Ana", "Bia", "Caio", seats=3, options={"lives": 1})
    fixture.send("Eva", "spectate", name="Eva")
    return fixture.finish()


def test_someone_who_leaves_without_opening_the_rematch_neither_hosts_nor_plays_it(finished):
    rematch = finished.send("Bia", "rematch")["table"]
    finished.send("Ana", "leave")
    finished.send("Caio", "rematch")
    finished.send("Caio", "forget")
    finished.code = rematch
    assert (finished.names, finished.table["host"]) == (["Bia", "Caio"], "Bia")


def test_a_late_copy_of_a_leave_that_was_taken_back_costs_no_seat_there(finished):
    finished.send("Ana", "leave", id="once")
    finished.send("Ana", "resume")
    rematch = finished.send("Bia", "rematch")["table"]
    finished.send("Ana", "leave", id="once")
    finished.code = rematch
    assert "Ana" in finished.names


def test_a_watcher_follows_the_rematch_and_may_sit_down_there(finished):
    finished.code = finished.send("Bia", "rematch")["table"]
    assert [(it["uid"], it["name"]) for it in finished.table["spectators"]] == [("Eva", "Eva")]
    finished.send("Eva", "join", name="Eva")
    assert (finished.names[-1], finished.table["spectators"]) == ("Eva", [])


def test_a_lobby_is_unlisted_after_an_idle_hour_and_listed_again_at_its_next_command():
    fixture = TableFixture().open("Ana", listed=True)
    tidy(context_at(fixture.store, fixture.now + timedelta(minutes=59)))
    assert fixture.store.latest("listings", 9)
    fixture.wait(3601)
    tidy(context_at(fixture.store, fixture.now))
    assert not fixture.store.latest("listings", 9)
    fixture.send("Ana", "chat", text="Anyone?")
    assert fixture.store.latest("listings", 9)
