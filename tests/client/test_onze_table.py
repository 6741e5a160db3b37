"""Onze's table: what it shows, and playing by taps, by dragging and by the keyboard."""

import re

import flet as ft
import pytest

from boteco_client.locales import Translator
from tests.support.controls import name_of, walk
from tests.support.covering import is_a_card
from tests.support.scenes.base import ORDINARY_NAMES
from tests.support.scenes.onze import TWO_SETS

CARD = re.compile(r"\w+ of \w+|joker")
SEVENS = ["7 of diamonds", "7 of spades", "7 of hearts"]
CLUBS = [{"seat": seat, "kind": "run", "cards": ["5c", "6c", "7c", "8c"]} for seat in (0, 1)]


async def at(env, phase, *, turn=0, number=1, players=2, one_tap=False, hand=None, **fields):
    def when(p):
        is_usual = not hand or p["hand_sizes"][0] == len(hand)
        return (p["phase"], p["turn"], p["round"]) == (phase, [turn], number) and is_usual

    fields = {"names": ORDINARY_NAMES, "options": {"claim_seconds": 0}, "hand": hand} | fields
    if hand:
        fields.setdefault("melds", CLUBS[1:])
    return await env.at_position("onze", players, when, {"one_tap": one_tap}, **fields)


def hand_of(client):
    return [name_of(each) for each in client.buttons(CARD)]


async def lift(client, *cards):
    for card in cards:
        await client.tap(card)


@pytest.mark.parametrize(
    ("name", "event"),
    [
        ("Draw", "drew"),
        (re.compile("Stock, .*"), "drew"),
        ("Take the discard", "took"),
        (re.compile("On offer: .*"), "took"),
    ],
)
async def test_drawing_takes_two_taps(env, name, event):
    ana = await at(env, "draw")
    await ana.tap(name)
    assert env.table.public["phase"] == "draw" and ana.sees("Tap again to ")
    await ana.tap(name)
    assert env.table.events[-1]["type"] == event


async def test_a_tap_on_each_pile_draws_nothing(env):
    ana = await at(env, "draw")
    await lift(ana, re.compile("Stock, .*"), re.compile("On offer: .*"), "Draw")
    assert env.table.public["phase"] == "draw"


async def test_a_claim_takes_two_taps(env):
    ana = await at(env, "draw", turn=1, options={"claim_seconds": 10})
    env.send("Bia", "move", move={"type": "draw", "source": "stock"})
    await ana.until("Claim it")
    await ana.tap("Claim it")
    assert env.table.public["discard"]
    await ana.tap("Claim it")
    assert ana.sees("You claim the ")


async def test_a_card_lifted_before_the_turn_goes_at_a_tap_on_the_pile(env):
    ana = await at(env, "play", turn=1, one_tap=True)
    await ana.tap(card := hand_of(ana)[3])
    while env.table.public["turn"] != [0]:
        env.play_turn()
    await ana.until("Your turn: draw")
    await ana.drag(card, "discards")
    assert ana.sees("Draw a card first.")
    await ana.tap("Draw", then=1.2)
    await ana.tap(re.compile(f"On offer: .*Discard the {card}."))
    assert Translator().card(env.table.public["discard"]) == card


async def test_a_card_is_dragged_to_a_meld_or_the_pile_and_a_joker_asks_which_end(env):
    ana = await at(env, "play", hand=TWO_SETS, melds=CLUBS)
    await ana.drag("9 of clubs", "meld-1")
    await ana.drag("joker", "meld-1")
    assert len(ana.buttons(re.compile("Put the joker .*"))) == 2
    await ana.tap(re.compile("Put the joker before .*"))
    assert env.table.public["melds"][1]["cards"] == ["joker", "5c", "6c", "7c", "8c", "9c"]
    await ana.drag("2 of hearts", "discards")
    assert env.table.public["discard"] == "2h"


async def test_arrows_and_enter_play_a_whole_turn(env):
    ana = await at(env, "draw")
    second = hand_of(ana)[1]
    await ana.press_key("Arrow Right", "Enter")
    assert env.table.events[-1]["type"] == "drew"
    await ana.press_key("Arrow Right", "Arrow Right", "Enter", "Arrow Up", "Enter")
    assert Translator().card(env.table.public["discard"]) == second


async def test_the_contract_is_shown_before_it_is_laid_and_looking_back_pictures_it(env):
    ana = await at(env, "play", hand=TWO_SETS)
    await ana.tap("Lay the contract")
    assert len(env.table.public["melds"]) == 1 and len(ana.buttons(re.compile("Take back.*"))) == 2
    await ana.tap("Lay the contract")
    assert ana.sees("You lay the contract.") and len(hand_of(ana)) == 6
    await ana.tap(Translator()("look_back.open"))
    labelled = (it for it in walk(ana.page.controls[0]) if isinstance(it, ft.Semantics))
    [line] = [it for it in labelled if it.label == "You lay the contract."]
    _avatar, *cards = (it for it in walk(line) if isinstance(it, ft.Image))
    assert len(cards) == 6


@pytest.mark.parametrize(
    ("number", "cards", "reason"),
    [
        (3, ["2 of hearts", "3 of hearts", "joker"], "A run is laid with exactly four cards."),
        (3, SEVENS, "You need a run now, not a set."),
        (1, [*SEVENS[:2], "joker"], "A joker is not wild in a set."),
    ],
)
async def test_a_meld_that_will_not_do_gets_the_true_reason(env, number, cards, reason):
    ana = await at(env, "play", number=number, hand=TWO_SETS)
    await lift(ana, *cards)
    assert ana.sees(reason)


async def test_a_meld_set_aside_outlasts_a_reload_and_is_no_longer_needed(env):
    ana = await at(env, "play", number=2, hand=TWO_SETS)
    await lift(ana, *SEVENS, "Set aside as a meld")
    await ana.reload()
    assert len(hand_of(ana)) == 9
    await lift(ana, "king of diamonds", "king of spades", "king of clubs")
    assert ana.sees("You need a run now, not a set.")
    await lift(ana, "Lower the lifted cards", f"Take back: {', '.join(SEVENS)}")
    await ana.reload()
    assert len(hand_of(ana)) == 12


async def test_discard_says_why_it_is_disabled(env):
    ana = await at(env, "play", hand=TWO_SETS)
    assert not ana.buttons("Discard") and ana.sees("Lift a card to discard")
    await lift(ana, *SEVENS[:2])
    assert not ana.buttons("Discard") and ana.sees("To discard, leave only one card lifted")


async def test_every_tap_on_sort_moves_cards_even_after_a_reload(env):
    ana = await at(env, "play", hand=TWO_SETS)
    for name in ("Sort by suit", "Sort by rank", "Sort by suit"):
        before = hand_of(ana)
        await ana.tap(name)
        assert hand_of(ana) != before
        await ana.reload()


async def test_a_rounds_sheet_shows_the_hands_and_stays_until_it_is_left(env):
    ana = await at(env, "deal", turn=1)
    public = env.table.public
    caught = [Translator().cards(each["cards"]) for each in public["caught"]]
    env.play_turn()
    await ana.wait(30)
    assert all(map(ana.sees, caught)) and not hand_of(ana)
    assert ana.sees(re.compile(rf"^Bia, \+{public['sheet'][0]['points'][1]} points?, "))
    await ana.tap("Back to the table")
    assert len(hand_of(ana)) == 11 and ana.sees("Bia, dealer, to act, 11 cards")
    await ana.reload()
    await ana.tap("Scores")
    assert all(map(ana.sees, caught))
    await lift(ana, "Close", Translator()("look_back.open"), Translator()("look_back.earlier"))
    assert all(map(ana.sees, caught))


async def test_the_last_rounds_hands_are_under_the_results_scores(env):
    ana = await env.at_position("onze", 2, lambda p: p["phase"] == "over")
    await ana.until("Scores")
    await ana.tap("Scores")
    assert all(ana.sees(Translator().cards(it["cards"])) for it in env.table.public["caught"])


async def test_the_covering_check_sees_the_hand_the_piles_and_the_melds(env):
    ana = await at(env, "draw", hand=TWO_SETS[:11], melds=CLUBS)
    kinds = [it.key.partition("-")[0] for it in walk(ana.page.controls[0]) if is_a_card(it)]
    assert sorted(kinds) == [*["card"] * 11, "meld", "meld", "offer", "stock"]


async def test_a_seat_says_who_is_close_to_going_out(env):
    def when(p):
        return p["hand_sizes"][1] == 2

    ana = await env.at_position("onze", 2, when, names=ORDINARY_NAMES)
    assert ana.sees(re.compile(r"^Bia, .*2 cards, \d+ points?, close to going out"))
