"""How a game starts, and what each move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from pydantic_core import to_json

from boteco.core.errors import Refusal
from boteco.games.game import Transition
from boteco.games.roti.moves import Draw, Leave, Move, Options, StepIn, StepOut
from boteco.games.roti.spans import expand, to_plain_text
from boteco.games.roti.state import State
from boteco.games.roti.views import DrawnCard, Drew, SeatChanged
from boteco.games.seats import require_turn, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import Sit

PLAYERS = range(2, 21)
# Each draw shuffles these and uses their order as its random seed, so that a record replays.
_SEED_LETTERS = tuple("abcdefghijklmnop")
# Past this, the oldest roles and rules lapse, because a table must fit in one document.
_MAX_IN_FORCE_BYTES = 60_000


def start(names: Sequence[str], options: Options, first: int, _shuffle: Shuffle) -> State:
    return _end_if_no_cards(State(options=options, names=tuple(names), next_seat=first))


def apply(state: State, seat: int, move: Move, shuffle: Shuffle) -> Iterator[Transition[State]]:
    match move:
        case Draw():
            yield _draw(state, seat, shuffle)
        case Sit(name=name):
            _require_player_count(len(state.names) + 1)
            yield SeatChanged(type="sat", name=name), replace(state, names=(*state.names, name))
        case Leave():
            _require_player_count(len(state.names) - 1)
            after = _end_if_no_cards(_remove_seat(state, seat))
            yield SeatChanged(type="left", name=state.names[seat]), after
        case StepOut() if seat in state.present and len(state.present) > 1:
            after = _end_if_no_cards(_step_out(state, seat))
            yield SeatChanged(type="left", name=state.names[seat]), after
        case StepIn() if seat in state.absent:
            absent = tuple(other for other in state.absent if other != seat)
            yield SeatChanged(type="sat", name=state.names[seat]), replace(state, absent=absent)
        case _:
            raise wrong_phase(move.type)


def _draw(state: State, seat: int, shuffle: Shuffle) -> Transition[State]:
    """A draw after the last card starts the next pass through the deck, with nothing in force."""
    if state.is_over:
        state = replace(state, drawn=(), is_over=False, in_force=(), lapsed=0)
    else:
        require_turn(state.turn, seat)
    if not state.cards_left():
        raise Refusal("needs_more_players", "Every card of this deck needs more players.")
    rng, seat = Random("".join(shuffle(_SEED_LETTERS))), state.next_seat
    left = state.copies_left()
    [index] = rng.choices(range(len(left)), left)
    card = state.options.loaded_deck.cards[index]
    others = [state.names[other] for other in state.present if other != seat]
    named = [state.names[seat], *rng.sample(others, min(2, len(others)))]
    drawn_card = DrawnCard(card.type, expand(card.content, named, rng), seat, named[0])
    if card.type in ("role", "regle"):
        state = _put_in_force(state, drawn_card)
    state = replace(
        state,
        next_seat=state.present_from(seat, card.skip),
        drawn=(*state.drawn, index),
        card=drawn_card,
    )
    text = to_plain_text(drawn_card.spans, alcohol_free=state.options.alcohol_free)
    return Drew(seat=seat, name=named[0], text=text), _end_if_no_cards(state)


def _step_out(state: State, seat: int) -> State:
    state = replace(state, absent=(*state.absent, seat))
    return replace(state, next_seat=state.present_from(state.next_seat))


def _remove_seat(state: State, seat: int) -> State:
    def renumber(other: int) -> int:
        return other - 1 if other > seat else other

    def renumber_drawer(card: DrawnCard) -> DrawnCard:
        if card.seat is None or card.seat == seat:
            return replace(card, seat=None)
        return replace(card, seat=renumber(card.seat))

    absent = tuple(renumber(other) for other in state.absent if other != seat)
    after = replace(
        state,
        names=state.names[:seat] + state.names[seat + 1 :],
        absent=() if state.present == [seat] else absent,  # Someone must have the turn.
        card=renumber_drawer(state.card) if state.card else None,
        in_force=tuple(map(renumber_drawer, state.in_force_without_roles_of([seat]))),
    )
    return replace(after, next_seat=after.present_from(renumber(state.next_seat)))


def _end_if_no_cards(state: State) -> State:
    """The roles and rules stay, as the last card is still to be played."""
    return state if state.cards_left() else replace(state, is_over=True)


def _put_in_force(state: State, card: DrawnCard) -> State:
    in_force = (*state.in_force, card)
    sizes = accumulate(len(to_json(each)) for each in reversed(in_force))
    kept = max(1, sum(size <= _MAX_IN_FORCE_BYTES for size in sizes))
    return replace(state, in_force=in_force[-kept:], lapsed=state.lapsed + len(in_force) - kept)


def _require_player_count(players: int) -> None:
    if players not in PLAYERS:
        raise Refusal("bad_seats", f"This game is for {PLAYERS[0]} to {PLAYERS[-1]} players.")
