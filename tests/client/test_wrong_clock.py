"""Countdowns follow the server's clock, whatever the device's says."""

import asyncio
import re
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from boteco_client.state import server_clock
from tests.support.club_scenario import start_club

both_ways = pytest.mark.parametrize("error", [120, -120])


@pytest.fixture
def device(monkeypatch):
    """Its `error` is how many seconds fast the device's clock is."""
    device = SimpleNamespace(error=0, monotonic=lambda: time.monotonic())
    device.time = lambda: time.time() + device.error
    monkeypatch.setattr(server_clock, "time", device)
    return device


def shows_the_right_time(env, client):
    left = (env.table.turn_ends_at - datetime.fromtimestamp(time.time(), UTC)).total_seconds()
    assert 5 < left < 40
    return any(client.sees(f"{round(left) + each} seconds left") for each in (0, 1))


def delay_the_clock(client, seconds):
    """The function is slow to start, and reads its clock at the end of that."""
    backend = client.app.ctx.connection.backend
    send, delays = backend.send, [seconds]

    async def slowly(command):
        if command["op"] == "clock" and delays:
            await asyncio.sleep(delays.pop())
        return await send(command)

    backend.send = slowly


async def come_to_a_turn(env, delay=0):
    ana = await env.new_client()
    delay_the_clock(ana, delay)
    env.open("Bia", seats=2, turn_seconds=45)
    env.send(ana.uid, "join", name="Ana")
    await ana.wait(15)
    await ana.go(f"/t/{env.code}")
    return ana


@both_ways
async def test_the_turn_clock_is_right_and_its_tick_is_sent_on_time(env, device, error):
    device.error = error
    ana = await come_to_a_turn(env)
    assert shows_the_right_time(env, ana)
    ends_at, sent = env.table.turn_ends_at.timestamp(), len(ana.network.times_of("tick"))
    await ana.wait(ends_at - time.time() - 1)
    assert len(ana.network.times_of("tick")) == sent and env.table.step == 0
    await ana.wait(2)
    assert env.table.step == 1 and len(ana.network.times_of("clock")) == 1


@both_ways
async def test_a_reload_is_right_before_the_server_has_answered(env, device, error):
    device.error = error
    ana = await come_to_a_turn(env)
    await ana.open("/")
    delay_the_clock(ana, 3600)
    await ana.go(f"/t/{env.code}")
    assert shows_the_right_time(env, ana)


@pytest.mark.parametrize("error", [0, 120, -120])
async def test_a_slow_answer_does_not_skew_the_clock(env, device, error):
    device.error = error
    ana = await come_to_a_turn(env, delay=8)
    await ana.wait(9)
    assert shows_the_right_time(env, ana)


@both_ways
async def test_a_clock_that_is_set_in_mid_turn_is_measured_again(env, device, error):
    ana = await come_to_a_turn(env)
    device.error = error
    await ana.wait(3)
    assert shows_the_right_time(env, ana)


async def test_a_snapshot_that_arrives_late_does_not_set_the_clock_back(env):
    ana = await come_to_a_turn(env)
    ana.network.stall()
    env.play_turn()
    await ana.wait(20)
    ana.network.restore()
    await ana.wait(3)
    assert shows_the_right_time(env, ana)


async def test_a_clubs_open_table_and_its_evening_follow_the_servers_clock(env, device):
    device.error = 3 * 24 * 3600
    scenario = await start_club(env, "Bia", "Caio")
    await scenario.play("Bia", "Caio")
    env.open("Bia", club=scenario.code)
    env.open("Duda", title="Anyone", listed=True)
    eva = await env.new_client("Eva")
    assert eva.buttons(re.compile("Anyone.*"))
    scenario.send(eva.uid, "join_club", name="Eva")
    await eva.wait()
    await eva.tap(re.compile("Thursday.*The table is open"))
    assert eva.buttons("Sit at the open table") and eva.sees("Tonight · ")
    assert len(eva.network.times_of("clock")) == 1


async def test_a_home_with_nothing_that_ages_does_not_ask_the_time(env):
    ana = await env.new_client()
    await ana.wait(5)
    assert not ana.network.times_of("clock")
