from hypothesis import strategies as st

from boteco.games.mentiroso.rules import PACK
from tests.games.kits import swap_cards
from tests.support.games import replay_states

OPTIONS = st.fixed_dictionaries({"winner_leads": st.booleans()})


def assert_cards_conserved(state, record):
    everywhere = [*state.hands, *(batch.cards for batch in state.pile)]
    assert sorted(card for cards in everywhere for card in cards) == sorted(PACK)


def candidate_moves(state, rng):
    return [
        {"type": "challenge"},
        {"type": "accept"},
        {"type": "play", "cards": []},
        *({"type": "play", "cards": [card], "rank": "K"} for card in PACK),
        *({"type": "play", "cards": [card, card]} for card in PACK[:8]),
    ]


def redeal(record, state, seat, rng):
    seen = set()
    for position, _ in replay_states(record):
        seen.update(position.showdown.cards if position.showdown else ())
        seen.update(position.hands[seat] if seat is not None else ())
    return swap_cards(record, [sorted(set(PACK) - seen)], rng)
