"""Every command, in any order, from anyone, sent again, through two instances of the service."""

from typing import get_args
from uuid import UUID

from hypothesis.stateful import run_state_machine_as_test

from boteco.commands import AnyCommand
from boteco.games.registry import GAMES
from boteco.service import HANDLERS
from tests.support.examples import examples
from tests.support.table_machine import OPS, TableMachine, applied


def test_every_op_has_one_handler():
    ops = [op for it in get_args(AnyCommand) for op in get_args(it.model_fields["op"].annotation)]
    assert sorted(ops) == sorted(HANDLERS)


def test_no_order_of_commands_breaks_a_table():
    run_state_machine_as_test(TableMachine, settings=examples(40, stateful_step_count=30))


def test_the_state_machine_gets_every_command_accepted():
    """It runs without Hypothesis, whose choices shift with whatever code has been imported."""
    applied.clear()
    expected = [op for op in OPS if op != "ask_to_join"]  # That needs a club: see tests/clubs.
    for seed in range(200):
        machine = TableMachine()
        machine.open(UUID(int=seed), GAMES[seed % len(GAMES)])
        for _ in range(6):
            machine.anyone_sends_anything()
            machine.time_passes(61)
            machine.the_game_goes_on()
        if sorted(applied) == expected:
            break
    assert sorted(applied) == expected
