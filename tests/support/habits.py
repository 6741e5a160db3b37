"""Things that people do at a browser in many tests."""

import re

from tests.support.browser import CARD

GAME_OVER = re.compile(r"wins!|share the win|A draw")


def open_table(host, name, game="Fodinha", title="", presses=()):
    """Returns the table's link."""
    host.type("Your name", name)
    host.press(f"{game}: With friends")
    host.type("Table name (optional)", title)
    for press in presses:
        host.press(press)
        host.page.wait_for_timeout(250)
    host.press("Open the table")
    host.sees("Table code")
    return host.page.url


def take_a_seat(guest, name):
    guest.type("Your name", name)
    guest.press("Take a seat")


def fodinha_turn(person):
    """Deals, bids as low as it may or plays its weakest card, and says which, if any."""
    for move, name in (("deal", "Deal"), ("bid", re.compile(r"^Bid \d")), ("play", CARD)):
        offered = person.offered(name)
        if offered.count() and person.try_pressing(offered.first):
            return move
    person.page.wait_for_timeout(50)
    return None


TURNS = {"fodinha": fodinha_turn}
