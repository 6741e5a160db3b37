"""The window for moves out of turn, as Onze's claims use it."""

from dataclasses import replace

from tests.support.tables import Bar, Stacked, refused

HANDS = "4d 5s 6h 8c 9d 10s Jh Qc Kd As 4h " * 2 + "7d 7s 2d 2s 2h 9c Jd Qs 5c 3h Kh"
# The third hand wants the 7h that is turned up.
PACK = [*HANDS.split(), "7h", "Kc"]
CLAIM, DISCARD = {"type": "claim", "card": "7h"}, {"type": "discard", "card": "Kc"}
DRAW = {"type": "draw", "source": "stock"}


def after_anas_draw(*people, bot_by_bot=False, **options):
    bar = Bar(Stacked({"shuffles": [PACK]}))
    bar.open(*people, game="onze", seats=3, options=options, bot_by_bot=bot_by_bot)
    for _ in range(3 - len(people)):
        bar.send("Ana", "add_bot", level="steady")
    bar.send("Ana", "move", move={"type": "deal"})
    bar.send("Ana", "move", move=DRAW)
    return bar


def test_the_discard_waits_for_the_window_and_bots_claim_only_as_it_closes():
    bar = after_anas_draw("Ana", "Bia")
    assert (bar.table["window"]["waiting"], bar.table["public"]["discard"]) == ([1], "7h")
    assert bar.table["due_at"] == bar.table["window"]["until"]
    bar.wait(2.9)
    with refused("claim_window_open"):
        bar.send("Ana", "move", move=DISCARD)
    bar.wait(0.1)
    bar.send("Ana", "move", move=DISCARD, step=2)
    assert bar.table["public"]["hand_sizes"] == [11, 11, 12]


def test_nobody_waits_for_those_who_have_waved_it_on():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    bar.send("Bia", "wave")
    with refused("claim_window_open"):
        bar.send("Ana", "move", move=DISCARD)
    bar.send("Caio", "wave")
    bar.send("Ana", "move", move=DISCARD)


def test_with_no_other_person_or_no_seconds_nobody_waits():
    for bar in (after_anas_draw("Ana"), after_anas_draw("Ana", "Bia", claim_seconds=0)):
        assert (bar.table["window"], bar.table["public"]["discard"]) == (None, None)


def test_a_claim_ends_the_window_and_makes_no_move_stale():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    bar.send("Bia", "move", move=CLAIM, step=0)
    with refused("claim_too_late"):
        bar.send("Caio", "move", move=CLAIM)
    bar.send("Ana", "move", move=DISCARD, step=2)
    assert bar.hand("Bia")["cards"][-1] == "7h"


def test_a_claim_that_loses_to_the_discard_takes_nothing():
    bar = after_anas_draw("Ana", "Bia", "Caio", claim_seconds=0)
    bar.send("Ana", "move", move=DISCARD)
    for _ in ("before the next draw", "after it"):
        with refused("claim_too_late"):
            bar.send("Caio", "move", move=CLAIM)
        bar.step()
    assert len(bar.hand("Caio")["cards"]) == 11


def test_a_tick_closes_the_window_and_a_late_wave_writes_nothing():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    bar.send("Bia", "wave")
    assert bar.table["window"]["waiting"] == [2]
    bar.wait(3)
    bar.send("Ana", "tick")
    assert (bar.table["window"], bar.table["due_at"]) == (None, None)
    commits = len(bar.store.commits)
    bar.send("Caio", "wave", step=2)
    assert len(bar.store.commits) == commits


def test_waves_through_instances_that_remember_different_things_all_count():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    first, versions = bar.service, [bar.table["version"]]
    other = replace(first)
    for service, *command in [(other, "Bia", "wave"), (first, "Ana", "resume")]:
        bar.service = service
        bar.send(*command)
        versions.append(bar.table["version"])
    bar.service = other
    bar.send("Caio", "wave")
    assert [*versions, bar.table["version"]] == list(range(versions[0], versions[0] + 4))
    bar.service = first
    bar.send("Ana", "move", move=DISCARD)


def test_a_wave_that_is_sent_again_does_not_let_the_next_window_go():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    bar.send("Caio", "wave", id="once")
    version = bar.table["version"]
    bar.send("Caio", "wave", id="once")
    assert bar.table["version"] == version
    bar.send("Bia", "wave")
    bar.send("Ana", "move", move=DISCARD)
    bar.send("Bia", "move", move=DRAW)
    bar.send("Caio", "wave", id="once")
    assert bar.table["window"]["waiting"] == [0, 2]


def test_whoever_waves_with_their_discard_is_not_waited_for_and_may_still_claim_it():
    bar = after_anas_draw("Ana", "Bia", "Caio")
    bar.wait(3)
    bar.send("Ana", "move", move=DISCARD, wave=True)
    bar.send("Bia", "move", move=DRAW)
    assert bar.table["window"]["waiting"] == [2]
    bar.send("Ana", "move", move={"type": "claim", "card": "Kc"})
    assert "Kc" in bar.hand("Ana")["cards"]


def test_bot_by_bot_they_claim_in_a_tick_and_not_in_my_move():
    bar = after_anas_draw("Ana", bot_by_bot=True)
    assert (bar.table["window"]["waiting"], bar.table["public"]["discard"]) == ([], "7h")
    bar.send("Ana", "tick")
    assert (bar.table["window"], bar.table["public"]["discard"]) == (None, None)
