"""What each seat has just said."""

import time
from typing import NamedTuple

LONGEST = 60
_SECONDS, _LETTERS_A_SECOND = 3, 25


class Bubble(NamedTuple):
    words: str
    until: float

    @property
    def seconds_left(self) -> float:
        return self.until - time.monotonic()


class Bubbles:
    def __init__(self) -> None:
        self._latest: dict[int, Bubble] = {}

    def say(self, seat: int, words: str) -> None:
        seconds = _SECONDS + len(words) / _LETTERS_A_SECOND
        self._latest[seat] = Bubble(words, time.monotonic() + seconds)

    def of(self, seat: int) -> Bubble | None:
        bubble = self._latest.get(seat)
        return bubble if bubble and bubble.seconds_left > 0 else None
