"""A club's evening on the hosted site: a latecomer, a pause, a last round and a rematch."""

import re

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import CARD, repeat_until
from tests.support.browser_actions import GAME_OVER, play_fodinha_turn, start_a_club
from tests.support.stacked import operator


def play_until(is_done, people):
    repeat_until(is_done, lambda: [play_fodinha_turn(each) for each in people], seconds=60)


def test_an_evening_with_a_latecomer_a_pause_a_last_round_and_a_rematch(new_user, emulators):
    ana = new_user(EMULATORS.site)
    club_link = start_a_club(ana)
    bia = new_user(club_link)
    bia.type("Your name", "Bia")
    bia.press("Count me in")
    ana.press("Open a table")
    bia.press("Sit at the open table")
    for user in (bia, ana):
        user.expect_text("Players 2/8")
        user.press("I'm ready")
    play_until(ana.button(CARD).count, [ana, bia])
    table = operator().document("tables", ana.page.url.rpartition("/")[2])

    bia.press("Pause the game")
    caio = new_user(ana.page.url, has_touch=True)
    caio.type("Your name", "Caio")
    caio.press("Ask to be dealt in")
    ana.press("Deal in")
    for press in ("Players", "Ask to join", "Close"):
        caio.press(press)
    ana.press("Admit")
    people = {"Ana": ana, "Bia": bia, "Caio": caio}
    for user in people.values():
        user.expect_text("Bia paused")
    ana.screenshot("evening/paused")
    bia.press("Resume")
    caio.expect_text("You are in from the next deal.")
    play_until(caio.button(CARD).count, people.values())

    bia.press("Players")
    bia.press("Ask for a last round")
    ana.press("Agree")
    bia.expect_text("Waiting for: Caio")
    caio.press("Agree")
    play_until(lambda: ana.has_text(GAME_OVER), people.values())
    ana.expect_text("Ended early, by agreement.")
    ended = table.get().to_dict()
    assert ended["public"]["round"] == 2 and len(ended["participants"]) == 3
    places = {each["name"]: each["place"] for each in ended["participants"]}
    scores = [
        re.compile(rf"Place \d: {name}, {sum(other > own for other in places.values())} point")
        for name, own in places.items()
    ]

    ana.press("Rematch")
    caio.press("Join the rematch")
    caio.expect_text("Tonight's score")
    bia.press("Standings: Quinta")
    for score in scores:
        caio.expect_text(score)
        bia.expect_text(score)
    caio.screenshot("evening/rematch")
