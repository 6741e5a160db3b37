import re

import pytest

from tests.support.browser import CARD, DESKTOP, PHONE, repeat_until
from tests.support.browser_actions import open_table, select_cards, take_a_seat
from tests.support.stacked import send_stacked

ANA = "7d 7s 7h Kd Ks Kc 7d 2h 3h 2s 9c"
BIA = "5d 5s 5h Qd Qs Qc Kd 4h 4s 8c 10c"
PACK = [*ANA.split(), *BIA.split(), "6c", "3s", "9d", "3d"]


def hand_of(user):
    """In the order that it lies on the screen."""
    read = "all => all.map(e => [e.getBoundingClientRect().x, e.ariaLabel || e.textContent])"
    return [name for _, name in sorted(user.button(CARD).evaluate_all(read))]


@pytest.mark.parametrize("back_end", ["firebase"], indirect=True)
def test_a_round_with_a_meld_an_extension_and_a_claim(site, new_user):
    ana = new_user(site, PHONE)
    link = open_table(ana, "Ana", "Onze", presses=["Seconds to claim: more"] * 7)
    code = link.rpartition("/")[2]
    bia = new_user(link, DESKTOP)
    take_a_seat(bia, "Bia")
    bia.press("I'm ready")
    ana.expect_text("Bia, ready")
    send_stacked(code, 0, "ready", PACK)
    send_stacked(code, 0, "move", PACK, move={"type": "deal"})

    ana.press("Draw")
    bia.expect_text("Claim it")
    bia.screenshot("onze/claim-desktop")
    bia.press("Claim it")
    ana.expect_text("Bia, 12 cards")

    select_cards(ana, "7 of diamonds", "7 of spades", "9 of clubs")
    ana.expect_text("A set is all of one rank.")
    select_cards(ana, "9 of clubs")
    ana.drag(ana.button("7 of hearts"), ana.text("Lift cards to set a meld aside"))
    ana.press("Set aside as a meld")
    ana.expect_text("Take back: 7 of diamonds, 7 of spades, 7 of hearts")
    ana.screenshot("onze/building-phone")
    ana.press("Lay the contract")
    ana.expect_text("Ana, dealer, to act, 6 cards")
    ana.long_press("9 of clubs")
    ana.long_press("Discard")

    unsorted = hand_of(bia)
    bia.press("Sort by suit")
    repeat_until(lambda: hand_of(bia) != unsorted, lambda: None, seconds=10)
    bia.drag(bia.button("queen of clubs"), bia.button("5 of diamonds"))
    repeat_until(lambda: hand_of(bia)[0] == "queen of clubs", lambda: None, seconds=10)
    arranged = hand_of(bia)
    bia.reload()
    bia.press("Draw")
    ana.press("Let it go")  # At once, as the window closes by the clock.
    repeat_until(lambda: hand_of(bia) == [*arranged, "9 of diamonds"], lambda: None, seconds=10)
    bia.press("Lay the contract")
    bia.expect_text("Bia, to act, 7 cards")
    select_cards(bia, "king of diamonds")
    bia.screenshot("onze/extending-desktop")
    bia.press(re.compile("^Put the king of diamonds after king"))
    bia.expect_text("Bia, to act, 6 cards")
    select_cards(bia, "10 of clubs")
    bia.press("Discard")
    ana.expect_text("Ana, dealer, to act")

    for key in ("ArrowUp", "Enter"):
        ana.page.wait_for_timeout(600)
        ana.page.keyboard.press(key)
    bia.press("Let it go")
    ana.drag(ana.button("7 of diamonds"), ana.text("7 of diamonds, 7 of spades, 7 of hearts"))
    ana.expect_text("Ana, dealer, to act, 5 cards")
    ana.drag(ana.button("3 of diamonds"), ana.text("On offer: 10 of clubs"))
    for size, user in (("phone", ana), ("desktop", bia)):
        user.expect_text("Bia, +31 points, 31 in all")
        user.screenshot(f"onze/scores-{size}")
