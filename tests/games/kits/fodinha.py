from hypothesis import strategies as st

from boteco.games.fodinha.tricks import PACK
from boteco.games.records import parse_record, replay
from tests.games.kits import shuffle_hidden

OPTIONS = st.fixed_dictionaries(
    {
        "lives": st.integers(1, 5),
        "ties": st.sampled_from(["void", "cancel", "suit"]),
        "dealer_must_miss": st.booleans(),
        "blind_one": st.booleans(),
        "sudden_death": st.booleans(),
        "manilhas": st.sampled_from(["vira", "fixed"]),
        "max_hand": st.sampled_from([0, 0, 1, 2, 5, 20]),
        "first_hand": st.sampled_from(["one", "largest"]),
        "ties_carry": st.booleans(),
        "scoring": st.sampled_from(["lives", "points"]),
    }
)


def assert_cards_conserved(state, record):
    if not record["shuffles"]:
        assert not any(state.hands)
        return
    turned = [state.vira] if state.options.manilhas == "vira" else []
    in_play = [*(card for hand in state.hands for card in hand), *state.played, *turned]
    stock = record["shuffles"][-1][len(in_play) :]
    assert sorted([*in_play, *stock]) == sorted(PACK)
    dealt_to = sum(1 for lives, lost in zip(state.lives, state.lost, strict=True) if lives + lost)
    dealt_to -= sum(each.rounds_missed == state.round for each in state.latecomers)
    assert len(in_play) == state.hand_size * dealt_to + len(turned)


def candidate_moves(state, rng):
    return [
        {"type": "deal"},
        {"type": "play"},
        {"type": "fold"},
        *({"type": "bid", "tricks": tricks} for tricks in (-1, 0, 1, state.hand_size + 1, "1")),
        *({"type": "play", "card": card} for card in (*PACK, "9d", "Zz")),
    ]


def redeal(record, state, seat, rng):
    face_up = []
    for frame in replay(parse_record(record)):
        if frame.event and frame.event.type == "dealt":
            face_up.append({frame.event.vira})
        elif frame.event and frame.event.type == "played":
            face_up[-1].add(frame.event.card)
    if face_up and seat is not None and state.lives[seat]:
        is_blind = state.options.blind_one and state.hand_size == 1
        for holder, hand in enumerate(state.hands):
            is_visible = holder != seat if is_blind else holder == seat
            if is_visible:
                face_up[-1].update(hand)
    packs = zip(record["shuffles"], face_up, strict=True)
    return record | {
        "shuffles": [shuffle_hidden(pack, set(pack) - seen, rng) for pack, seen in packs]
    }
