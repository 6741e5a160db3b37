"""Choosing a card or a bid: by two taps, by dragging and by the keyboard."""

import re

import pytest

from boteco_client.locales import Translator
from tests.support.scenes.base import ORDINARY_NAMES

CARD = re.compile(r"\w+ of \w+(, manilha)?")


async def at(env, when, players=3, game="fodinha", *, one_tap=False, **options):
    fields = {"names": ORDINARY_NAMES, "options": options}
    return await env.at_position(game, players, when, {"one_tap": one_tap}, **fields)


def to(phase, size, turn=0):
    return lambda p: (p["phase"], p["hand_size"], p["turn"]) == (phase, size, [turn])


def leads(size):
    return lambda p: to("play", size)(p) and not p["played"]


def cards_of(client):
    return [words for words in client.words if CARD.fullmatch(words)]


def my_card(env):
    mine = [each["card"] for each in env.table.public["trick"] if each["seat"] == 0]
    return mine and Translator().card(mine[0])


@pytest.mark.parametrize("size", [1, 3, 9])
async def test_a_card_takes_two_taps_whatever_the_size_of_the_hand(env, size):
    ana = await at(env, leads(size), lives=10)
    *others, last = cards_of(ana)
    for card in [*others, last]:
        await ana.tap(card)
        assert not my_card(env) and ana.sees("Tap it again to play it")
    await ana.tap(last)
    assert my_card(env) == last.removesuffix(", manilha")


async def test_a_bid_takes_two_taps(env):
    ana = await at(env, to("bid", 3))
    await ana.tap("Bid 2 tricks")
    await ana.tap("Bid 1 trick")
    assert env.table.public["bids"][0] is None and ana.sees("Tap 1 again to bid it")
    await ana.tap("Bid 1 trick")
    assert env.table.public["bids"][0] == 1


async def test_one_tap_can_be_chosen(env):
    ana = await at(env, leads(3), one_tap=True)
    await ana.tap(CARD)
    assert my_card(env)


async def test_a_card_lifted_before_the_turn_stays_up_and_is_not_played_by_itself(env):
    ana = await at(env, lambda p: to("play", 3, turn=2)(p) and not p["played"])
    card = cards_of(ana)[1]
    await ana.tap(card)
    env.play_turn()
    await ana.until("Tap it again to play it")
    assert not my_card(env)
    await ana.tap(card)
    assert my_card(env) == card.removesuffix(", manilha")


async def test_a_card_is_dragged_to_the_felt_but_not_before_the_bids(env):
    ana = await at(env, lambda p: to("bid", 3)(p) and p["dealer"] == 0)
    await ana.drag(CARD)
    assert ana.sees("Everyone bids before a card is played.")
    await ana.press_key("1")
    while env.table.public["turn"] != [0]:
        env.play_turn()
    await ana.wait(3)
    played = len(env.table.public["played"])
    await ana.drag(CARD)
    assert len(env.table.public["played"]) == played + 1


@pytest.mark.parametrize(
    ("keys", "bid"),
    [(["Numpad 2"], 2), (["1"], None), (["1", "2"], 12), (["1", "Enter"], 1), (["0"], 0)],
)
async def test_digits_bid_and_a_one_waits_for_a_second_digit_in_a_large_hand(env, keys, bid):
    ana = await at(env, to("bid", 13), lives=10)
    await ana.press_key(*keys)
    assert env.table.public["bids"][0] == bid


async def test_arrows_and_enter_play(env):
    ana = await at(env, leads(3))
    cards = cards_of(ana)
    await ana.press_key("Arrow Left", "Arrow Left")
    assert not my_card(env)
    await ana.press_key("Enter")
    assert my_card(env) == cards[1].removesuffix(", manilha")


async def test_a_digit_typed_in_the_chat_beside_the_table_does_not_bid(env):
    ana = await at(env, to("bid", 3))
    await ana.resize((1280, 800))
    await ana._dispatch(ana.field("Message"), "focus")
    await ana.press_key("2")
    assert env.table.public["bids"][0] is None
    await ana._dispatch(ana.field("Message"), "blur")
    await ana.press_key("2")
    assert env.table.public["bids"][0] == 2


def follows(p):
    return p["turn"] == [0] and p["rank"] and p["phase"] == "play" and p["hand_sizes"][0] < 8


async def test_in_mentiroso_a_drag_plays_the_chosen_cards_too(env):
    ana = await at(env, lambda p: follows(p) and p["hand_sizes"][0] > 2, game="mentiroso")
    first, second, *_ = cards_of(ana)
    await ana.tap(first)
    await ana.drag(second)
    assert env.table.public["claims"][-1] == {"seat": 0, "count": 2}


async def test_mentiroso_is_played_by_arrows_and_enter(env):
    ana = await at(env, follows, game="mentiroso")
    await ana.press_key("Arrow Right", "Enter", "Arrow Up", "Enter")
    assert env.table.public["claims"][-1] == {"seat": 0, "count": 1}


async def test_mentiroso_tells_the_player_that_they_took_the_pile(env):
    def took(p):
        return p["showdown"] and p["showdown"]["was_lie"] and p["showdown"]["accused"] == 0

    ana = await at(env, took, game="mentiroso")
    count = env.table.events[-1]["count"]
    assert ana.sees("A lie!, Ana said") and ana.sees(f"You take the pile: {count} card")
    assert ana.sees(f"You took {count} card")
