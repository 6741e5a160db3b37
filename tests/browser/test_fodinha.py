import re

import pytest

from tests.support.browser import CARD, DESKTOP, PHONE, until
from tests.support.habits import GAME_OVER, fodinha_turn, open_table, take_a_seat, with_lives
from tests.support.processes import free_port, serving


@pytest.mark.thorough
@pytest.mark.parametrize("back_end", ["embedded", "firebase"], indirect=True)
def test_two_people_and_a_bot_play_a_whole_game(site, back_end, arrive):
    ana = arrive(site, PHONE)
    ana.sees("Nobody can peek")
    ana.screenshot(f"{back_end}/home")
    link = open_table(ana, "Ana 李", title="Friday <b>night</b>", presses=with_lives(3))
    bia = arrive(link, DESKTOP)
    take_a_seat(bia, "Bia بيا 🍺")
    ana.sees("Bia بيا 🍺, not ready")
    ana.press("Add: Steady bot")
    bia.sees("Zeca")
    bia.sees("Friday <b>night</b>")
    bia.press("I'm ready")
    ana.sees("Bia بيا 🍺, ready")
    people = {"phone": ana, "desktop": bia}
    for size, person in people.items():
        person.screenshot(f"{back_end}/lobby-{size}")
    ana.press("I'm ready")
    made = set()

    def take_turns():
        for size, person in people.items():
            if move := fodinha_turn(person):
                if (size, move) not in made:
                    person.screenshot(f"{back_end}/after-{move}-{size}")
                made.add((size, move))

    until(lambda: ana.can_see(GAME_OVER) and bia.can_see(GAME_OVER), take_turns)
    assert made >= {(size, move) for size in people for move in ("bid", "play")}
    assert ana.text(GAME_OVER).text_content() == bia.text(GAME_OVER).text_content()
    lines = [
        re.findall(r"Place (\d): .*?, (?:out in round (\d+)|\d+ li)", p.everything())
        for p in (ana, bia)
    ]
    assert lines[0] == lines[1] and len(lines[0]) == 3
    lasted = [int(out_in or 999) for _, out_in in lines[0]]
    assert [int(place) for place, _ in lines[0]] == [
        1 + sum(other > own for other in lasted) for own in lasted
    ]
    assert lasted == sorted(lasted, reverse=True)
    for size, person in people.items():
        person.screenshot(f"{back_end}/result-{size}")
    ana.reload()
    ana.sees(GAME_OVER)


def test_a_restart_loses_neither_table_nor_seat(tmp_path, arrive):
    port = free_port()
    with serving(tmp_path, "--data", tmp_path, "--pace", "0", port=port) as site:
        ana = arrive(site)
        ana.type("Your name", "Ana")
        ana.press("Fodinha: Against bots")
        bid = ana.offered(re.compile("^Bid"))
        until(
            bid.count, lambda: ana.offered("Deal").count() and ana.try_pressing(ana.button("Deal"))
        )
        hand = ana.button(CARD).all_text_contents()
    with serving(tmp_path, "--data", tmp_path, port=port):
        ana.reload()
        ana.sees("How many tricks will you take?")
        assert ana.button(CARD).all_text_contents() == hand
        assert len(hand) == 1 and CARD.match(hand[0])
