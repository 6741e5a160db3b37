"""The table's immediate feedback: a card that moves at the tap, and sounds."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import CARD, repeat_until
from tests.support.browser_actions import play_fodinha_turn, press_first_of
from tests.support.processes import play_server

ADVANCE_STEP = """
  UPDATE documents SET revision = revision + 1, data = replace(data, 'step\\":', 'step\\":9')
  WHERE path LIKE '%/secret/state'
"""


def play_to_first_card(user):
    user.type("Your name", "Ana")
    user.press("Fodinha: Against bots")
    repeat_until(
        lambda: user.has_text("Your turn: play a card"),
        lambda: press_first_of(user, "Deal", re.compile(r"^Bid \d")),
        60,
    )


def test_my_card_leaves_at_my_tap_and_comes_back_if_it_is_refused(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = new_user(site)
        play_to_first_card(ana)
        card = ana.enabled_button(CARD).text_content()
        with closing(sqlite3.connect(tmp_path / "boteco.sqlite3")) as file, file:
            # Until this commits, the server waits. Then it finds that the table has moved on.
            file.execute(ADVANCE_STEP)
            ana.press(card)
            ana.expect_text(re.compile(r"Ana: \w+ of \w+"))
            expect(ana.button(card)).to_have_count(0)
        ana.expect_text("The game has moved on.")
        expect(ana.enabled_button(card)).to_have_count(1)


@pytest.mark.thorough
def test_moves_and_my_turn_are_heard_until_i_mute_them(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0.2") as site:
        ana = new_user(site, script="testing.recordSounds()")
        play_to_first_card(ana)
        repeat_until(
            lambda: len(set(ana.page.evaluate("testing.sounds"))) >= 2,
            lambda: play_fodinha_turn(ana),
            60,
        )
        ana.press("Turn sound off")
        ana.button("Turn sound on").wait_for()
        ana.page.evaluate("testing.sounds.length = 0")
        moves = []
        repeat_until(
            lambda: len(list(filter(None, moves))) >= 2,
            lambda: moves.append(play_fodinha_turn(ana)),
        )
        assert ana.page.evaluate("testing.sounds") == []
