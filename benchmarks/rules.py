"""Whole engines on random legal moves, beside two peers that only this benchmark installs."""

import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.report import row
from boteco.games.registry import get_game
from boteco.games.shuffles import RandomShuffles
from tests.support.processes import ROOT, install

SECONDS = 2
_MOVES_A_GAME = 1000  # Random Onze hardly ever ends.
PEERS = f"""
import random, time, pyspiel
from rlcard.games.gin_rummy.game import GinRummyGame

def gin():
    game, moves = GinRummyGame(), 0
    game.init_game()
    while not game.is_over():
        game.step(random.choice(game.judge.get_legal_actions()))
        moves += 1
    return moves

def oh_hell(game=pyspiel.load_game("oh_hell")):
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()  # A card that is dealt is no move.
        state.apply_action(random.choice(state.legal_actions()))
    return moves

for play in (gin, oh_hell):
    moves, started = 0, time.perf_counter()
    while time.perf_counter() - started < {SECONDS}:
        moves += play()
    print(moves / (time.perf_counter() - started))
"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        python = install(Path(scratch, "peers"), "--group", f"{ROOT / 'pyproject.toml'}:peers")
        gin, oh_hell = map(float, subprocess.check_output([python, "-c", PEERS]).split())
    row("Onze, beside rlcard's gin rummy", _rate("onze", 2), gin, "moves/s")
    row("Fodinha, beside OpenSpiel's oh_hell", _rate("fodinha", 3), oh_hell, "moves/s")


def _rate(name: str, players: int) -> float:
    """As a program must play: build the views, list the legal moves, and apply one."""
    game, rng = get_game(name), Random(0)
    shuffle, options = RandomShuffles(rng), game.parse_options({})
    moves, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        state = game.start([""] * players, options, 0, shuffle)
        for _ in range(_MOVES_A_GAME):
            if not (turn := game.turn(state)):
                break
            choices = game.choices(game.public(state), game.private(state, turn[0]))
            move = rng.choice([choice.move for choice in choices if not choice.barred])
            *_, (_, state) = game.apply(state, turn[0], move, shuffle)
            moves += 1
    return moves / (time.perf_counter() - started)
