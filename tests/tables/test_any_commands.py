"""Every command, in any order, from anyone, sent again, through two instances of the service."""

from uuid import UUID

from hypothesis.stateful import run_state_machine_as_test

from boteco.games.registry import GAMES
from tests.support.evening import OPS, Evening, applied
from tests.support.examples import examples


def test_no_order_of_commands_breaks_a_table():
    run_state_machine_as_test(Evening, settings=examples(60, stateful_step_count=30))


def test_those_evenings_get_every_command_accepted():
    """Apart from Hypothesis, whose choices shift with whatever code has been imported."""
    applied.clear()
    for seed in range(200):
        evening = Evening()
        evening.open(UUID(int=seed), GAMES[seed % len(GAMES)])
        for _ in range(6):
            evening.anyone_sends_anything()
            evening.time_passes(61)
            evening.the_game_goes_on()
        if sorted(applied) == OPS:
            break
    assert sorted(applied) == OPS
