"""How many cards each round has."""

from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import PACK


def next_hand_size(state: State) -> int:
    largest, size = _largest(state), state.hand_size
    if not state.round:
        return _first(state)
    return size + 1 if size < largest and (state.growing or size == 1) else max(1, size - 1)


def is_last_round(state: State) -> bool:
    """For points, where nobody goes out: the hand is back at its first size."""
    has_come_round = state.round > 1 or _largest(state) == 1
    return state.options.scoring == "points" and has_come_round and state.hand_size == _first(state)


def _first(state: State) -> int:
    return _largest(state) if state.options.first_hand == "largest" else 1


def _largest(state: State) -> int:
    to_deal = len(PACK) - (state.options.manilhas == "vira")
    return min(to_deal // len(state.living), state.options.max_hand or to_deal)
