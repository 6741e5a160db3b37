import re

import pytest

from tests.support.browser import CARD, DESKTOP, PHONE, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    presses_for_lives,
    take_a_seat,
)
from tests.support.processes import free_port, play_server


@pytest.mark.parametrize(
    "back_end", ["embedded", pytest.param("firebase", marks=pytest.mark.thorough)], indirect=True
)
def test_two_people_and_a_bot_play_a_whole_game(site, back_end, new_user):
    ana = new_user(site, PHONE)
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
