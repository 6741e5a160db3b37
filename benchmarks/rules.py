"""Random play through the rules, beside two peers that only this benchmark installs."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.report import row
from boteco.bots.fodinha.rollout import Terms, play_out
from boteco.games.fodinha.tricks import PACK, strength
from boteco.games.onze.game import GAME
from boteco.games.onze.moves import Deal, Discard, Draw, Move, Options
from boteco.games.shuffles import RandomShuffles
from tests.support.processes import ROOT, install

SECONDS = 2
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
        state.apply_action(random.choice(state.legal_actions()))
        moves += 1
    return moves

for play in (gin, oh_hell):
    moves, started = 0, time.perf_counter()
    while time.perf_counter() - started < {SECONDS}:
        moves += play()
    print(moves / (time.perf_counter() - started))
"""
_STRENGTHS = sorted(strength(card, "Kd", "void") for card in PACK if card != "Kd")
_CHANCE = Random(0)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        python = install(Path(scratch, "peers"), "--group", f"{ROOT / 'pyproject.toml'}:peers")
        gin, oh_hell = map(float, subprocess.check_output([python, "-c", PEERS]).split())
    row("Onze, beside rlcard's gin rummy", _rate(_onze), gin, "moves/s")
    row("Fodinha's sampling loop, beside OpenSpiel's oh_hell", _rate(_fodinha), oh_hell, "moves/s")


def _rate(play: Callable[[], int]) -> float:
    moves, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        moves += play()
    return moves / (time.perf_counter() - started)


def _onze(moves: int = 200) -> int:
    """Random draws and discards; it does not look for melds."""
    shuffle = RandomShuffles(_CHANCE)
    state = GAME.start(["", ""], Options(), 0, shuffle)
    for _ in range(moves):
        seat = state.turn[0]
        move: Move = Deal()
        if state.phase == "draw":
            move = Draw(source="stock" if _CHANCE.random() < 0.5 else "discard")
        elif state.phase == "play":
            move = Discard(card=_CHANCE.choice(state.hands[seat]))
        state = list(GAME.apply(state, seat, move, shuffle))[-1][1]
    return moves


def _fodinha() -> int:
    """One imagined round of six cards for four players, the shuffle included."""
    pack = _CHANCE.sample(_STRENGTHS, 24)
    hands = [sorted(pack[top : top + 6]) for top in range(0, 24, 6)]
    play_out(hands, [2, 1, 2, 1], [], _STRENGTHS[:], Terms(leader=0))
    return len(pack)
