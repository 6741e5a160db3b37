"""The window for moves out of turn, as Onze's claims use it."""

from dataclasses import replace

from tests.support.tables import RecordedRandom, TableFixture, refused

HANDS = "4d 5s 6h 8c 9d 10s Jh Qc Kd As 4h " * 2 + "7d 7s 2d 2s 2h 9c Jd Qs 5c 3h Kh"
# The third hand wants the 7h that is turned up.
PACK = [*HANDS.split(), "7h", "Kc"]
CLAIM, DISCARD = {"type": "claim", "card": "7h"}, {"type": "discard", "card": "Kc"}
DRAW = {"type": "draw", "source": "stock"}


def after_anas_draw(*people, bot_by_bot=False, **options):
    fixture = TableFixture(RecordedRandom({"shuffles": [PACK]}))
    fixture.open(*people, game="onze", seats=3, options=options, bot_by_bot=bot_by_bot)
    for _ in range(3 - len(people)):
        fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Ana", "move", move={"type": "deal"})
    fixture.send("Ana", "move", move=DRAW)
    return fixture


def test_the_discard_waits_for_the_window_and_bots_claim_only_as_it_closes():
    fixture = after_anas_draw("Ana", "Bia")
    assert (fixture.table["window"]["waiting"], fixture.table["public"]["discard"]) == ([1], "7h")
    assert fixture.table["due_at"] == fixture.table["window"]["until"]
    fixture.wait(2.9)
    with refused("claim_window_open"):
        fixture.send("Ana", "move", move=DISCARD)
    fixture.wait(0.1)
    fixture.send("Ana", "move", move=DISCARD, step=2)
    assert fixture.table["public"]["hand_sizes"] == [11, 11, 12]


def test_nobody_waits_for_those_who_have_waved_it_on():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    fixture.send("Bia", "wave")
    with refused("claim_window_open"):
        fixture.send("Ana", "move", move=DISCARD)
    fixture.send("Caio", "wave")
    fixture.send("Ana", "move", move=DISCARD)


def test_with_no_other_person_or_no_seconds_nobody_waits():
    for fixture in (after_anas_draw("Ana"), after_anas_draw("Ana", "Bia", claim_seconds=0)):
        assert (fixture.table["window"], fixture.table["public"]["discard"]) == (None, None)


def test_a_claim_ends_the_window_and_makes_no_move_stale():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    fixture.send("Bia", "move", move=CLAIM, step=0)
    with refused("claim_too_late"):
        fixture.send("Caio", "move", move=CLAIM)
    fixture.send("Ana", "move", move=DISCARD, step=2)
    assert fixture.hand("Bia")["cards"][-1] == "7h"


def test_a_claim_that_loses_to_the_discard_takes_nothing():
    fixture = after_anas_draw("Ana", "Bia", "Caio", claim_seconds=0)
    fixture.send("Ana", "move", move=DISCARD)
    for _ in ("before the next draw", "after it"):
        with refused("claim_too_late"):
            fixture.send("Caio", "move", move=CLAIM)
        fixture.step()
    assert len(fixture.hand("Caio")["cards"]) == 11


def test_a_tick_closes_the_window_and_a_late_wave_writes_nothing():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    fixture.send("Bia", "wave")
    assert fixture.table["window"]["waiting"] == [2]
    fixture.wait(3)
    fixture.send("Ana", "tick")
    assert (fixture.table["window"], fixture.table["due_at"]) == (None, None)
    commits = len(fixture.store.commits)
    fixture.send("Caio", "wave", step=2)
    assert len(fixture.store.commits) == commits


def test_waves_through_instances_that_remember_different_things_all_count():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    first, versions = fixture.service, [fixture.table["version"]]
    other = replace(first)
    for service, op, fields in [(other, "wave", {}), (first, "chat", {"text": "No"})]:
        fixture.service = service
        fixture.send("Bia", op, **fields)
        versions.append(fixture.table["version"])
    fixture.service = other
    fixture.send("Caio", "wave")
    assert [*versions, fixture.table["version"]] == list(range(versions[0], versions[0] + 4))
    fixture.service = first
    fixture.send("Ana", "move", move=DISCARD)


def test_a_wave_that_is_sent_again_does_not_let_the_next_window_go():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    fixture.send("Caio", "wave", id="once")
    version = fixture.table["version"]
    fixture.send("Caio", "wave", id="once")
    assert fixture.table["version"] == version
    fixture.send("Bia", "wave")
    fixture.send("Ana", "move", move=DISCARD)
    fixture.send("Bia", "move", move=DRAW)
    fixture.send("Caio", "wave", id="once")
    assert fixture.table["window"]["waiting"] == [0, 2]


def test_whoever_waves_with_their_discard_is_not_waited_for_and_may_still_claim_it():
    fixture = after_anas_draw("Ana", "Bia", "Caio")
    fixture.wait(3)
    fixture.send("Ana", "move", move=DISCARD, wave=True)
    fixture.send("Bia", "move", move=DRAW)
    assert fixture.table["window"]["waiting"] == [2]
    fixture.send("Ana", "move", move={"type": "claim", "card": "Kc"})
    assert "Kc" in fixture.hand("Ana")["cards"]


def test_bot_by_bot_they_claim_in_a_tick_and_not_in_my_move():
    fixture = after_anas_draw("Ana", bot_by_bot=True)
    assert (fixture.table["window"]["waiting"], fixture.table["public"]["discard"]) == ([], "7h")
    fixture.send("Ana", "tick")
    assert (fixture.table["window"], fixture.table["public"]["discard"]) == (None, None)
