"""My tap to your paint on the hosted site, beside a bare Flet app on a bare function."""

from contextlib import ExitStack
from itertools import cycle, permutations
from statistics import median

from benchmarks import print_row
from benchmarks.hosted import Testbed, store_mid_game_table, summarize, uid_of
from tests.support.browser import BrowserUser, repeat_until
from tests.support.browser_actions import play_fodinha_turn

MOVES, WARM_UP_MOVES = 12, 2
# The tap crosses one link and the change another, so no earlier paint can be its result.
_LEAST_MILLISECONDS = 85


def run() -> None:
    boteco, bare = list[float](), list[float]()
    with ExitStack() as stack:
        testbed = Testbed(stack)
        bare_site = testbed.serve_bare()
        players = [testbed.open_user(testbed.boteco, "/", name) for name in ("Ana", "Bia")]
        code = store_mid_game_table([uid_of(user.page) for user in players])
        for user in players:
            user.navigate(f"/t/{code}")
        tappers = []
        for name in ("Ana", "Bia"):
            tappers.append(testbed.open_user(bare_site, f"/bare/{code.lower()}", name))
            tappers[-1].expect_text("Step")
        for user in (*players, *tappers):
            user.page.evaluate("testing.recordTapAndPaintTimes()")
        turns, bare_turns = cycle(permutations(players)), cycle(permutations(tappers))

        def move_in_both() -> None:
            """The two take turns, so that the machine's load falls on both."""
            mover, other = next(turns)
            if play_fodinha_turn(mover) and (delay := _delay(mover, other)):
                boteco.append(delay)
                mover, other = next(bare_turns)
                mover.press("Tap")
                delay = _delay(mover, other)
                assert delay, "The bare app's tap was lost."
                bare.append(delay)

        repeat_until(lambda: len(boteco) == WARM_UP_MOVES + MOVES, move_in_both)
    boteco, bare = boteco[WARM_UP_MOVES:], bare[WARM_UP_MOVES:]
    ratio = f"{median(boteco) / median(bare):.2f}"
    print_row("My tap to your paint", summarize(boteco, "ms", 0), summarize(bare, "ms", 0), ratio)


def _delay(mover: BrowserUser, other: BrowserUser) -> float | None:
    """Returns None if nothing was painted, as when a first tap only selects a card."""
    for _ in range(2):
        mover.page.wait_for_timeout(700)
        tapped_at = mover.page.evaluate("testing.tappedAt")
        delays = (at - tapped_at for at in other.page.evaluate("testing.paints"))
        if results := [delay for delay in delays if delay >= _LEAST_MILLISECONDS]:
            return float(min(results))
    return None
