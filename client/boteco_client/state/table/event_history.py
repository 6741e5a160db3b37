"""A table's past events, for the score sheet and for looking back.

The table's document keeps only the last few. So the page keeps those that it shows, and asks the
service only for what happened before it opened, or while it was cut off.
"""

from collections.abc import Awaitable, Callable, Sequence

from boteco.core.models import Json
from boteco.tables.commands import Read


class EventHistory:
    def __init__(self, code: str, send: Callable[[Read], Awaitable[Json]]) -> None:
        self._code, self._send = code, send
        self._earlier: list[Json] = []
        """The events that the service sent, up to the one numbered `_earlier_end`."""
        self._earlier_end = 1  # The first event only says that the game has started.
        self._shown: list[Json] = []
        """An unbroken run of events that ends with the one on screen."""

    @property
    def is_complete(self) -> bool:
        return not self._shown or self._shown[0]["n"] <= self._earlier_end + 1

    @property
    def events(self) -> list[Json]:
        """They end with the event on screen, although the service may have sent later ones."""
        ahead = max(0, self._earlier_end - self._shown[-1]["n"]) if self._shown else 0
        later = [event for event in self._shown if event["n"] > self._earlier_end]
        return self._earlier[: max(0, len(self._earlier) - ahead)] + later

    def add(self, event: Json) -> None:
        if self._shown and event["n"] != self._shown[-1]["n"] + 1:
            self._shown = []
        self._shown.append(event)

    async def complete(self, scoring_events: Sequence[str]) -> None:
        """The service sends only so many. Of anything older, this gets what the scores need."""
        latest = await self._send(Read(op="events", table=self._code))
        events, newest = latest["events"], latest["newest"]
        if scoring_events and len(events) < newest - 1:
            types = list(scoring_events)
            scoring = await self._send(Read(op="events", table=self._code, types=types))
            if scoring["newest"] != newest:  # Someone moved between the two answers.
                await self.complete(scoring_events)
                return
            repeated = sum(event["type"] in types for event in events)
            events = scoring["events"][: max(0, len(scoring["events"]) - repeated)] + events
        self._earlier, self._earlier_end = events, newest


def split_rounds(events: list[Json], last_type: str | None) -> list[list[Json]]:
    rounds: list[list[Json]] = [[]]
    for event in events:
        rounds[-1].append(event)
        if event["type"] == last_type:
            rounds.append([])
    return rounds if rounds[-1] or len(rounds) == 1 else rounds[:-1]
