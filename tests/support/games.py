"""Games played on the pure rules."""

from random import Random

from boteco.bots import bots_for
from boteco.games.records import parse_record, replay
from boteco.games.shuffles import RandomShuffles

NAMES = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fia", "Gil", "Hugo"]
MOST_MOVES = 20_000


def bots_play(game, levels, options, seed):
    """Yields the state and the record so far, at the start and after every move."""
    chance = Random(seed)
    shuffle, first, moves = RandomShuffles(chance), chance.randrange(len(levels)), []
    state = game.start(len(levels), game.parse_options(options), first, shuffle)
    head = {"game": game.name, "players": NAMES[: len(levels)], "options": options, "first": first}
    while True:
        yield state, head | {"shuffles": list(shuffle.drawn), "moves": list(moves)}
        if not game.turn(state):
            return
        assert len(moves) < MOST_MOVES, "the game is stuck"
        seat = game.turn(state)[0]
        move = bots_for(game)[levels[seat]](game.public(state), game.private(state, seat), chance)
        *_, (_, state) = game.apply(state, seat, move, shuffle)
        moves.append({"seat": seat} | move.to_json())


def final_view(record):
    *_, last = replay(parse_record(record))
    return last.public.to_json()
