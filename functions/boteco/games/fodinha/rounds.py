"""The course of a game, without its cards: hand sizes, dealers, bids, scores and latecomers.

`rules.py` adds the cards. A score sheet, for a game with a real pack, uses these as they are.
"""

from collections.abc import Sequence
from dataclasses import replace

from boteco.core.errors import Refusal
from boteco.games.fodinha.moves import allowed_bids
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import PACK
from boteco.games.fodinha.views import BidMade, PastRound, PointsScored, Scored
from boteco.games.game import LastRoundAgreed, Sat, Transition
from boteco.games.seats import with_seat
from boteco.games.table_moves import Latecomer, require_new_seat, require_no_last_round

PLAYERS = range(2, 9)
ROUNDS_REMEMBERED = 8


def has_next_deal(state: State) -> bool:
    """Tells whether another round will be dealt, if nobody is eliminated first."""
    if state.phase == "over" or state.last_round:
        return False
    return state.phase == "deal" or not _is_back_at_first_size(state)


def takes_latecomers(state: State) -> bool:
    return has_next_deal(state) and all(state.lives)


def next_hand_size(state: State) -> int:
    """A latecomer may have brought the largest size down, even below the last hand's."""
    size, largest = state.hand_size, _largest_hand_size(state)
    if not state.round:
        return _first_hand_size(state)
    if _is_on_last_climb(state) or (size < largest and (state.growing or size == 1)):
        return min(size + 1, largest)
    return min(max(1, size - 1), largest)


def next_hand_size_if_out(state: State) -> int | None:
    """With fewer players the pack allows larger hands, so those at their peak may grow on."""
    at_risk = [seat for seat in state.living if state.lives[seat] <= state.hand_size]
    is_open = state.phase in ("bid", "play") and has_next_deal(state) and not state.points
    if not (is_open and at_risk and len(state.living) > 2):
        return None
    size = next_hand_size(replace(state, lives=with_seat(state.lives, at_risk[0], 0)))
    return None if size == next_hand_size(state) else size


def _is_on_last_climb(state: State) -> bool:
    """Tells whether a game for points that began with its largest hand has got down to one."""
    if state.options.scoring != "points" or state.options.first_hand != "largest":
        return False
    return state.round > 0 and (state.growing or state.hand_size == 1)


def _is_back_at_first_size(state: State) -> bool:
    """A game for points ends there, or as near to it as the pack allows after a latecomer."""
    if state.options.scoring != "points":
        return False
    if state.options.first_hand == "largest":
        return _is_on_last_climb(state) and state.hand_size == _largest_hand_size(state)
    return state.hand_size == 1 and (state.round > 1 or _largest_hand_size(state) == 1)


def _first_hand_size(state: State) -> int:
    return _largest_hand_size(state) if state.options.first_hand == "largest" else 1


def _largest_hand_size(state: State) -> int:
    to_deal = len(PACK) - 1 if state.options.manilhas == "vira" else len(PACK)
    return min(to_deal // len(state.living), state.options.max_hand or to_deal)


def agree_last_round(state: State) -> Transition[State]:
    require_no_last_round(is_over=state.phase == "over", is_agreed=state.last_round)
    state = replace(state, last_round=True)
    return LastRoundAgreed(), _end_early(state) if state.phase == "deal" else state


def _end_early(state: State) -> State:
    return replace(state, phase="over", turn=(), ended_early=True)


def sit(state: State, seat: int) -> Transition[State]:
    require_new_seat(
        seat,
        len(state.lives),
        PLAYERS,
        is_allowed=takes_latecomers(state),
        is_between_deals=state.phase == "deal",
    )
    score = max(state.points) if state.points else min(state.lives)
    return Sat(seat=seat), replace(
        state,
        lives=(*state.lives, min(state.lives)),
        points=(*state.points, score) if state.points else (),
        hands=(*state.hands, ()),
        bids=(*state.bids, None),
        tricks=(*state.tricks, 0),
        lost=(*state.lost, 0),
        bids_made=(*state.bids_made, 0),
        bids_hit=(*state.bids_hit, 0),
        latecomers=(*state.latecomers, Latecomer(seat, state.round, score)),
    )


def open_round(state: State) -> State:
    """Returns the start of the next round, before any card is dealt."""
    size, players = next_hand_size(state), len(state.lives)
    return State(
        options=state.options,
        phase="bid",
        turn=(state.living_after(state.dealer),),
        dealer=state.dealer,
        lives=state.lives,
        hands=((),) * players,
        bids=(None,) * players,
        tricks=(0,) * players,
        lost=(0,) * players,
        bids_made=state.bids_made,
        bids_hit=state.bids_hit,
        points=state.points,
        past=state.past,
        latecomers=state.latecomers,
        round=state.round + 1,
        hand_size=size,
        growing=0 < state.hand_size < size or _is_on_last_climb(state),
    )


def require_bid(state: State, bids: Sequence[int | None], tricks: int, *, is_last: bool) -> None:
    """Checks a bid that follows `bids`. The last is the dealer's."""
    if not 0 <= tricks <= state.hand_size:
        raise Refusal("bid_out_of_range", f"Bid from 0 to {state.hand_size}.")
    if tricks not in allowed_bids(state.hand_size, bids, state.options, is_dealer=is_last):
        raise Refusal("dealer_must_miss", "The dealer may not make the bids add up to the tricks.")


def bid(state: State, seat: int, tricks: int) -> Transition[State]:
    is_dealer = seat == state.dealer
    require_bid(state, state.bids, tricks, is_last=is_dealer)
    return BidMade(seat=seat, tricks=tricks), replace(
        state,
        phase="play" if is_dealer else "bid",
        turn=(state.living_after(seat),),
        bids=with_seat(state.bids, seat, tricks),
    )


def score_round(state: State) -> Transition[State]:
    misses = [abs((bid or 0) - won) for bid, won in zip(state.bids, state.tricks, strict=True)]
    bids_made, bids_hit = list(state.bids_made), list(state.bids_hit)
    for seat, bid in enumerate(state.bids):
        if bid is not None:
            bids_made[seat] += 1
        if bid == state.tricks[seat]:
            bids_hit[seat] += 1
    past = (*state.past, PastRound(state.vira, state.dealer, state.bids, state.played))
    state = replace(
        state, bids_made=tuple(bids_made), bids_hit=tuple(bids_hit), past=past[-ROUNDS_REMEMBERED:]
    )
    event, state = _add_points(state, misses) if state.points else _take_lives(state, misses)
    if len(state.living) <= 1 or _is_back_at_first_size(state):
        return event, replace(state, phase="over")
    if state.last_round:
        return event, _end_early(state)
    dealer = state.living_after(state.dealer)
    return event, replace(state, phase="deal", turn=(dealer,), dealer=dealer)


def _take_lives(state: State, misses: list[int]) -> Transition[State]:
    lives = tuple(max(0, before - miss) for before, miss in zip(state.lives, misses, strict=True))
    if state.options.sudden_death and not any(lives):
        lives = tuple(min(1, before) for before in state.lives)
    lost = tuple(before - after for before, after in zip(state.lives, lives, strict=True))
    return Scored(lost=lost, lives=lives), replace(state, lives=lives, lost=lost)


def _add_points(state: State, misses: list[int]) -> Transition[State]:
    points = tuple(before + miss for before, miss in zip(state.points, misses, strict=True))
    event = PointsScored(lost=state.lost, lives=state.lives, points=points)
    return event, replace(state, points=points)
