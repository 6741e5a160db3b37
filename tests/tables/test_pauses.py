"""Pauses, breaks, and changing the clock in mid-game."""

from datetime import datetime

from tests.support.tables import TableFixture, refused

PEOPLE = ("Ana", "Bia", "Caio")


def started(*people, bots=0, **fields):
    fixture = TableFixture().open(*people, seats=len(people) + bots, **fields)
    for _ in range(bots):
        fixture.send(people[0], "add_bot", level="steady")
    return fixture


def seconds_left(fixture):
    return (datetime.fromisoformat(fixture.table["turn_ends_at"]) - fixture.now).total_seconds()


def time_out(fixture):
    fixture.wait(seconds_left(fixture))
    fixture.send("Ana", "tick")


def test_a_pause_stops_moves_and_clocks_and_the_turn_keeps_its_time():
    fixture = started(*PEOPLE, turn_seconds=30)
    fixture.wait(10)
    left, mover, move = seconds_left(fixture), fixture.on_turn, fixture.bot_move()
    fixture.send("Bia", "pause")
    table = fixture.table
    assert table["paused"]["by"] == "Bia"
    assert (table["due_at"], table["turn_ends_at"], table["awaited"]) == (None, None, [])
    fixture.wait(200)
    fixture.send("Ana", "tick")
    with refused("paused"):
        fixture.send(mover, "move", move=move)
    with refused("paused"):
        fixture.send("Ana", "hand_to_bot", seat=table["public"]["turn"][0])
    fixture.send("Bia", "unpause")
    assert (fixture.table["step"], seconds_left(fixture)) == (0, left)
    fixture.send(mover, "move", move=move)


def test_for_five_minutes_only_the_host_or_whoever_paused_ends_it():
    fixture = started(*PEOPLE)
    fixture.send("Eva", "spectate", name="Eva")
    fixture.send("Bia", "pause")
    fixture.send("Caio", "pause")
    assert fixture.table["paused"]["by"] == "Bia"
    fixture.wait(299)
    with refused("too_soon"):
        fixture.send("Caio", "unpause")
    by_host = fixture.clone()
    by_host.send("Ana", "unpause")
    fixture.wait(1)
    with refused("not_a_member"):
        fixture.send("Eva", "unpause")
    fixture.send("Caio", "unpause")
    assert fixture.table["paused"] is by_host.table["paused"] is None


def test_nobody_holds_a_table_for_good_by_long_pauses_or_by_short_ones():
    for seconds, pauses in ((300, 2), (299, 3), (1, 5)):
        fixture = started(*PEOPLE)
        for _ in range(pauses):
            fixture.send("Ana", "pause")
            fixture.wait(seconds)
            fixture.send("Ana", "unpause")
        with refused("too_many_pauses"):
            fixture.send("Ana", "pause")
        assert "pause" in fixture.table["permissions"]["Bia"]["ops"]


def test_someone_alone_with_bots_pauses_as_often_as_they_like():
    fixture = started("Ana", bots=2)
    for _ in range(8):
        fixture.send("Ana", "pause")
        fixture.send("Ana", "unpause")
    assert fixture.table["paused"] is None


def test_the_table_pauses_by_itself_once_everyone_has_timed_out():
    fixture = started(*PEOPLE, turn_seconds=20)
    for _ in PEOPLE:
        assert fixture.table["paused"] is None
        time_out(fixture)
    assert (fixture.table["paused"]["by"], fixture.table["step"]) == (None, 2)
    fixture.wait(3600)
    fixture.send("Ana", "tick")
    fixture.send("Caio", "unpause")
    assert (fixture.table["step"], seconds_left(fixture)) == (2, 20)


def test_a_claim_window_keeps_its_time_too():
    fixture = started(*PEOPLE, game="onze")
    while not fixture.table["window"]:
        fixture.step()
    fixture.wait(1)
    fixture.send("Ana", "pause")
    fixture.wait(100)
    fixture.send("Ana", "unpause")
    assert (datetime.fromisoformat(fixture.table["due_at"]) - fixture.now).total_seconds() == 2


def test_a_break_shows_on_the_seat_and_a_bot_plays_until_they_are_back():
    fixture = started(*PEOPLE)
    away = fixture.on_turn
    fixture.send(away, "take_break")
    assert fixture.seat(away)["on_break"] and fixture.table["step"] > 0
    assert away in fixture.table["members"]
    fixture.send(away, "resume")
    assert not fixture.seat(away)["on_break"] and not fixture.seat(away)["away"]


def test_bots_do_not_finish_the_game_for_people_on_a_break():
    for last_op in ("take_break", "leave"):
        fixture = started("Ana", "Bia")
        fixture.send("Ana", "take_break")
        fixture.send("Bia", last_op)
        assert fixture.table["paused"] and fixture.table["due_at"] is None
        fixture.send("Ana", "unpause")
        assert not fixture.seat("Ana")["on_break"]


def test_someone_on_a_break_keeps_a_seat_at_the_rematch():
    fixture = started("Ana", "Bia", options={"lives": 1})
    fixture.send("Bia", "take_break")
    fixture.code = fixture.finish().send("Ana", "rematch")["table"]
    assert fixture.names == ["Ana", "Bia"]


def test_the_host_changes_the_clock_and_the_turn_under_way_loses_no_time():
    fixture = started(*PEOPLE)
    fixture.wait(100)
    with refused("not_host"):
        fixture.send("Bia", "configure", turn_seconds=60)
    with refused("already_started"):
        fixture.send("Ana", "configure", turn_seconds=60, hints=True)
    fixture.send("Ana", "configure", turn_seconds=60)
    assert seconds_left(fixture) == 60
    fixture.send("Ana", "configure", turn_seconds=5)
    assert seconds_left(fixture) == 60
    assert fixture.table["chat"][-1]["changes"] == {"turn_seconds": 5}
    fixture.send(fixture.on_turn, "move", move=fixture.bot_move())
    assert seconds_left(fixture) == 5
    fixture.send("Ana", "configure", turn_seconds=0)
    assert fixture.table["turn_ends_at"] is None


def test_turning_the_clock_off_and_on_buys_ten_minutes_at_most():
    fixture = started(*PEOPLE)
    for _ in range(2):
        fixture.wait(290)
        fixture.send("Ana", "configure", turn_seconds=0)
        fixture.send("Ana", "configure", turn_seconds=600)
    assert seconds_left(fixture) == 20
