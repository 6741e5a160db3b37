from random import Random

from boteco_client.backends.protocol import snapshot_of
from boteco_client.state.table.playback import Playback
from tests.support.tables import Bar


def against_bots():
    bar = Bar(Random(1)).open("Ana", seats=4)
    for _ in range(3):
        bar.send("Ana", "add_bot", level="steady")
    return bar


def deliver(bar, playback):
    playback.receive(snapshot_of("/hands/", bar.hand("Ana")))
    playback.receive(snapshot_of("", bar.table))


def test_a_page_that_opens_mid_game_starts_from_now():
    bar, playback = against_bots(), Playback()
    bar.step()
    deliver(bar, playback)
    assert (playback.public, len(playback.waiting)) == (bar.table["public"], 0)


def test_the_hand_keeps_in_step_with_the_current_event():
    bar, playback = against_bots(), Playback()
    deliver(bar, playback)
    shown = []
    while bar.table["status"] == "playing":
        bar.step()
        deliver(bar, playback)
        while playback.waiting:
            shown.append(playback.advance()["type"])
            public, cards = playback.public, playback.private["cards"]
            if public["phase"] == "bid":
                assert len(cards) == (public["hand_size"] if public["lives"][0] else 0)
            if public["phase"] == "deal":
                assert cards == []
        assert playback.public == bar.table["public"]
    assert shown.count("scored") == bar.table["public"]["round"]


def test_after_missing_too_much_it_jumps_to_the_present():
    bar, playback = against_bots(), Playback()
    deliver(bar, playback)
    deliver(bar.finish(), playback)
    assert (playback.public, len(playback.waiting)) == (bar.table["public"], 0)
