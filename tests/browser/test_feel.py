"""What a table does under the finger, and what it sounds like."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import CARD, until
from tests.support.habits import fodinha_turn, press_first_of
from tests.support.processes import serving

MOVE_ON = """
  UPDATE documents SET revision = revision + 1, data = replace(data, 'step\\":', 'step\\":9')
  WHERE path LIKE '%/secret/state'
"""
NOTE_SOUNDS = """
  window.heard = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    heard.push(this.buffer.length);
    start.call(this);
  };
"""


def to_my_first_card(person):
    person.type("Your name", "Ana")
    person.press("Fodinha: Against bots")
    until(
        lambda: person.can_see("Your turn: play a card"),
        lambda: press_first_of(person, "Deal", re.compile(r"^Bid \d")),
        60,
    )


def test_my_card_leaves_at_my_tap_and_comes_back_if_it_is_refused(tmp_path, arrive):
    with serving(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = arrive(site)
        to_my_first_card(ana)
        card = ana.offered(CARD).text_content()
        with closing(sqlite3.connect(tmp_path / "boteco.sqlite3")) as file, file:
            # Until this commits, the server waits. Then it finds that the table has moved on.
            file.execute(MOVE_ON)
            ana.press(card)
            ana.sees("Ana plays the")
            expect(ana.button(card)).to_have_count(0)
        ana.sees("The game has moved on.")
        expect(ana.offered(card)).to_have_count(1)


def test_moves_and_my_turn_are_heard_until_i_mute_them(tmp_path, arrive):
    with serving(tmp_path, "--data", tmp_path, "--pace", "0.2") as site:
        ana = arrive(site, script=NOTE_SOUNDS)
        to_my_first_card(ana)
        until(
            lambda: len(set(ana.page.evaluate("heard"))) >= 2,
            lambda: fodinha_turn(ana),
            60,
        )
        ana.press("Rules")
        ana.switch("Sound")
        ana.press("Close")
        ana.button("Rules").wait_for()
        ana.page.evaluate("heard.length = 0")
        moves = []
        until(lambda: len(list(filter(None, moves))) >= 2, lambda: moves.append(fodinha_turn(ana)))
        assert ana.page.evaluate("heard") == []
