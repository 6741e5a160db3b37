"""What one table can be made to cost."""

from dataclasses import replace
from datetime import timedelta

import pytest

from boteco.core.retention import MESSAGES_KEPT
from boteco.games.roti.deck import MAX_CARDS
from boteco.tables import limits
from tests.support.clubs import ClubFixture
from tests.support.stores import everything
from tests.support.tables import TableFixture, refused

AVATARS = ("toucan", "capybara")


def playing(game="fodinha", **service_fields):
    fixture = TableFixture(**service_fields).open("Ana", "Bia", game=game, seats=2)
    fixture.send("Ana", "set_avatar", avatar="macaw")
    return fixture


def change_avatar(fixture, uid, times):
    for number in range(times):
        fixture.send(uid, "set_avatar", avatar=AVATARS[number % 2])


@pytest.mark.parametrize(
    ("uid", "op", "fields"),
    [
        ("Ana", "set_avatar", {"avatar": "toucan"}),
        ("Ana", "join", {"name": "Ana"}),
        ("Ana", "ready", {}),
        ("Ana", "resume", {}),
        ("Ana", "unpause", {}),
        ("Ana", "configure", {"title": "Friday", "listed": True}),
        ("Ana", "set_options", {"options": {"lives": 2}}),
        ("Ana", "reorder", {"names": ["Bia", "Ana"]}),
        ("Ana", "ask_to_join", {"ask": False}),
        ("Eva", "spectate", {"name": "Eva"}),
        ("Eva", "leave", {}),
        ("Bia", "forget", {}),
    ],
)
def test_saying_it_again_in_a_lobby_writes_nothing(uid, op, fields):
    fixture = TableFixture().open("Ana", "Bia")
    first = fixture.send(uid, op, **fields)
    commits = len(fixture.store.commits)
    fixture.wait(5)
    assert (fixture.send(uid, op, **fields), len(fixture.store.commits)) == (first, commits)


@pytest.mark.parametrize(
    "op", ["pause", "unpause", "resume", "ready", "start", "last_round", "take_break", "leave"]
)
def test_saying_it_again_in_a_game_writes_nothing(op):
    fixture = playing()
    fixture.send("Ana", op)
    while fixture.table["due_at"]:
        fixture.step()
    commits = len(fixture.store.commits)
    fixture.wait(5)
    fixture.send("Ana", op)
    assert len(fixture.store.commits) == commits


def test_a_second_wave_writes_nothing():
    fixture = TableFixture().open("Ana", "Bia", "Caio", "Duda", game="onze", seats=4)
    while not (window := fixture.table["window"]):
        fixture.step()
    uid = fixture.names[window["waiting"][0]]
    fixture.send(uid, "wave")
    commits = len(fixture.store.commits)
    fixture.wait(1)
    fixture.send(uid, "wave")
    assert fixture.table["window"] and len(fixture.store.commits) == commits


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("join_club", {"name": "Ana"}),
        ("configure_club", {"title": "Friday"}),
        ("dismiss_claims", {}),
        ("leave_club", {}),
        ("strike_game", {}),
        ("create", {"game": "onze", "name": "Ana"}),
    ],
)
def test_saying_it_again_to_a_club_writes_nothing(op, fields):
    fixture = ClubFixture().create_club("Ana", "Bia")
    fixture.play("Ana", "Bia")
    fields = fields | ({"table": fixture.code} if op == "strike_game" else {})
    first = fixture.send_to_club("Ana", op, **fields)
    commits = len(fixture.store.commits)
    fixture.wait(5)
    again = fixture.send_to_club("Ana", op, **fields)
    assert (again, len(fixture.store.commits)) == (first, commits)


def test_deleting_an_account_again_writes_nothing():
    fixture = playing()
    assert fixture.ask("Ana", "delete_account") == {"done": True}
    commits = len(fixture.store.commits)
    assert fixture.ask("Ana", "delete_account") == {"done": True}
    assert len(fixture.store.commits) == commits


def test_a_late_copy_of_what_changed_nothing_does_not_undo_what_followed():
    fixture = playing()
    fixture.send("Ana", "unpause", id="late")
    fixture.send("Ana", "pause")
    fixture.send("Ana", "unpause", id="late")
    assert fixture.table["paused"]


def test_one_persons_rate_holds_across_instances_and_stops_nobody_else():
    fixture = playing()
    fixture.wait(60)
    change_avatar(fixture, "Ana", int(limits.RATE.burst))
    fixture.service, loads = replace(fixture.service), fixture.store.loads
    with refused("too_fast"):
        change_avatar(fixture, "Ana", 1)
    assert fixture.store.loads - loads == 2
    change_avatar(fixture, "Bia", 2)
    fixture.wait(1)
    change_avatar(fixture, "Ana", 2)
    fixture.send("Ana", "leave")
    assert fixture.seat("Ana")["away"]


def test_a_clock_that_is_set_back_locks_nobody_out():
    fixture = playing()
    change_avatar(fixture, "Bia", int(limits.RATE.burst) - 1)
    fixture.now -= timedelta(hours=1)
    change_avatar(fixture, "Bia", 10)
    assert fixture.seat("Bia")["avatar"] == AVATARS[1]


def test_coming_and_going_is_slowed_and_never_wipes_the_chat():
    fixture = playing("roti")
    for number in range(MESSAGES_KEPT):
        fixture.wait(3)
        fixture.send("Ana", "chat", text=f"{number}")

    def come_and_go(seconds):
        for _ in range(15):
            fixture.wait(seconds)
            fixture.send("Bia", "leave")
            fixture.send("Bia", "resume")

    with refused("too_fast"):
        come_and_go(0)
    come_and_go(60)
    chat = fixture.table["chat"]
    assert [it["text"] for it in chat if it["kind"] == "said"] == [f"{n}" for n in range(10, 30)]
    assert (len(chat), chat[-1]["kind"]) == (MESSAGES_KEPT, "back")


def test_visitors_cannot_spend_the_players_allowance_nor_players_the_games(monkeypatch):
    monkeypatch.setitem(limits.MAX_COMMITS, "visitors", 3)
    monkeypatch.setitem(limits.MAX_COMMITS, "players", 5)
    fixture = TableFixture().open("Ana", "Bia", seats=2, options={"lives": 1})
    for name in ("Eva", "Ivo"):
        fixture.send(name, "spectate", name=name)
    with refused("table_spent"):
        fixture.send("Eva", "chat", text="Hello")
    change_avatar(fixture, "Ana", 4)
    fixture.send("Bia", "pause")
    with refused("table_spent"):
        change_avatar(fixture, "Ana", 1)
    fixture.send("Bia", "unpause")
    fixture.send("Ana", "remove", name="Eva", ban=True)
    assert fixture.finish().table["result"]
    fixture.code = fixture.send("Ana", "rematch")["table"]
    change_avatar(fixture, "Ana", 2)


def test_a_party_that_never_ends_is_ended_and_can_be_played_again(monkeypatch):
    assert limits.MAX_PARTY_MOVES > MAX_CARDS
    monkeypatch.setattr(limits, "MAX_PARTY_MOVES", 12)
    fixture = TableFixture().open("Ana", "Bia", game="roti", seats=2, options={"length": 5})
    for _ in range(12):
        fixture.send("Ana", "move", move={"type": "draw"})
    assert (fixture.table["status"], fixture.table["chat"][-1]["kind"]) == ("finished", "too_long")
    with refused("game_over"):
        fixture.send("Ana", "move", move={"type": "draw"})
    assert len(fixture.send("Bia", "record")["moves"]) == 12
    assert fixture.send("Bia", "rematch")["table"] != fixture.code


@pytest.mark.parametrize("limit", ["moves", "commits"])
def test_a_card_game_that_never_ends_is_called_off(monkeypatch, limit):
    if limit == "moves":
        monkeypatch.setattr(limits, "MAX_MOVES", 9)
    else:
        monkeypatch.setitem(limits.MAX_COMMITS, "play", 9)
    table = playing().finish().table
    assert (table["called_off"], table["result"], table["step"]) == (True, None, 9)


def test_limits_add_no_read_and_no_write_to_a_move():
    costs = []
    for has_limits in (True, False):
        fixture = TableFixture(has_limits=has_limits)
        fixture.open("Ana", "Bia", seats=2, options={"lives": 2})
        fixture.store.commits, fixture.loads = [], 0
        commits = fixture.finish().store.commits
        costs.append((fixture.loads, [[write.path for write in each] for each in commits]))
    assert costs[0] == costs[1] and len(costs[0][1]) > 10


def test_a_flood_that_stores_nothing_is_refused_from_memory():
    fixture = playing()
    for _ in range(500):
        fixture.ask("Eve", "history")
    before, loads = everything(fixture.store), fixture.store.loads
    with refused("too_fast"):
        fixture.send("Eve", "join", name="Eve")
    assert (fixture.store.loads, everything(fixture.store)) == (loads, before)
    assert fixture.send("Ana", "peek")["is_member"]
    fixture.wait(1)
    assert not fixture.send("Eve", "peek")["is_member"]


def test_a_club_screen_that_asks_every_five_seconds_goes_on_and_a_faster_one_is_refused():
    club = ClubFixture()
    club.create_club("Ana", "Bia")
    for _ in range(2500):
        club.send_to_club("TV", "watch_club")
    with refused("too_fast"):
        club.send_to_club("TV", "watch_club")
    for _ in range(20):
        club.wait(5)
        assert club.send_to_club("TV", "watch_club")["link"] == club.link
