"""The course of a game, without its cards: starters, scores and latecomers.

`rules.py` adds the cards. A score sheet, for a game with a real pack, uses these as they are.
"""

from dataclasses import replace

from boteco.games.cards import sort_cards
from boteco.games.game import LastRoundAgreed, Sat, Transition
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.state import State
from boteco.games.onze.views import CaughtHand, RoundScore, Scored
from boteco.games.table_moves import Latecomer, require_new_seat, require_no_last_round

PLAYERS = range(2, 9)


def takes_latecomers(state: State) -> bool:
    return state.round < len(CONTRACTS) and not state.last_round


def agree_last_round(state: State) -> Transition[State]:
    require_no_last_round(is_over=state.phase == "over", is_agreed=state.last_round)
    state = replace(state, last_round=True)
    return LastRoundAgreed(), _end_early(state) if state.phase == "deal" else state


def _end_early(state: State) -> State:
    return replace(state, phase="over", turn=(), ended_early=True)


def sit(state: State, seat: int) -> Transition[State]:
    require_new_seat(
        seat,
        len(state.hands),
        PLAYERS,
        is_allowed=takes_latecomers(state),
        is_between_deals=state.phase == "deal",
    )
    return Sat(seat=seat), replace(
        state,
        hands=(*state.hands, ()),
        sheet=tuple(RoundScore((*row.points, None)) for row in state.sheet),
        latecomers=(*state.latecomers, Latecomer(seat, state.round, max(state.scores))),
    )


def open_round(state: State) -> State:
    """Returns the start of the next round, before any card is dealt."""
    return replace(state, phase="draw", round=state.round + 1)


def caught_hands(state: State) -> tuple[CaughtHand, ...]:
    """The cards are sorted, as their order would tell when each was drawn."""
    return tuple(CaughtHand(sort_cards(hand)) for hand in state.hands)


def score_round(state: State, points: tuple[int, ...]) -> Transition[State]:
    event = Scored(points=points, caught=caught_hands(state))
    state = replace(state, sheet=(*state.sheet, RoundScore(points)))
    if state.round == len(CONTRACTS):
        return event, replace(state, phase="over")
    if state.last_round:
        return event, _end_early(state)
    starter = (state.starter + 1) % len(state.hands)
    return event, replace(state, phase="deal", turn=(starter,), starter=starter)
