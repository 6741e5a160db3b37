"""Checks `sharp`, hints and the coach against a solver that tries every deal and order of play."""

from functools import cache
from itertools import chain, islice, permutations, product
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boteco.games.bots import adviser_for, coach_for
from boteco.games.fodinha.bots.dominance import undominated_bids, undominated_cards
from boteco.games.fodinha.bots.knowledge import Knowledge
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.game import GAME
from boteco.games.fodinha.tricks import PACK, SeatCard, strength, trick_winner
from boteco.games.records import parse_record, replay
from tests.games.kits import kit_for
from tests.support.examples import examples
from tests.support.games import play_bot_game

ME, THEM = 0, 1
MAX_HIDDEN_CARDS = 3


def possible_rival_cards(public, private):
    """Yields the rivals' cards for each trick that is left. One card stands for all its equals."""
    seen = {public.vira, *public.played, *private.cards}
    by_strength = {}
    for card in (card for card in PACK if card not in seen):
        by_strength.setdefault(strength(card, public.vira, public.options.ties), []).append(card)
    rivals, table = sum(map(bool, public.lives)) - 1, [each.card for each in public.trick]

    def deal(cards):
        if len(cards) == rivals * len(private.cards):
            yield [tuple(cards[at : at + rivals]) for at in range(0, len(cards), rivals)]
            return
        for equals in by_strength.values():
            for card in islice((card for card in equals if card not in cards), 1):
                yield from deal([*cards, card])

    return deal(table)


@cache
def winning_side(mine, theirs, vira, ties):
    return trick_winner(
        [SeatCard(ME, mine), *(SeatCard(THEM, card) for card in theirs)], vira, ties
    )


def solve(public, private):
    """Maps each pair of moves to whether the first ever loses more than the second."""
    options, seat = public.options, private.seat

    def tricks(order, rival_cards):
        won, worth = public.tricks[seat], 1 + public.carried
        for trick in zip(order, rival_cards, strict=True):
            side = winning_side(*trick, public.vira, options.ties)
            if side == ME:
                won += worth
            worth = worth + 1 if side is None and options.ties_carry else 1
        return won

    def loss(bid, won):
        return min(abs(bid - won), public.hand_size if public.points else public.lives[seat])

    orders = list(permutations(private.cards))
    outcomes = {
        tuple(tricks(each, rival_cards) for each in orders)
        for rival_cards in possible_rival_cards(public, private)
    }
    if public.phase == "bid":
        reach, bids = set(chain(*outcomes)), legal_bids(public, seat)
        return {(a, b): any(loss(a, n) > loss(b, n) for n in reach) for a in bids for b in bids}
    worse, bid = {(a, b): False for a in private.cards for b in private.cards}, public.bids[seat]
    for outcome, order in product(outcomes, orders):
        lost = {each: loss(bid, won) for each, won in zip(orders, outcome, strict=True)}
        for other in order[1:]:
            swapped = tuple({other: order[0], order[0]: other}.get(card, card) for card in order)
            worse[order[0], other] |= lost[order] > lost[swapped]
    return worse


def small_positions(options, players, seed):
    for state, _ in islice(play_bot_game(GAME, ["random"] * players, options, seed), 150):
        if state.phase in ("bid", "play") and not state.blind:
            public, private = GAME.public_view(state), GAME.bot_view(state, state.turn[0])
            hidden = (len(state.living) - 1) * len(private.cards) - len(public.trick)
            has_a_choice = state.phase == "bid" or len(private.cards) > 1
            if has_a_choice and len(private.cards) <= 3 and hidden <= MAX_HIDDEN_CARDS:
                yield public, private


@examples(8)
@example(options={"ties": "suit", "ties_carry": True, "max_hand": 2}, players=4, seed=1)
@given(options=kit_for("fodinha").OPTIONS, players=st.integers(2, 4), seed=st.integers(0, 2**32))
def test_dominated_moves_are_found_exactly_and_never_hinted_or_taught(options, players, seed):
    for public, private in islice(small_positions(options, players, seed), 14):
        worse, knowledge = solve(public, private), Knowledge(public, private)
        dominated = {a for a, b in worse if worse[a, b] and not worse[b, a]}
        if public.phase == "bid":
            bids = legal_bids(public, private.seat)
            assert dominated == set(bids) - set(undominated_bids(knowledge, bids))
        else:
            undominated = undominated_cards(knowledge)
            assert dominated == {
                each for each in private.cards if knowledge.strength(each) not in undominated
            }
        if dominated:
            taught, _ = min(
                coach_for(GAME)(public, private, Random(seed)), key=lambda each: each[1]
            )
            for move in (adviser_for(GAME)(public, private, Random(seed)).move, taught):
                assert getattr(move, "card", None) not in dominated
                assert getattr(move, "tricks", None) not in dominated


@pytest.mark.parametrize("hand", ["5c 4h 7h", "5h 5s 4h", "5c 4h 4s 6h 6s 7h"])
def test_a_dealer_with_a_sure_trick_who_may_not_bid_one_bids_two(hand):
    cards = hand.split()
    rest = [card for card in PACK if card not in (*cards, "4c") and card[0] != "5"]
    options = {"dealer_must_miss": True, "first_hand": "largest", "max_hand": len(cards)}
    bids = [
        {"seat": 1, "type": "bid", "tricks": 0},
        {"seat": 2, "type": "bid", "tricks": len(cards) - 1},
    ]
    record = {"game": "fodinha", "players": ["Bot", "Bia", "Caio"], "first": 0, "options": options}
    shuffle = list(chain(cards, rest[: 2 * len(cards)], ["4c"]))
    moves = [{"seat": 0, "type": "deal"}, *bids]
    *_, now = replay(parse_record(record | {"shuffles": [shuffle], "moves": moves}))
    chosen = {
        adviser_for(GAME)(now.public, now.private(0), Random(n)).move.tricks for n in range(20)
    }
    assert chosen == {2}
