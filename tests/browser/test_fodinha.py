import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import CARD, DESKTOP, PHONE, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    presses_for_lives,
    take_a_seat,
)
from tests.support.processes import free_port, play_server
from tests.support.scene_tour import tour_scenes

TWO_TAPS = "testing.disableTipsAndAutoplay(false)"


@pytest.mark.parametrize(
    "back_end", ["embedded", pytest.param("firebase", marks=pytest.mark.thorough)], indirect=True
)
def test_two_people_and_a_bot_play_a_whole_game(site, back_end, new_user):
    ana = new_user(site, PHONE, script=TWO_TAPS)
    ana.expect_text("Nobody can peek")
    ana.screenshot(f"{back_end}/home")
    link = open_table(ana, "Ana 李", title="Friday <b>night</b>", presses=presses_for_lives(3))
    bia = new_user(link, DESKTOP)
    take_a_seat(bia, "Bia بيا 🍺")
    ana.expect_text("Bia بيا 🍺, not ready")
    ana.press("Add: Steady bot")
    bia.expect_text("Zeca")
    bia.expect_text("Friday <b>night</b>")
    bia.press("I'm ready")
    ana.expect_text("Bia بيا 🍺, ready")
    people = {"phone": ana, "desktop": bia}
    for size, user in people.items():
        user.screenshot(f"{back_end}/lobby-{size}")
    ana.press("I'm ready")
    made = set()

    def take_turns():
        for size, user in people.items():
            if move := play_fodinha_turn(user):
                if (size, move) not in made:
                    user.screenshot(f"{back_end}/after-{move}-{size}")
                made.add((size, move))

    repeat_until(lambda: ana.has_text(GAME_OVER) and bia.has_text(GAME_OVER), take_turns)
    assert made >= {(size, move) for size in people for move in ("bid", "play")}
    assert ana.text(GAME_OVER).text_content() == bia.text(GAME_OVER).text_content()
    lines = [
        re.findall(r"Place (\d): .*?, (?:out in round (\d+)|\d+ li)", p.accessibility_tree())
        for p in (ana, bia)
    ]
    assert lines[0] == lines[1] and len(lines[0]) == 3
    lasted = [int(out_in or 999) for _, out_in in lines[0]]
    assert [int(place) for place, _ in lines[0]] == [
        1 + sum(other > own for other in lasted) for own in lasted
    ]
    assert lasted == sorted(lasted, reverse=True)
    for size, user in people.items():
        user.screenshot(f"{back_end}/result-{size}")
    ana.reload()
    ana.expect_text(GAME_OVER)


def test_a_restart_loses_neither_table_nor_seat(tmp_path, new_user):
    port = free_port()
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0", port=port) as site:
        ana = new_user(site)
        ana.type("Your name", "Ana")
        ana.press("Fodinha: Against bots")
        bid = ana.enabled_button(re.compile("^Bid"))
        repeat_until(
            bid.count,
            lambda: ana.enabled_button("Deal").count() and ana.try_press(ana.button("Deal")),
        )
        hand = ana.button(CARD).all_text_contents()
    with play_server(tmp_path, "--data", tmp_path, port=port):
        ana.reload()
        ana.expect_text("How many tricks will you take?")
        assert ana.button(CARD).all_text_contents() == hand
        assert len(hand) == 1 and CARD.match(hand[0])


def test_cards_are_dragged_to_the_felt_and_the_keyboard_bids_and_plays(browser, tmp_path):
    names = ["fodinha_eight", "fodinha_six", "fodinha_thirteen", "mentiroso_eight"]
    with tour_scenes(browser, tmp_path, "en", names) as (ana, scenes):
        keys = ana.page.keyboard
        next(scenes)
        ana.press(re.compile(".* Scores"))  # Taps go through the area that takes a drop.
        ana.press("Close")
        ana.drag(ana.enabled_button(CARD), ana.text(re.compile("^Bia, ")))
        ana.expect_text("You play the")

        next(scenes)
        ana.locate(ana.enabled_button(CARD).first)
        strongest = ana.enabled_button(CARD).last.text_content().removesuffix(", manilha")
        keys.press("ArrowLeft")
        ana.expect_text("Tap it again to play it")
        ana.page.wait_for_function(
            "(it) => testing.nameOf(document.activeElement).includes(it)", arg=strongest
        )
        keys.press("Enter")
        ana.expect_text(f"You play the {strongest}")

        next(scenes)
        ana.page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
        ana.type("Message", "I bid")
        keys.type("3")
        ana.press("Send")
        ana.expect_text("Ana: I bid3")
        expect(ana.page.get_by_role("textbox")).to_have_value("")
        expect(ana.page.get_by_role("textbox")).to_be_focused()
        ana.tap_at(20, 100)
        expect(ana.page.get_by_role("textbox")).not_to_be_focused()
        ana.page.wait_for_timeout(300)
        keys.type("12", delay=300)
        ana.expect_text(re.compile("Ana, .*bid 12"))

        next(scenes)
        ana.drag(ana.enabled_button(CARD), ana.text(re.compile("in the pile")))
        ana.expect_text("You put down 1")
