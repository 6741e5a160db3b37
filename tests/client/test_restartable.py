"""The service on the device shares its thread with the screen, and must not block it."""

import asyncio
import time
from itertools import count, islice
from random import Random

from boteco.games.bots import bots_for, play_bots
from boteco.games.registry import get_game
from boteco.games.shuffles import RandomShuffles
from boteco_client.backends.restartable import await_result, run_restartable


async def test_other_work_goes_on_while_a_bot_thinks_and_its_choice_is_the_same(monkeypatch):
    game, shuffle = get_game("fodinha"), RandomShuffles(Random(4))
    start = game.start([""] * 3, game.parse_options({}), 0, shuffle)
    *_, (_, _, state) = islice(
        play_bots(game, start, [bots_for(game)["steady"]] * 3, shuffle, Random(5)), 8
    )
    views = game.public_view(state), game.bot_view(state, game.turn(state)[0])

    def decide():
        return bots_for(game)["sharp"](*views, Random(1))

    milliseconds, answered = count(), 0
    monkeypatch.setattr(time, "perf_counter", lambda: next(milliseconds) / 1000)
    thinking = asyncio.create_task(run_restartable(decide))
    while not thinking.done():
        answered += 1
        await asyncio.sleep(0)
    assert thinking.result() == decide() and answered > 50


async def test_each_result_is_fetched_once_whatever_the_work_catches():
    asked = []

    async def read(name):
        asked.append(name)
        return name.upper()

    def work():
        try:
            return [await_result(name, lambda name=name: read(name)) for name in "aba"]
        except Exception:
            return None

    assert await run_restartable(work) == ["A", "B", "A"] and asked == ["a", "b"]
