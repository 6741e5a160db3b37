"""Bots against bots, on the pure rules."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from boteco.core.models import Input
from boteco.games.bots import Bot
from boteco.games.game import AnyGame
from boteco.games.shuffles import Shuffle


def turns(
    game: AnyGame, state: Any, bots: Sequence[Bot], shuffle: Shuffle, rng: Random
) -> Iterator[tuple[int, Input, Any]]:
    """Each seat's move and the state after it, to the end of the game."""
    while game.turn(state):
        may_interject = game.out_of_turn.seats(state) if game.out_of_turn else []
        public = game.public(state)
        for seat in [*rng.sample(may_interject, len(may_interject)), *public.turn]:
            if move := bots[seat](public, game.known_to(state, seat), rng):
                *_, (_, state) = game.apply(state, seat, move, shuffle)
                yield seat, move, state
                break
