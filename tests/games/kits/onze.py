from hypothesis import strategies as st

from boteco.games.onze.melds import PACK, POINTS
from tests.games.kits import swap_cards
from tests.support.games import replay_states

OPTIONS = st.fixed_dictionaries(
    {"one_joker_runs": st.booleans(), "claim_seconds": st.integers(0, 10)}
)
WHOLE_GAME_EXAMPLES = 4


def assert_cards_conserved(state, record):
    if state.round:
        piles = [*state.hands, state.stock, state.covered, *(meld.cards for meld in state.melds)]
        cards = [card for pile in piles for card in pile]
        if state.offer:
            cards.append(state.offer)
        assert sorted(cards) == sorted(PACK)


def candidate_moves(state, rng):
    cards = rng.sample(PACK, 12)
    sets = [{"kind": "set", "cards": [rank + suit for suit in "dsh"]} for rank in "7K"]
    return [
        {"type": "deal"},
        {"type": "draw", "source": "stock"},
        {"type": "draw", "source": "sleeve"},
        {"type": "meld", "melds": sets},
        {"type": "meld", "melds": []},
        *({"type": kind, "card": card} for kind in ("discard", "claim") for card in cards),
        *({"type": "extend", "meld": n - 1, "card": c, "end": "low"} for n, c in enumerate(cards)),
        *(
            {"type": "extend", "meld": meld, "card": card, "end": end}
            for seat in state.turn
            for card in state.hands[seat][:3]
            for meld in range(len(state.melds))
            for end in ("low", "high")
        ),
    ]


def redeal(record, state, seat, rng):
    """Redeals only the latest round. Once that is scored, everyone has seen every hand."""
    seen, shuffles_before = set(), 0
    for position, shuffles in replay_states(record):
        if position.round < state.round:
            shuffles_before = shuffles
        else:
            is_seated = seat in range(len(position.hands))
            seen.update([position.offer], position.hands[seat] if is_seated else ())
            seen.update(card for meld in position.melds for card in meld.cards)
    if state.phase in ("deal", "over"):
        seen.update(card for hand in state.hands for card in hand)
    hidden = sorted(set(PACK) - seen - {"joker"})
    # Cards worth nothing swap only with each other, as a hand of them ends the round in public.
    groups = [[card for card in hidden if bool(POINTS[card]) == counts] for counts in (False, True)]
    redealt = swap_cards(record, groups, rng)["shuffles"]
    return record | {"shuffles": record["shuffles"][:shuffles_before] + redealt[shuffles_before:]}
