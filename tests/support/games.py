"""Plays games on the pure rules, with no table."""

from operator import length_hint
from random import Random

from boteco.games.bots import bots_for, play_bots
from boteco.games.records import parse_record, replay
from boteco.games.registry import get_game
from boteco.games.shuffles import RandomShuffles, RecordedShuffles

NAMES = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fia", "Gil", "Hugo"]
MAX_MOVES = 20_000


def play_bot_game(game, levels, options, seed, late=(), last_round_at=None):
    """Yields the state and the record so far, at the start and after every move.

    `late` lists latecomers, each as the number of moves after which it arrives and its level.
    `last_round_at` is the number of moves after which a last round is agreed.
    """
    rng, late = Random(seed), sorted(late)
    shuffle, first, moves = RandomShuffles(rng), rng.randrange(len(levels)), []
    state = game.start(NAMES[: len(levels)], game.parse_options(options), first, shuffle)
    head = {"game": game.name, "players": NAMES[: len(levels)], "options": options, "first": first}
    yield state, head | {"shuffles": shuffle.drawn[:], "moves": []}
    bots = [bots_for(game)[level] for level in levels]
    while game.turn(state):
        if len(moves) == last_round_at:
            seat, move = rng.randrange(len(bots)), game.last_round
            [(_, state)] = game.apply(state, seat, move, shuffle)
        elif late and len(moves) >= late[0][0] and _may_sit_now(game, state):
            seat, move = len(bots), game.late_join.sit(NAMES[len(bots)])
            [(_, state)] = game.apply(state, seat, move, shuffle)
            bots.append(bots_for(game)[late.pop(0)[1]])
        else:
            seat, move, state = next(play_bots(game, state, bots, shuffle, rng))
        moves.append({"seat": seat} | move.to_json())
        assert len(moves) < MAX_MOVES, "the game is stuck"
        yield state, head | {"shuffles": shuffle.drawn[:], "moves": moves[:]}


def _may_sit_now(game, state):
    return game.late_join and game.late_join.is_allowed(state) and game.is_between_deals(state)


def replay_states(record):
    """Yields each state that a record passes through, with the number of shuffles used so far."""
    game, entries = get_game(record["game"]), iter(record["shuffles"])
    shuffle = RecordedShuffles(entries)
    state = game.start(
        record["players"], game.parse_options(record["options"]), record["first"], shuffle
    )
    yield state, len(record["shuffles"]) - length_hint(entries)
    for entry in record["moves"]:
        move = game.parse_move({key: value for key, value in entry.items() if key != "seat"})
        for _, after in game.apply(state, entry["seat"], move, shuffle):
            yield after, len(record["shuffles"]) - length_hint(entries)
        state = after


def final_view(record):
    """Replays a record, and returns its last public view as JSON."""
    *_, last = replay(parse_record(record))
    return last.public.to_json()
