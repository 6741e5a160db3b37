"""Commands reach whom they meant, once; and seats can be told apart."""

from datetime import timedelta
from itertools import combinations

import pytest

from boteco.jobs import tidy
from boteco.tables.model import MAX_USERS_WITH_RECEIPTS
from boteco.tables.seats import MIN_COLOR_DISTANCE, PALETTE, color_distance
from tests.support.tables import Bar, context_at, refused


def test_remove_finds_its_name_wherever_seats_have_moved():
    bar = Bar().open("Ana", "Bia", "Caio", "Duda")
    bar.send("Bia", "leave")
    with refused("no_such_name"):
        bar.send("Ana", "remove", seat=1, name="Bia")
    bar.send("Ana", "remove", seat=3, name="Duda")
    with refused("no_such_name"):
        bar.send("Ana", "remove", seat=1, name="Duda")
    with refused("bad_seat"):
        bar.send("Ana", "remove")
    assert bar.names == ["Ana", "Caio"]


def test_so_does_going_on_without_someone():
    bar = Bar().open("Ana", "Bia", "Caio", "Duda")
    bar.send("Bia", "leave")
    bar.wait(61)
    bar.send("Ana", "hand_to_bot", seat=2, name="Caio")
    assert [seat["away"] for seat in bar.table["seats"]] == [False, True, False]


def test_a_late_wave_leaves_the_next_window_open_and_someone_who_goes_is_not_waited_for():
    bar = Bar().open("Ana", "Bia", "Caio", game="onze", seats=3)
    while not (window := bar.table["window"]):
        bar.step()
    one, other = (bar.names[seat] for seat in window["waiting"])
    bar.send(one, "wave", step=window["step"] - 1)
    assert bar.table["window"] == window
    bar.send(one, "wave", step=window["step"])
    bar.send(other, "leave")
    assert bar.table["window"] is None


@pytest.mark.parametrize("op", ["join", "spectate"])
def test_a_resend_does_not_bring_back_someone_who_was_removed(op):
    bar = Bar().open("Ana")
    first = bar.send("Bia", op, name="Bia", id="once")
    bar.send("Ana", "remove", name="Bia")
    assert bar.send("Bia", op, name="Bia", id="once") == first
    assert bar.table["members"] == ["Ana"]


def test_a_late_copy_of_a_leave_does_not_undo_a_join():
    bar = Bar().open("Ana", "Bia")
    for command_id in ("first", "second"):
        bar.send("Bia", "leave", id=command_id)
    bar.send("Bia", "join", name="Bia")
    for command_id in ("first", "second"):
        bar.send("Bia", "leave", id=command_id)
    assert bar.names == ["Ana", "Bia"]


def test_a_crowd_passing_through_neither_grows_the_table_nor_pushes_out_a_members_receipts():
    bar = Bar().open("Ana")
    bar.send("Ana", "add_bot", level="steady", id="once")
    sizes = []
    for number in range(MAX_USERS_WITH_RECEIPTS + 20):
        bar.send(f"{number:03}", "leave")
        sizes.append(len(bar.store.commits[-1][-1].data["json"]))
    bar.send("Ana", "add_bot", level="steady", id="once")
    assert (len(bar.names), sizes[-1]) == (2, sizes[-10])


def test_the_chat_limit_outlasts_the_messages_that_are_kept():
    people = [f"P{number}" for number in range(8)]
    bar = Bar().open(*people)
    for person in people:
        for _ in range(5):
            bar.send(person, "chat", text="Hello")
    assert all(message["uid"] != "P0" for message in bar.table["chat"])
    with refused("too_fast"):
        bar.send("P0", "chat", text="Again")


@pytest.mark.parametrize("arrives_by", ["join", "spectate"])
def test_a_ban_keeps_someone_out_of_the_table_and_its_rematch(arrives_by):
    bar = Bar().open("Ana", "Caio", options={"lives": 1})
    bar.send("Bia", arrives_by, name="Bia")
    with refused("not_host"):
        bar.send("Caio", "remove", name="Bia", ban=True)
    bar.send("Ana", "remove", name="Bia", ban=True)
    for person in ("Ana", "Caio"):
        bar.send(person, "ready")
    first, second = bar.code, bar.finish().send("Ana", "rematch")["table"]
    for bar.code in (first, second):
        for op in ("join", "spectate"):
            with refused("banned"):
                bar.send("Bia", op, name="Bia")


def test_a_bot_finishes_the_game_for_a_player_who_is_banned_from_it():
    bar = Bar().open("Ana", "Bia", seats=2, options={"lives": 1})
    with refused("already_started"):
        bar.send("Ana", "remove", name="Bia")
    bar.send("Ana", "remove", name="Bia", ban=True)
    assert (bar.table["members"], bar.seat("Bia")["away"]) == (["Ana"], True)
    for op in ("resume", "events", "record", "rematch"):
        with refused("banned"):
            bar.send("Bia", op)
    assert bar.finish().store.load(f"tables/{bar.code}/hands/Bia") is None


def test_the_host_orders_or_shuffles_the_seats():
    bar = Bar().open("Ana", "Bia", "Caio", "Duda")
    bar.send("Ana", "reorder", names=["Duda", "Ana", "Caio", "Bia"])
    assert [seat["uid"] for seat in bar.table["seats"]] == ["Duda", "Ana", "Caio", "Bia"]
    with refused("seats_changed"):
        bar.send("Ana", "reorder", names=["Ana", "Caio", "Bia"])
    with refused("not_host"):
        bar.send("Bia", "reorder")
    orders = {tuple(bar.send("Ana", "reorder") or bar.names) for _ in range(10)}
    assert len(orders) > 4 and {frozenset(order) for order in orders} == {frozenset(bar.names)}


def test_a_forgotten_table_leaves_my_list_until_i_come_back():
    bar = Bar().open("Ana", "Bia", seats=2)
    bar.send("Bia", "forget")
    assert (bar.store.latest("tables", 9, "Bia"), bar.seat("Bia")["away"]) == ([], True)
    assert bar.send("Bia", "join", name="Bia") == {"seat": 1}
    assert bar.store.latest("tables", 9, "Bia", ["lobby", "playing"]) == [bar.table]


@pytest.mark.parametrize(
    "typed", ["Ana", "ANA", "Ａna", "A\u200bna", "A na", "Ana\ufe00", "Ana\U000e0100", "Аna", "ΑΝΑ"]
)
def test_a_name_that_reads_the_same_is_numbered_and_a_taken_colour_is_swapped(typed):
    bar = Bar()
    bar.code = bar.send("u1", "create", game="fodinha", name="Ana", color="green")["table"]
    bar.send("u2", "join", name=typed, color="#7ed688")
    bar.send("u1", "add_bot", level="steady")
    bar.send("u3", "join", name="Zeca", color="green")
    bar.send("u4", "spectate", name="Ana")
    assert bar.names == ["Ana", f"{typed} 2", "Zeca", "Zeca 2"]
    assert [seat["color"] for seat in bar.table["seats"]] == ["green", "blue", "orange", "purple"]
    assert bar.table["spectators"][0]["name"] == "Ana 3"


def test_twenty_guests_of_one_long_name_can_be_told_apart():
    bar = Bar().open("Ana", game="roti")
    for _ in range(19):
        bar.send("Ana", "add_guest", name="B" * 32)
    assert len(set(bar.names)) == len({seat["color"] for seat in bar.table["seats"]}) == 20
    assert max(map(len, bar.names)) == 32
    assert min(color_distance(*pair) for pair in combinations(PALETTE, 2)) >= 2 * MIN_COLOR_DISTANCE


@pytest.fixture
def finished():
    bar = Bar().open("Ana", "Bia", "Caio", seats=3, options={"lives": 1})
    bar.send("Eva", "spectate", name="Eva")
    return bar.finish()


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
    assert finished.table["spectators"] == [{"uid": "Eva", "name": "Eva"}]
    finished.send("Eva", "join", name="Eva")
    assert (finished.names[-1], finished.table["spectators"]) == ("Eva", [])


def test_a_lobby_is_unlisted_after_an_idle_hour_and_listed_again_at_its_next_command():
    bar = Bar().open("Ana", listed=True)
    tidy(context_at(bar.store, bar.now + timedelta(minutes=59)))
    assert bar.store.latest("listings", 9)
    bar.wait(3601)
    tidy(context_at(bar.store, bar.now))
    assert not bar.store.latest("listings", 9)
    bar.send("Ana", "chat", text="Anyone?")
    assert bar.store.latest("listings", 9)
