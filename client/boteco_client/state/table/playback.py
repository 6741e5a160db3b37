"""Steps through a table's events one at a time, so the screen can lag behind the documents."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from boteco.core.models import Json
from boteco.games.game import AnyGame
from boteco.tables.views import HandDocument, HandFrame, TableDocument
from boteco_client.backends.protocol import Snapshot, too_new


class Playback:
    def __init__(self) -> None:
        self.table: TableDocument | None = None
        """The newest document, whose events may not all have been shown."""
        self.public: Json | None = None
        self.event: Json | None = None
        """The last event shown; `public` is the view just after it."""
        self.waiting: deque[Json] = deque()
        self._hands: list[HandFrame] = []

    @property
    def private(self) -> Json | None:
        """The private view at the current event, so that no card appears before it is dealt."""
        shown = self.event["n"] if self.event else 0
        return next((frame.view for frame in reversed(self._hands) if frame.since <= shown), None)

    def receive(self, snapshot: Snapshot) -> None:
        if isinstance(snapshot, HandDocument):
            self._receive_hand(snapshot)
        # An upgrade keeps the version.
        elif self.table is None or snapshot.version >= self.table.version:
            self._receive_table(snapshot)

    def advance(self) -> Json:
        self.event = self.waiting.popleft()
        self.public = (self.public or {}) | self.event["changes"]
        return self.event

    def _receive_table(self, table: TableDocument) -> None:
        is_first, self.table = self.table is None, table
        newest = self.waiting[-1] if self.waiting else self.event
        known = newest["n"] if newest else 0
        fresh = [event for event in table.events if event["n"] > known]
        if fresh and (is_first or fresh[0]["n"] > known + 1):
            self.waiting.clear()
            self.public, self.event = table.public, fresh[-1]
        else:
            self.waiting.extend(fresh)

    def _receive_hand(self, hand: HandDocument) -> None:
        known = self._hands[-1].since if self._hands else 0
        self._hands += [frame for frame in hand.frames() if frame.since > known]
        shown = self.event["n"] if self.event else 0
        while len(self._hands) > 1 and self._hands[1].since <= shown:
            del self._hands[0]


@dataclass(frozen=True)
class Views:
    public: Any
    private: Any
    """A spectator's holds no cards."""
    event: Json

    @classmethod
    def of(cls, game: AnyGame, seat: int, public: Json, private: Json | None, event: Json) -> Self:
        try:
            return cls(
                game.public_type.model_validate(public),
                game.private_type.model_validate(private or {"seat": seat, "cards": ()}),
                event,
            )
        except ValidationError:  # A later release has changed a view.
            raise too_new() from None
