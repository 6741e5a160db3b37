"""One function a phase."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from boteco.games.cards import Card, without
from boteco.games.fodinha.bidding import allowed_bids
from boteco.games.fodinha.events import BidMade, Dealt, Played, Scored, TrickTaken, TrickTied
from boteco.games.fodinha.moves import Bid, Deal, Move, Options, Play
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import PACK, SeatCard, taker
from boteco.games.protocol import Event
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.refusals import Refusal

Step = tuple[Event, State]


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
    )


def apply(state: State, seat: int, move: Move, shuffle: Shuffle) -> Iterator[Step]:
    require_turn(state.turn, seat)
    if move.type != state.phase:
        raise wrong_phase(move.type)
    match move:
        case Deal():
            yield _deal(state, shuffle)
        case Bid():
            yield _bid(state, seat, move.tricks)
        case Play():
            yield from _play(state, seat, _chosen_card(state, seat, move.card))


def _deal(state: State, shuffle: Shuffle) -> Step:
    size = _next_hand_size(state)
    pack = iter(shuffle(PACK))
    hands = tuple(tuple(next(pack) for _ in range(size if lives else 0)) for lives in state.lives)
    vira = next(pack)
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
        round=state.round + 1,
        hand_size=size,
        growing=size > state.hand_size,
        vira=vira,
    )


def _next_hand_size(state: State) -> int:
    larger = state.hand_size + 1
    fits = larger * len(state.living) + 1 <= len(PACK)
    return larger if fits and (state.growing or state.hand_size == 1) else state.hand_size - 1


def _bid(state: State, seat: int, tricks: int) -> Step:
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
        # Refused even when right: otherwise guessing would reveal the card.
        if named is not None:
            raise Refusal("card_is_blind", "In a blind round, play without naming a card.")
        return state.hands[seat][0]
    if named is None:
        raise Refusal("card_required", "Name the card to play.")
    return named


def _play(state: State, seat: int, card: Card) -> Iterator[Step]:
    trick = (*state.trick, SeatCard(seat, card))
    complete = len(trick) == len(state.living)
    state = replace(
        state,
        turn=() if complete else (state.living_after(seat),),
        hands=with_seat(state.hands, seat, without(state.hands[seat], [card])),
        trick=trick,
        played=(*state.played, card),
    )
    yield Played(seat=seat, card=card), state
    if complete:
        event, state = _close_trick(state)
        yield event, state
        if not any(state.hands):
            yield _score(state)


def _close_trick(state: State) -> Step:
    assert state.vira is not None
    seat = taker(state.trick, state.vira, state.options.ties)
    leader = state.trick[0].seat if seat is None else seat
    state = replace(
        state, turn=(leader,) if any(state.hands) else (), trick=(), last_trick=state.trick
    )
    if seat is None:
        return TrickTied(), state
    tricks = with_seat(state.tricks, seat, state.tricks[seat] + 1)
    return TrickTaken(seat=seat), replace(state, tricks=tricks)


def _score(state: State) -> Step:
    lives = tuple(
        max(0, before - abs((bid or 0) - taken))
        for before, bid, taken in zip(state.lives, state.bids, state.tricks, strict=True)
    )
    if state.options.sudden_death and not any(lives):
        lives = tuple(min(1, before) for before in state.lives)
    lost = tuple(before - after for before, after in zip(state.lives, lives, strict=True))
    made = (
        count + (bid is not None) for count, bid in zip(state.bids_made, state.bids, strict=True)
    )
    hit = (n + (b == t) for n, b, t in zip(state.bids_hit, state.bids, state.tricks, strict=True))
    event = Scored(lost=lost, lives=lives)
    state = replace(state, lives=lives, lost=lost, bids_made=tuple(made), bids_hit=tuple(hit))
    if len(state.living) <= 1:
        return event, replace(state, phase="over")
    dealer = state.living_after(state.dealer)
    return event, replace(state, phase="deal", turn=(dealer,), dealer=dealer)
