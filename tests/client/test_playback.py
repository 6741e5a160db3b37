from random import Random

from boteco_client.backends.protocol import snapshot_of
from boteco_client.state.table.playback import Playback
from tests.support.tables import TableFixture


def against_bots():
    fixture = TableFixture(Random(1)).open("Ana", seats=4)
    for _ in range(3):
        fixture.send("Ana", "add_bot", level="steady")
    return fixture


def deliver(fixture, playback):
    playback.receive(snapshot_of("/hands/", fixture.hand("Ana")))
    playback.receive(snapshot_of("", fixture.table))


def test_a_page_that_opens_mid_game_starts_from_now():
    fixture, playback = against_bots(), Playback()
    fixture.step()
    deliver(fixture, playback)
    assert (playback.public, len(playback.waiting)) == (fixture.table["public"], 0)


def test_the_hand_keeps_in_step_with_the_current_event():
    fixture, playback = against_bots(), Playback()
    deliver(fixture, playback)
    shown = []
    while fixture.table["status"] == "playing":
        fixture.step()
        deliver(fixture, playback)
        while playback.waiting:
            shown.append(playback.advance()["type"])
            public, cards = playback.public, playback.private["cards"]
            if public["phase"] == "bid":
                assert len(cards) == (public["hand_size"] if public["lives"][0] else 0)
            if public["phase"] == "deal":
                assert cards == []
        assert playback.public == fixture.table["public"]
    assert shown.count("scored") == fixture.table["public"]["round"]


def test_after_missing_too_much_it_jumps_to_the_present():
    fixture, playback = against_bots(), Playback()
    deliver(fixture, playback)
    deliver(fixture.finish(), playback)
    assert (playback.public, len(playback.waiting)) == (fixture.table["public"], 0)
