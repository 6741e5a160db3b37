"""One function a move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from pydantic_core import to_json

from boteco.core.errors import Refusal
from boteco.games.game import Event
from boteco.games.roti.moves import Draw, Leave, Move, Options, Sit, StepIn, StepOut
from boteco.games.roti.spans import expand, plain
from boteco.games.roti.state import State
from boteco.games.roti.views import DrawnCard, Drew, Moved
from boteco.games.seats import require_turn, wrong_phase
from boteco.games.shuffles import Shuffle

PLAYERS = range(2, 21)
# Each draw shuffles these and rolls everything from their order, so that a record replays.
_LOTS = tuple("abcdefghijklmnop")
# Past this, the oldest roles and rules lapse: the table must fit in one document.
_IN_FORCE_BYTES = 60_000

Step = tuple[Event, State]


def start(names: Sequence[str], options: Options, first: int, _shuffle: Shuffle) -> State:
    return _over_if_spent(State(options=options, names=tuple(names), next_seat=first))


def apply(state: State, seat: int, move: Move, shuffle: Shuffle) -> Iterator[Step]:
    match move:
        case Draw():
            yield _draw(state, seat, shuffle)
        case Sit(name=name):
            _require_room_for(len(state.names) + 1)
            yield Moved(type="sat", name=name), replace(state, names=(*state.names, name))
        case Leave():
            _require_room_for(len(state.names) - 1)
            yield Moved(type="left", name=state.names[seat]), _over_if_spent(_without(state, seat))
        case StepOut() if seat in state.present and len(state.present) > 1:
            yield Moved(type="left", name=state.names[seat]), _over_if_spent(_out(state, seat))
        case StepIn() if seat in state.absent:
            absent = tuple(other for other in state.absent if other != seat)
            yield Moved(type="sat", name=state.names[seat]), replace(state, absent=absent)
        case _:
            raise wrong_phase(move.type)


def _draw(state: State, seat: int, shuffle: Shuffle) -> Step:
    """A draw after the last card starts the next pass."""
    if state.is_over:
        state = replace(state, drawn=(), is_over=False)
    else:
        require_turn(state.turn, seat)
    if not state.cards_left():
        raise Refusal("needs_more_players", "Every card of this deck needs more players.")
    rng, seat = Random("".join(shuffle(_LOTS))), state.next_seat
    left = state.copies_left()
    [place] = rng.choices(range(len(left)), left)
    card = state.options.cards.cards[place]
    others = [state.names[other] for other in state.present if other != seat]
    cast = [state.names[seat], *rng.sample(others, min(2, len(others)))]
    shown = DrawnCard(card.type, expand(card.content, cast, rng), seat, cast[0])
    state = replace(
        state,
        next_seat=state.present_from(seat, card.skip),
        drawn=(*state.drawn, place),
        card=shown,
        in_force=_fitting((*state.in_force, shown))
        if card.type in ("role", "regle")
        else state.in_force,
    )
    text = plain(shown.spans, alcohol_free=state.options.alcohol_free)
    return Drew(seat=seat, name=cast[0], text=text), _over_if_spent(state)


def _out(state: State, seat: int) -> State:
    state = replace(state, absent=(*state.absent, seat), in_force=_less_roles_of(state, seat))
    return replace(state, next_seat=state.present_from(state.next_seat))


def _without(state: State, seat: int) -> State:
    def moved(shown: DrawnCard) -> DrawnCard:
        holder = None if shown.seat in (None, seat) else shown.seat
        return replace(shown, seat=holder and holder - (holder > seat))

    absent = tuple(other - (other > seat) for other in state.absent if other != seat)
    after = replace(
        state,
        names=state.names[:seat] + state.names[seat + 1 :],
        absent=() if state.present == [seat] else absent,
        card=state.card and moved(state.card),
        in_force=tuple(map(moved, _less_roles_of(state, seat))),
    )
    return replace(after, next_seat=after.present_from(state.next_seat - (state.next_seat > seat)))


def _less_roles_of(state: State, seat: int) -> tuple[DrawnCard, ...]:
    return tuple(each for each in state.in_force if each.type != "role" or each.seat != seat)


def _over_if_spent(state: State) -> State:
    return state if state.cards_left() else replace(state, is_over=True, in_force=())


def _fitting(in_force: tuple[DrawnCard, ...]) -> tuple[DrawnCard, ...]:
    sizes = accumulate(len(to_json(each)) for each in reversed(in_force))
    return in_force[-max(1, sum(size <= _IN_FORCE_BYTES for size in sizes)) :]


def _require_room_for(players: int) -> None:
    if players not in PLAYERS:
        raise Refusal("bad_seats", f"This game is for {PLAYERS[0]} to {PLAYERS[-1]} players.")
