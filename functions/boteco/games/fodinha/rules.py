"""How a game starts, and what each move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from boteco.core.errors import Refusal
from boteco.games.cards import Card, without
from boteco.games.fodinha import rounds
from boteco.games.fodinha.moves import Bid, Deal, Move, Options, Play
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import PACK, SeatCard, trick_winner
from boteco.games.fodinha.views import (
    Dealt,
    Played,
    TiesTaken,
    TrickTaken,
    TrickTied,
)
from boteco.games.game import Transition
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import (
    LastRound,
    Sit,
)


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
            yield rounds.agree_last_round(state)
        case _, Sit():
            yield rounds.sit(state, seat)
        case "deal", Deal():
            yield _deal(state, shuffle)
        case "bid", Bid(tricks=tricks):
            yield rounds.bid(state, seat, tricks)
        case "play", Play(card=card):
            yield from _play(state, seat, _chosen_card(state, seat, card))
        case _:
            raise wrong_phase(move.type)


def _deal(state: State, shuffle: Shuffle) -> Transition[State]:
    state, pack = rounds.open_round(state), iter(shuffle(PACK))
    size = state.hand_size
    hands = tuple(tuple(next(pack) for _ in range(size if lives else 0)) for lives in state.lives)
    vira = next(pack) if state.options.manilhas == "vira" else None
    dealt = Dealt(seat=state.dealer, hand_size=size, vira=vira)
    return dealt, replace(state, hands=hands, vira=vira)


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
            yield rounds.score_round(state)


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
