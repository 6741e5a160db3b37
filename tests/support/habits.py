"""Things that people do at a browser in many tests."""

import re

from boteco.games.registry import get_game
from boteco.tables.lobby import BOT_NAMES
from boteco_client.locales import Words
from tests.support.browser import CARD, CORNER

CARD_OR_STACK = re.compile(rf"{CARD.pattern}|held, \d chosen")
TO_PLAY = re.compile("Your turn: play a card|Tap it again to play it")
GAME_OVER = re.compile(r"wins!|share the win|A draw")


def open_table(host, name, game="Fodinha", title="", presses=()):
    """Returns the table's link."""
    host.type("Your name", name)
    host.press(f"{game}: With friends")
    host.type("Table name (optional)", title)
    for press in presses:
        host.press(press)
    host.press("Open the table")
    host.sees("Table code")
    return host.page.url


def with_lives(lives):
    """What to press in Fodinha's form."""
    return ["Every rule", *["Lives: fewer"] * (5 - lives), *["Lives: more"] * (lives - 5)]


def take_a_seat(guest, name):
    guest.type("Your name", name)
    guest.press("Take a seat")


def fodinha_turn(person):
    """Deals, bids as low as it may or plays its weakest card, and says which, if any."""
    for move, name in (("deal", "Deal"), ("bid", re.compile(r"^Bid \d")), ("play", CARD)):
        offered = person.offered(name)
        # A card answers out of turn too, to say why not.
        is_due = move != "play" or person.can_see(TO_PLAY)
        if is_due and offered.count() and person.try_pressing(offered.first):
            return move
    person.page.wait_for_timeout(50)
    return None


def pick(person, *cards):
    for card in cards:
        person.tap_at(*person.aim(person.offered(card).first, CORNER))


def press_first_of(person, *names):
    for name in names:
        offered = person.offered(name)
        if offered.count() and person.try_pressing(offered.first):
            person.page.wait_for_timeout(150)
            return name
    person.page.wait_for_timeout(50)
    return None


def mentiroso_turn(person):
    """Leads its first card as an ace, and calls every claim."""
    if press_first_of(person, "¡Mentiroso!", "Say aces", "Name a rank") is None and person.can_see(
        "Your lead"
    ):
        press_first_of(person, CARD_OR_STACK)


def onze_turn(person):
    """Draws, and throws its first card."""
    if (
        press_first_of(person, "Deal", "Draw", "Let it go", "Discard") is None
        and person.button("Discard").count()
    ):
        press_first_of(person, CARD)


def roti_turn(person):
    if person.can_see("Waiting for one more"):
        add_guest(person, "Bia")
    press_first_of(person, "I'm ready", "Draw")


def add_guest(person, name):
    person.type("Someone with no phone", name)
    person.press("Add")
    person.sees(f"{name}, no phone")


TURNS = {"roti": roti_turn, "fodinha": fodinha_turn, "mentiroso": mentiroso_turn, "onze": onze_turn}


def start_on_the_server(host, game):
    """Against bots, or at a party with a guest, but at a table that others could join."""
    host.press(f"{Words()(f'{game}.title')}: With friends")
    host.press("Open the table")
    if game == "roti":
        add_guest(host, "Bia")
    for bot in BOT_NAMES[: (get_game(game).default_seats or 4) - 1] * (game != "roti"):
        host.press("Add: Steady bot")
        host.sees(bot)
    if not get_game(game).default_seats:
        host.press("I'm ready")
