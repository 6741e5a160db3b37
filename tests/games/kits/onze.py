from itertools import groupby

from hypothesis import strategies as st

from boteco.games.onze.melds import PACK, POINTS
from tests.games.kits import relabelled
from tests.support.games import positions_of

OPTIONS = st.fixed_dictionaries(
    {"one_joker_runs": st.booleans(), "claim_seconds": st.integers(0, 10)}
)
EXAMPLES_THAT_END = 4


def check_cards(state, record):
    if state.round:
        piles = [*state.hands, state.stock, state.covered, *(meld.cards for meld in state.melds)]
        cards = [card for pile in piles for card in pile] + [state.offer] * bool(state.offer)
        assert sorted(cards) == sorted(PACK)


def attempts(state, rng):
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
    """Only the latest round. Once it is scored, a card swaps only with one of equal points."""
    seen, shuffles_before = set(), 0
    for position, shuffles in positions_of(record):
        if position.round < state.round:
            shuffles_before = shuffles
        else:
            seen.update([position.offer], position.hands[seat] if seat is not None else ())
            seen.update(card for meld in position.melds for card in meld.cards)
    hidden = sorted(set(PACK) - seen - {"joker"})
    # Kept apart, because a hand of nothing but 2s and 3s ends the round for all to see.
    worth = POINTS.get if state.phase in ("deal", "over") else lambda card: bool(POINTS[card])
    kinds = [list(cards) for _, cards in groupby(sorted(hidden, key=worth), worth)]
    twin = relabelled(record, kinds, rng)["shuffles"]
    return record | {"shuffles": record["shuffles"][:shuffles_before] + twin[shuffles_before:]}
