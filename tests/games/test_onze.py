from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.core.errors import Refusal
from boteco.games.onze.contracts import arrange, find_contract
from boteco.games.onze.game import GAME
from boteco.games.onze.melds import PACK, Meld, ends_taking, require_valid_meld
from boteco.games.onze.moves import Options
from boteco.games.onze.views import RoundScore
from boteco.games.shuffles import RecordedShuffles
from tests.support.examples import examples
from tests.support.tables import refused

RUN_RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
# There are few enough kinds of card that a random hand often holds a meld.
MELD_PRONE_CARDS = st.sampled_from(
    [*(r + s for r in "A23QK" for s in "hhs"), "Jh", "4h", "Ad", "joker", "joker"]
)


def every_run(length):
    for suit, low in product("dshc", range(len(RUN_RANKS) - length + 1)):
        yield from product(*((rank + suit, "joker") for rank in RUN_RANKS[low : low + length]))


RUNS = {length: set(every_run(length)) - {("joker",) * length} for length in (4, 5)}
SETS = {tuple(r + s for s in suits) for r in RUN_RANKS for suits in permutations("dshc", 3)}
SETS.add(("joker",) * 3)


def accepts(kind, cards, **options):
    with suppress(Refusal):
        require_valid_meld(kind, cards, Options(**options))
        return True
    return False


def make_state(hands, **fields):
    state = GAME.start(["Ana", "Bia"], Options(), 0, None)
    hands = tuple(tuple(hand.split()) for hand in hands)
    return replace(
        state, **{"phase": "play", "round": 1, "stock": ("9c",), "hands": hands} | fields
    )


def apply_move(state, seat, top="", **move):
    *_, (_, state) = GAME.apply(state, seat, GAME.parse_move(move), RecordedShuffles([top.split()]))
    return state


def test_every_listed_meld_is_accepted():
    assert all(accepts("run", run) for run in RUNS[4])
    assert all(accepts("set", cards) for cards in SETS)


@examples(1500)
@given(st.lists(MELD_PRONE_CARDS, min_size=2, max_size=5), st.booleans())
def test_meld_validation_agrees_with_a_list_of_every_meld(cards, one_joker):
    is_run = tuple(cards) in RUNS[4] and not (one_joker and cards.count("joker") > 1)
    assert accepts("run", cards, one_joker_runs=one_joker) == is_run
    assert accepts("set", cards) == (tuple(cards) in SETS)


def test_a_run_takes_exactly_the_cards_that_make_a_longer_one():
    for run, card in product([run for run in RUNS[4] if "h" in "".join(run)], set(PACK)):
        longer = {"low": (card, *run), "high": (*run, card)}
        expected = [end for end, cards in longer.items() if cards in RUNS[5]]
        assert ends_taking(Meld(0, "run", run), card) == expected


@examples(150)
@given(st.lists(MELD_PRONE_CARDS, min_size=7, max_size=10))
def test_finding_a_contract_agrees_with_brute_force(hand):
    def makes_contract(places):
        rest = [card for place, card in enumerate(hand) if place not in places]
        is_set = tuple(hand[place] for place in places) in SETS
        return is_set and not RUNS[4].isdisjoint(permutations(rest, 4))

    found = find_contract(tuple(hand), ("run", "set"), Options())
    assert (found is not None) == any(map(makes_contract, combinations(range(len(hand)), 3)))


def test_a_selection_is_put_in_order_unless_its_own_order_works():
    assert arrange(["8h", "5h", "joker", "6h"], Options()).cards == ["5h", "6h", "joker", "8h"]
    assert arrange(["joker", "5h", "6h", "7h"], Options()).cards[0] == "joker"


@pytest.mark.parametrize(
    ("kind", "cards", "code"),
    [
        ("set", "", "meld_size"),
        ("set", "7d 7s 7h 7c", "meld_size"),
        ("set", "7d 7s 8h", "set_ranks"),
        ("set", "7d 7d 7h", "set_suits"),
        ("set", "7d 7s joker", "set_joker"),
        ("set", "Qd Qs Qh", "card_not_held"),
        ("run", "joker joker joker joker", "run_needs_natural"),
        ("run", "5h 6h 7d 8h", "run_suits"),
        ("run", "8h 7h 6h 5h", "run_order"),
        ("run", "joker Ah 2h 3h", "run_past_ace"),
        ("run", "Kh Ah 2h 3h", "run_past_ace"),
        ("run", "5h 6h 6h 7h", "run_repeats"),
        ("run", "5h 6h 7h 9h", "run_order"),
    ],
)
def test_an_illegal_meld_is_refused_with_its_reason(kind, cards, code):
    state = make_state(["7d 7s 7h Kd Ks Kc 9s", "5d"], round=1 if kind == "set" else 2)
    melds = [{"kind": kind, "cards": cards.split()}, {"kind": "set", "cards": ["Kd", "Ks", "Kc"]}]
    with refused(code):
        apply_move(state, 0, type="meld", melds=melds)


@pytest.mark.parametrize(
    ("needed", "cards", "code"),
    [
        ("run run", "5h 6h joker", "run_size"),
        ("run run", "5h 9d joker", "run_size"),
        ("run run", "7d 7s joker", "set_not_needed"),
        ("run run", "7d 7s 7h", "set_not_needed"),
        ("run", "2h Kh 3h Ah", "run_past_ace"),
        ("run", "9h 5h 7h 6h", "run_order"),
        ("run", "5h 6h 5h 7h", "run_repeats"),
        ("run", "5h 6h 7d 8h", "run_suits"),
        ("set set", "5h 6h 7h 8h", "run_not_needed"),
        ("set set", "7d 7s 7h 9c", "set_size"),
        ("set set", "7d 7s 8h", "set_ranks"),
        ("run set", "5h 6h 7h", "run_size"),
        ("run set", "5h 6h 7h 8h 9h", "run_size"),
        ("run set", "7d 7s 7h 7c", "set_size"),
        ("run set", "7d 7s joker", "set_joker"),
        ("run set", "7d 7d 7h", "set_suits"),
        ("run set", "7d 8s", "meld_size"),
        ("", "7d 7s 7h", "contract_complete"),
    ],
)
def test_a_selection_is_refused_as_the_meld_that_it_was_meant_to_be(needed, cards, code):
    with refused(code):
        arrange(cards.split(), Options(), needed.split())


@pytest.mark.parametrize(
    ("meld", "card", "ends", "code"),
    [
        ("7d 7s 7h", "8d", "high", "set_ranks"),
        ("7d 7s 7h", "7c", "high", "set_takes_its_own"),
        ("7d 7s 7h", "joker", "high", "set_joker"),
        ("joker joker joker", "7d", "high", "set_of_jokers"),
        ("5h 6h joker 8h", "9d", "low high", "run_suits"),
        ("5h 6h joker 8h", "10h", "low high", "run_order"),
        ("5h 6h joker 8h", "4h", "high", "run_other_end"),
        ("5h 6h joker 8h", "6h", "low high", "run_repeats"),
        ("5h 6h joker 8h", "7h", "low high", "run_joker_stays"),
        ("Jh Qh Kh Ah", "2h", "low high", "run_past_ace"),
        ("Jh Qh Kh Ah", "5h", "low high", "run_order"),
        ("Jh Qh Kh joker", "joker", "high", "run_past_ace"),
        ("Ah 2h 3h 4h", "Kh", "low high", "run_past_ace"),
    ],
)
def test_a_card_that_does_not_fit_a_meld_is_refused_with_its_reason(meld, card, ends, code):
    cards = tuple(meld.split())
    laid = Meld(0, "set" if len(cards) == 3 else "run", cards)
    state = make_state([f"{card} 9s", "5d"], melds=(laid,))
    for end in ends.split():
        with refused(code):
            apply_move(state, 0, type="extend", meld=0, card=card, end=end)


@pytest.mark.parametrize("round_number", [1, 6])
def test_every_hand_shows_from_the_scoring_until_the_next_deal(round_number):
    def caught(state):
        return [hand.cards for hand in GAME.public_view(state).caught]

    state = make_state(["7d 2s", "joker Kd 4c"], round=round_number)
    assert caught(state) == caught(GAME.start(["Ana", "Bia"], Options(), 0, None)) == []
    state = apply_move(state, 0, type="discard", card="7d")
    assert caught(state) == [("2s",), ("4c", "Kd", "joker")]
    if state.turn:
        assert caught(apply_move(state, 1, type="deal")) == []


def test_the_last_card_is_kept_for_the_discard():
    state = make_state(["7d", "5d"], melds=(Meld(0, "set", ("7d", "7s", "7h")),))
    with refused("keep_a_discard"):
        apply_move(state, 0, type="extend", meld=0, card="7d")


def test_an_empty_stock_is_made_again_from_the_covered_discards():
    state = make_state(["7d", "5d"], phase="draw", stock=(), covered=("Kd", "4s", "9h"), offer="Qc")
    state = apply_move(state, 0, top="9h", type="draw", source="stock")
    assert (state.hands[0], state.stock, state.offer) == (("7d", "9h"), ("4s", "Kd"), "Qc")


def test_with_nothing_left_to_draw_the_round_is_scored():
    state = apply_move(make_state(["7d joker Ah", "Kd 2s"], stock=()), 0, type="discard", card="7d")
    assert (state.phase, state.scores, state.turn) == ("deal", (31, 10), (1,))


def test_equal_totals_share_the_win():
    state = make_state(["7d 2s", "Kd"], round=6, sheet=(RoundScore((25, 15)),))
    assert GAME.public_view(apply_move(state, 0, type="discard", card="7d")).winners == (0, 1)
