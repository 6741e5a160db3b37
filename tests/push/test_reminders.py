"""A table that is waiting tells its player, with no page open anywhere."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from importlib import import_module

import pytest

from boteco.jobs import restart_reminders
from boteco.push import reminders
from boteco.push.handlers import remind
from boteco.push.settings import CONTACT, KEY
from tests.support.push import push_service
from tests.support.tables import TableFixture, load_table


class RemindedTable(TableFixture):
    """Its queue drops a repeated id, as Cloud Tasks does, and runs reminders as time passes."""

    def __init__(self, push):
        super().__init__()
        self.pending, self.scheduled = [], []
        self.service = replace(
            self.service, push_sender=lambda: push.push_sender, schedule_reminder=self._schedule
        )
        for name in ("Ana", "Bia"):
            self.ask(name, "subscribe", **push.subscription(name))

    def _schedule(self, reminder):
        if reminder.id not in self.scheduled:
            self.pending.append(reminder)
        self.scheduled.append(reminder.id)

    def wait(self, seconds):
        until = self.now + timedelta(seconds=seconds)
        while due := [each for each in self.pending if each.at <= until]:
            self.pending.remove(first := min(due, key=lambda each: each.at))
            self.now = first.at
            remind(self.service.context, first)
        self.now = until

    def wait_into_the_turn(self, seconds):
        self.wait(
            (load_table(self.store, self.code).waiting_since - self.now).total_seconds() + seconds
        )


@pytest.fixture
def push():
    with push_service() as service:
        yield service


@pytest.fixture
def fixture(push):
    return RemindedTable(push)


def test_each_wait_of_thirty_seconds_is_told_once_and_no_move_schedules_anything(fixture, push):
    fixture.open("Ana", "Bia", seats=2)
    for seconds in (3, 29, 30, 11, 200, 30, 30, 1):
        writes = len(fixture.store.commits)
        fixture.wait_into_the_turn(seconds)
        assert push.take() == [(fixture.on_turn, "waiting")] * (seconds >= 30)
        scheduled = len(fixture.scheduled)
        assert len(fixture.store.commits) == writes
        fixture.step()
        assert len(fixture.scheduled) == scheduled and len(fixture.pending) == 1


@pytest.mark.parametrize("minutes", [13.9, 14.5, 15.1, 600])
def test_reminders_stop_at_a_silent_table_and_start_again_with_it(fixture, push, minutes):
    fixture.open("Ana", "Bia", seats=2).wait(60 * minutes)
    assert len(push.take()) == 1 and bool(fixture.pending) == (minutes < 15)
    fixture.step()
    fixture.wait_into_the_turn(30)
    assert push.take() == [(fixture.on_turn, "waiting")] and len(fixture.pending) == 1


def test_nobody_is_told_during_a_pause_and_reminders_go_on_after_it(fixture, push):
    fixture.open("Ana", "Bia", seats=2).send("Ana", "pause")
    fixture.wait(120)
    assert not push.take() and not fixture.pending
    fixture.send("Ana", "unpause")
    fixture.wait(45)
    assert push.take() == [(fixture.on_turn, "waiting")]


def test_the_turn_gets_past_a_bots_claim_window_with_no_page_open(fixture, push):
    fixture.open("Ana", "Bia", game="onze", seats=4)
    for _ in range(2):
        fixture.send("Ana", "add_bot", level="steady")
    while not (fixture.table["window"] and not fixture.table["awaited"]):
        fixture.step()
    push.take()
    fixture.wait(120)
    assert push.take() == [(fixture.on_turn, "waiting")]


def test_a_reminder_never_times_a_turn_out(fixture, push):
    fixture.open("Ana", "Bia", seats=2, turn_seconds=20).wait(300)
    assert push.take() == [(fixture.on_turn, "waiting")] and fixture.table["step"] == 0


def test_a_lobby_a_game_against_bots_and_an_ended_game_have_no_reminders(fixture):
    fixture.open("Ana", "Bia")
    fixture.open("Ana", seats=2).send("Ana", "add_bot", level="steady")
    assert fixture.table["status"] == "playing" and not fixture.scheduled
    fixture.open("Ana", "Bia", seats=2).send("Ana", "call_off")
    fixture.wait(60)
    assert len(fixture.scheduled) == 1 and not fixture.pending


@pytest.mark.parametrize("repair", ["ring", "restart"])
def test_a_game_starts_though_the_queue_is_down_and_its_reminders_are_repaired(
    fixture, push, caplog, repair
):
    def fail(_reminder):
        raise OSError

    working, fixture.service = fixture.service, replace(fixture.service, schedule_reminder=fail)
    fixture.open("Ana", "Bia", seats=2)
    assert fixture.table["status"] == "playing" and "reminder not scheduled" in caplog.text
    fixture.service = working
    for _ in range(2):
        fixture.send("Ana", "ring") if repair == "ring" else restart_reminders(working.context)
    push.take()
    fixture.wait(90)
    assert push.take() == [(fixture.on_turn, "waiting")]


async def test_boteco_play_runs_reminders_on_timers(push, tmp_path, monkeypatch):
    play = import_module("boteco_client.cli.play")  # The package exports a function of that name.
    for name in (KEY, CONTACT):
        monkeypatch.setenv(name, "set")
    monkeypatch.setattr(play, "sender_from_environment", lambda _: push.push_sender)
    monkeypatch.setattr(reminders, "WAITING_AFTER", timedelta(seconds=0.2))
    with ExitStack() as resources:
        config = play._embedded_config(tmp_path, resources)
        ana, bia = config.backend(), config.backend()
        for name, backend in (("Ana", ana), ("Bia", bia)):
            await backend.sign_in(None)
            await backend.send({"op": "subscribe", "id": "1"} | push.subscription(name))
        create = {"op": "create", "id": "2", "game": "fodinha", "name": "Ana", "seats": 2}
        await bia.send({"op": "join", "id": "2", "name": "Bia"} | await ana.send(create))
        assert push.is_reached.wait(20)
