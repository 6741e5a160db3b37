"""What the bots of every game share. A bot chooses a move from one seat's views and nothing else.

Each game's package has a `bots` module. Its `BOTS` maps a level to a `Bot`, and it may also have an
`ADVISER` and a `COACH`. `docs/bots.md` explains how they play.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import wraps
from importlib import import_module
from random import Random
from typing import Any, NamedTuple, TypeVar

from boteco.core.models import Input, Model
from boteco.games.game import AnyGame
from boteco.games.shuffles import Shuffle

_Result = TypeVar("_Result")
_Public = TypeVar("_Public", bound=Model)
_Private = TypeVar("_Private", bound=Model)


class Advice(NamedTuple):
    move: Input
    reason: str
    """A code that the client translates as `GAME.reason.CODE`."""
    probability: float | None = None
    """How likely the reason is to hold, if the bot estimated that."""


Bot = Callable[[Any, Any, Random], Input | None]
"""Takes the public view and a seat's own, and returns a move. Out of turn, None is a pass."""

Adviser = Callable[[Any, Any, Random], Advice]
"""Takes what a bot does, on the seat's turn, and returns a hint."""

Coach = Callable[[Any, Any, Random], list[tuple[Input, float]]]
"""Takes what a bot does, and returns every legal move with its expected cost."""


def bots_for(game: AnyGame) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = import_module(f"boteco.games.{game.name}.bots").BOTS
    return bots


def adviser_for(game: AnyGame) -> Adviser | None:
    return getattr(import_module(f"boteco.games.{game.name}.bots"), "ADVISER", None)


def coach_for(game: AnyGame) -> Coach | None:
    return getattr(import_module(f"boteco.games.{game.name}.bots"), "COACH", None)


def play_bots(
    game: AnyGame, state: Any, bots: Sequence[Bot], shuffle: Shuffle, rng: Random
) -> Iterator[tuple[int, Input, Any]]:
    """Plays a game to its end with no table. Yields each seat, its move and the state after it."""
    while game.turn(state):
        out_of_turn = game.out_of_turn.seats(state) if game.out_of_turn else []
        public = game.public_view(state)
        for seat in [*rng.sample(out_of_turn, len(out_of_turn)), *public.turn]:
            if move := bots[seat](public, game.bot_view(state, seat), rng):
                *_, (_, state) = game.apply(state, seat, move, shuffle)
                yield seat, move, state
                break


Steps = Generator[None, None, _Result]
"""A slow decision. It yields wherever it can be paused, so that a screen stays responsive."""


def _run_without_pausing(steps: Steps[_Result], _views: tuple[Model, Model]) -> _Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: _Result = end.value
        return result


STEP_RUNNER: ContextVar[Callable[[Steps[Any], tuple[Model, Model]], Any]] = ContextVar(
    "step_runner", default=_run_without_pausing
)
"""Runs a slow decision, which its views identify. A client that plays offline sets its own."""


def stepwise(
    steps: Callable[[_Public, _Private, Random], Steps[_Result]],
) -> Callable[[_Public, _Private, Random], _Result]:
    """Turns a generator of steps into an ordinary function, which `STEP_RUNNER` runs."""

    @wraps(steps)
    def decide(public: _Public, private: _Private, rng: Random) -> _Result:
        result: _Result = STEP_RUNNER.get()(steps(public, private, rng), (public, private))
        return result

    return decide
