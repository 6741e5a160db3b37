"""Things that people do at a browser in many tests."""

import re

from boteco.games.registry import get_game
from boteco.tables.views import BOT_NAMES
from boteco_client.locales import Translator
from tests.support.browser import CARD, CARD_CORNER, repeat_until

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
    host.expect_text("Table code")
    return host.page.url


def start_a_club(ana):
    ana.type("Your name", "Ana")
    ana.press("Start a club")
    ana.type("Club name", "Quinta")
    ana.press("Start the club")
    ana.expect_text("One link for every evening")
    return ana.page.url


def wait_for_a_worker(user, state):
    """Waits for the hosted site's service worker."""
    repeat_until(
        lambda: user.page.evaluate("(state) => testing.hasWorker(state)", state),
        lambda: user.page.wait_for_timeout(200),
    )


def presses_for_lives(lives):
    """What to press in Fodinha's form."""
    return ["Every rule", *["Lives: fewer"] * (5 - lives), *["Lives: more"] * (lives - 5)]


def take_a_seat(guest, name):
    guest.type("Your name", name)
    guest.press("Take a seat")


def play_fodinha_turn(user):
    """Deals, bids as low as it may or plays its weakest card, and says which, if any."""
    for move, name in (("deal", "Deal"), ("bid", re.compile(r"^Bid \d")), ("play", CARD)):
        enabled_button = user.enabled_button(name)
        # A card answers out of turn too, to say why not.
        is_due = move != "play" or user.has_text(TO_PLAY)
        if is_due and enabled_button.count() and user.try_press(enabled_button.first):
            return move
    user.page.wait_for_timeout(50)
    return None


def select_cards(user, *cards):
    for card in cards:
        user.tap_at(*user.locate(user.enabled_button(card).first, CARD_CORNER))


def press_first_of(user, *names):
    for name in names:
        enabled_button = user.enabled_button(name)
        if enabled_button.count() and user.try_press(enabled_button.first):
            user.page.wait_for_timeout(150)
            return name
    user.page.wait_for_timeout(50)
    return None


def play_mentiroso_turn(user):
    """Leads its first card as an ace, and calls every claim."""
    if press_first_of(user, "¡Mentiroso!", "Say aces", "Name a rank") is None and user.has_text(
        "Your lead"
    ):
        press_first_of(user, CARD_OR_STACK)


def play_onze_turn(user):
    """Draws, and throws its first card."""
    if (
        press_first_of(user, "Deal", "Back to the table", "Draw", "Let it go", "Discard") is None
        and user.button("Discard").count()
    ):
        press_first_of(user, CARD)


def play_roti_turn(user):
    if user.has_text("Waiting for one more"):
        add_guest(user, "Bia")
    press_first_of(user, "I'm ready", "Draw")


def add_guest(user, name):
    user.type("Someone with no phone", name)
    user.press("Add")
    user.expect_text(f"{name}, no phone")


PLAY_TURN = {
    "roti": play_roti_turn,
    "fodinha": play_fodinha_turn,
    "mentiroso": play_mentiroso_turn,
    "onze": play_onze_turn,
}


def start_server_game(host, game):
    """Against bots, or at a party with a guest, but at a table that others could join."""
    host.press(f"{Translator()(f'{game}.title')}: With friends")
    host.press("Open the table")
    if game == "roti":
        add_guest(host, "Bia")
    else:
        for bot in BOT_NAMES[: (get_game(game).default_seats or 4) - 1]:
            host.press("Add: Steady bot")
            host.expect_text(bot)
    if not get_game(game).default_seats:
        host.press("I'm ready")
