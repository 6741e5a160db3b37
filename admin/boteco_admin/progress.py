"""Progress on long work. It goes to standard error, so that `--json` stays clean."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_SECONDS_IN_A_TERMINAL, _SECONDS_IN_A_LOG = 0.2, 5


def track(items: Iterable[_Item], label: str, total: int | None = None) -> Iterator[_Item]:
    """Counts the items on one line of a terminal, or with a line every few seconds in a log."""
    in_terminal = sys.stderr.isatty()
    every = _SECONDS_IN_A_TERMINAL if in_terminal else _SECONDS_IN_A_LOG
    due = time.monotonic() + every
    for count, item in enumerate(items, 1):
        yield item
        if time.monotonic() >= due:
            due = time.monotonic() + every
            line = f"{label}: {count:,}" + (f" of {total:,}" if total else "")
            # The cursor goes back to the start, so whatever is printed next replaces the line.
            print(
                f"{line:48}\r" if in_terminal else f"{line}\n", end="", file=sys.stderr, flush=True
            )
