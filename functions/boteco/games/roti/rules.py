"""One function a move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from boteco.games.protocol import Event
from boteco.games.roti.moves import Draw, Leave, Move, Options, Sit
from boteco.games.roti.spans import expand, plain
from boteco.games.roti.state import State
from boteco.games.roti.views import Drew, Moved, Shown
from boteco.games.seats import require_turn
from boteco.games.shuffles import Shuffle
from boteco.refusals import Refusal

PLAYERS = range(2, 21)
# Each draw shuffles these and rolls everything from their order, so that a record replays.
_LOTS = tuple("abcdefghijklmnop")
# Past this, the oldest roles and rules lapse: the table must fit in one document.
_IN_FORCE_BUDGET = 60_000
_SPAN_COST = 80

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


def _draw(state: State, seat: int, shuffle: Shuffle) -> Step:
    """A draw after the last card starts the next pass."""
    if state.is_over:
        state = replace(state, drawn=(), is_over=False)
    else:
        require_turn(state.turn, seat)
    if not state.cards_left():
        raise Refusal("needs_more_players", "Every card of this deck needs more players.")
    chance, seat = Random("".join(shuffle(_LOTS))), state.next_seat
    left = state.copies_left()
    [place] = chance.choices(range(len(left)), left)
    card, others = state.options.cards.cards[place], [*state.names[:seat], *state.names[seat + 1 :]]
    cast = [state.names[seat], *chance.sample(others, min(2, len(others)))]
    shown = Shown(card.type, expand(card.content, cast, chance), seat, cast[0])
    state = replace(
        state,
        next_seat=(seat + card.skip) % len(state.names),
        drawn=(*state.drawn, place),
        card=shown,
        in_force=_fitting((*state.in_force, shown))
        if card.type in ("role", "regle")
        else state.in_force,
    )
    return Drew(seat=seat, name=cast[0], text=plain(shown.spans)), _over_if_spent(state)


def _without(state: State, seat: int) -> State:
    def moved(shown: Shown) -> Shown:
        holder = None if shown.seat in (None, seat) else shown.seat
        return replace(shown, seat=holder and holder - (holder > seat))

    names = state.names[:seat] + state.names[seat + 1 :]
    kept = (each for each in state.in_force if each.type != "role" or each.seat != seat)
    return replace(
        state,
        names=names,
        next_seat=(state.next_seat - (state.next_seat > seat)) % len(names),
        card=state.card and moved(state.card),
        in_force=tuple(map(moved, kept)),
    )


def _over_if_spent(state: State) -> State:
    return state if state.cards_left() else replace(state, is_over=True, in_force=())


def _fitting(in_force: tuple[Shown, ...]) -> tuple[Shown, ...]:
    costs = [sum(len(span.text.encode()) + _SPAN_COST for span in each.spans) for each in in_force]
    while sum(costs) > _IN_FORCE_BUDGET and len(costs) > 1:
        del costs[0]
    return in_force[-len(costs) :]


def _require_room_for(players: int) -> None:
    if players not in PLAYERS:
        raise Refusal("bad_seats", f"This game is for {PLAYERS[0]} to {PLAYERS[-1]} players.")
