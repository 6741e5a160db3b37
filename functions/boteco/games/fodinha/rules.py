"""How a game starts, and what each move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from boteco.core.errors import Refusal
from boteco.games.cards import Card, without
from boteco.games.fodinha.moves import Bid, Deal, Move, Options, Play, allowed_bids
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import PACK, SeatCard, trick_winner
from boteco.games.fodinha.views import (
    BidMade,
    Dealt,
    PastRound,
    Played,
    PointsScored,
    Scored,
    TiesTaken,
    TrickTaken,
    TrickTied,
)
from boteco.games.game import LastRoundAgreed, Sat, Transition
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import (
    LastRound,
    Latecomer,
    Sit,
    require_new_seat,
    require_no_last_round,
)

PLAYERS = range(2, 9)
ROUNDS_REMEMBERED = 8


def start(names: Sequence[str], options: Options, first: int, _shuffle: Shuffle) -> State:
    players = len(names)
    return State(
        options=options,
        phase="deal",
        turn=(first,),
        dealer=first,
        lives=(options.lives,) * players,
        hands=((),) * players,
        bids=(None,) * players,
        tricks=(0,) * players,
        lost=(0,) * players,
        bids_made=(0,) * players,
        bids_hit=(0,) * players,
        points=(0,) * players if options.scoring == "points" else (),
    )


def apply(state: State, seat: int, move: Move, shuffle: Shuffle) -> Iterator[Transition[State]]:
    if not isinstance(move, LastRound | Sit):
        require_turn(state.turn, seat)
    match state.phase, move:
        case _, LastRound():
            yield _agree_last_round(state)
        case _, Sit():
            yield _sit(state, seat)
        case "deal", Deal():
            yield _deal(state, shuffle)
        case "bid", Bid(tricks=tricks):
            yield _bid(state, seat, tricks)
        case "play", Play(card=card):
            yield from _play(state, seat, _chosen_card(state, seat, card))
        case _:
            raise wrong_phase(move.type)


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


def _agree_last_round(state: State) -> Transition[State]:
    require_no_last_round(is_over=state.phase == "over", is_agreed=state.last_round)
    state = replace(state, last_round=True)
    return LastRoundAgreed(), _end_early(state) if state.phase == "deal" else state


def _end_early(state: State) -> State:
    return replace(state, phase="over", turn=(), ended_early=True)


def _sit(state: State, seat: int) -> Transition[State]:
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


def _deal(state: State, shuffle: Shuffle) -> Transition[State]:
    size = next_hand_size(state)
    pack = iter(shuffle(PACK))
    hands = tuple(tuple(next(pack) for _ in range(size if lives else 0)) for lives in state.lives)
    vira = next(pack) if state.options.manilhas == "vira" else None
    players = len(state.lives)
    return Dealt(seat=state.dealer, hand_size=size, vira=vira), State(
        options=state.options,
        phase="bid",
        turn=(state.living_after(state.dealer),),
        dealer=state.dealer,
        lives=state.lives,
        hands=hands,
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
        vira=vira,
    )


def _bid(state: State, seat: int, tricks: int) -> Transition[State]:
    is_dealer = seat == state.dealer
    if not 0 <= tricks <= state.hand_size:
        raise Refusal("bid_out_of_range", f"Bid from 0 to {state.hand_size}.")
    if tricks not in allowed_bids(state.hand_size, state.bids, state.options, is_dealer=is_dealer):
        raise Refusal("dealer_must_miss", "The dealer may not make the bids add up to the tricks.")
    return BidMade(seat=seat, tricks=tricks), replace(
        state,
        phase="play" if is_dealer else "bid",
        turn=(state.living_after(seat),),
        bids=with_seat(state.bids, seat, tricks),
    )


def _chosen_card(state: State, seat: int, named: Card | None) -> Card:
    if state.blind:
        # Even the right card is refused, as otherwise guessing would reveal it.
        if named is not None:
            raise Refusal("card_is_blind", "In a blind round, play without naming a card.")
        return state.hands[seat][0]
    if named is None:
        raise Refusal("card_required", "Name the card to play.")
    return named


def _play(state: State, seat: int, card: Card) -> Iterator[Transition[State]]:
    trick = (*state.trick, SeatCard(seat, card))
    is_complete = len(trick) == len(state.living)
    state = replace(
        state,
        turn=() if is_complete else (state.living_after(seat),),
        hands=with_seat(state.hands, seat, without(state.hands[seat], [card])),
        trick=trick,
        played=(*state.played, card),
    )
    yield Played(seat=seat, card=card), state
    if is_complete:
        event, state = _close_trick(state)
        yield event, state
        if not any(state.hands):
            yield _score_round(state)


def _close_trick(state: State) -> Transition[State]:
    seat = trick_winner(state.trick, state.vira, state.options.ties)
    leader = state.trick[0].seat if seat is None else seat
    worth = 1 + state.carried
    turn = (leader,) if any(state.hands) else ()
    state = replace(state, turn=turn, trick=(), last_trick=state.trick, carried=0)
    if seat is None:
        carries = state.options.ties_carry and any(state.hands)
        return TrickTied(), replace(state, carried=worth if carries else 0)
    event = TrickTaken(seat=seat) if worth == 1 else TiesTaken(seat=seat, tricks=worth)
    return event, replace(state, tricks=with_seat(state.tricks, seat, state.tricks[seat] + worth))


def _score_round(state: State) -> Transition[State]:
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
