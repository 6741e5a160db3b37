from hypothesis import strategies as st

CARDS = [
    {
        "type": kind,
        "content": f"{kind} {n}: {{j1}} {{a|{{j2}}}} {{b1-9}}",
        "count": 1 + n % 2,
        "skipTurn": n % 3,
    }
    for kind in ("action", "role", "regle")
    for n in range(8)
]
OPTIONS = st.fixed_dictionaries(
    {
        "deck": st.just({"info": {"nom": "Test"}, "cards": CARDS}),
        "length": st.sampled_from(["all", 5]),
        "alcohol_free": st.booleans(),
    }
)


def assert_cards_conserved(state, record):
    for place, left in enumerate(state.copies_left()):
        assert left + state.drawn.count(place) == CARDS[place]["count"]


def candidate_moves(state, rng):
    return [{"type": "draw"}, {"type": "peek"}]


def redeal(record, state, seat, rng):
    """Changes the text of every card that has not been drawn."""
    cards = [
        card if n in state.drawn else card | {"content": "Other"} for n, card in enumerate(CARDS)
    ]
    deck = {"info": {"nom": "Test"}, "cards": cards}
    return record | {"options": record["options"] | {"deck": deck}}
