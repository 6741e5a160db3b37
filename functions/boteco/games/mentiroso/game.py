"""Mentiroso behind the game protocol, and the only road from its state to its views."""

from pydantic import TypeAdapter

from boteco.games.mentiroso import rules
from boteco.games.mentiroso.moves import Move, Options
from boteco.games.mentiroso.state import State
from boteco.games.mentiroso.views import Claim, Public
from boteco.games.protocol import Game, PrivateView


def _public(state: State) -> Public:
    return Public(
        phase=state.phase,
        turn=state.turn,
        winners=state.winners,
        rank=state.rank,
        pile_size=sum(len(batch.cards) for batch in state.pile),
        hand_sizes=tuple(map(len, state.hands)),
        claims=tuple(Claim(seat=batch.seat, count=len(batch.cards)) for batch in state.pile),
        showdown=state.showdown,
    )


GAME: Game[Options, State, Move] = Game(
    name="mentiroso",
    players=range(3, 9),
    default_seats=4,
    options_type=Options,
    state_type=TypeAdapter(State),
    move_type=TypeAdapter(Move),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    public=_public,
    hands=lambda state: state.hands,
    private=lambda state, seat: PrivateView(seat=seat, cards=state.hands[seat]),
)
