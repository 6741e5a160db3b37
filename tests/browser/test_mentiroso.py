from random import Random

import pytest

from boteco.games.mentiroso.bots.basic import steady
from boteco.games.mentiroso.rules import PACK
from boteco.storage.firestore import FirestoreStore
from tests.support.browser import DESKTOP, PHONE, repeat_until
from tests.support.browser_actions import GAME_OVER, open_table, select_cards, take_a_seat
from tests.support.stacked import operator, send_stacked
from tests.support.tables import load_table


@pytest.mark.thorough
@pytest.mark.parametrize("back_end", ["firebase"], indirect=True)
def test_a_game_with_a_challenge_each_way(site, new_user):
    ana = new_user(site, PHONE)
    link = open_table(ana, "Ana", "Mentiroso", presses=["Players: more", "Players: fewer"])
    bia = new_user(link, DESKTOP)
    take_a_seat(bia, "Bia")
    ana.press("Add: Steady bot")
    ana.expect_text("Players 3/4")
    # In plain order: Ana has the aces, twos and threes, and one four.
    code = link.rpartition("/")[2]
    send_stacked(code, 0, "add_bot", PACK, level="steady")

    ana.expect_text("Your lead")
    select_cards(ana, "ace of diamonds", "4 of diamonds")
    ana.screenshot("mentiroso/choosing-phone")
    ana.press("Name a rank")
    ana.screenshot("mentiroso/naming-phone")
    ana.press("Say aces")
    bia.expect_text("Ana puts down 2 cards, and says aces.")
    bia.screenshot("mentiroso/doubting-desktop")
    bia.press("¡Mentiroso!")
    ana.expect_text("Turned up: 4 of diamonds")
    ana.screenshot("mentiroso/lie-phone", after=100)
    ana.expect_text("Your lead")
    ana.expect_text("13 cards")

    select_cards(ana, "2 of diamonds", "2 of spades")
    ana.press("Name a rank")
    ana.press("Say twos")
    bia.press("¡Mentiroso!")
    bia.expect_text("The truth!")
    bia.screenshot("mentiroso/truth-desktop", after=100)
    ana.expect_text("Bia, to act, 15 cards")

    # They look away for the rest, which would take minutes to show.
    for user in (ana, bia):
        user.navigate("/")
    repeat_until(lambda: not play_next_move(code), lambda: None)
    for user in (ana, bia):
        user.navigate(f"/t/{code}")
    bia.expect_text(GAME_OVER)
    ana.expect_text(GAME_OVER)
    ana.screenshot("mentiroso/result-phone")


def play_next_move(code):
    """The rest of the game, as fast as a bot would play it for them."""
    table = load_table(FirestoreStore(operator()), code)
    game, state = table.rules, table.state
    for seat in game.turn(state):
        if table.seats[seat].uid:
            move = steady(
                game.public_view(state), game.private_view(state, seat), Random(table.version)
            )
            send_stacked(code, seat, "move", [], move=move.to_json())
        else:
            send_stacked(code, 0, "tick", [])
    return table.status == "playing"
