"""One table as someone with no seat sees it: its public document, shown an event at a time."""

from collections.abc import Callable

from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.tables.views import SeatView, TableDocument
from boteco_client.state.connection import Connection, Subscription
from boteco_client.state.table.feed import TableFeed
from boteco_client.state.table.playback import Views


class WatchedTable:
    """A shared screen uses it as it is. `TableSession` adds the player's seat and hand."""

    _is_shared_screen = True

    def __init__(
        self,
        connection: Connection,
        code: str,
        *,
        pause_after: Callable[[Json], float],
        changed: Callable[[], None],
    ) -> None:
        self._connection, self.code = connection, code
        self._pause_after, self._changed = pause_after, changed
        self._subscription = Subscription(connection)
        self._reset()

    async def listen(self) -> None:
        """Runs until it is cancelled or refused."""
        with self._subscription.open():
            await self.feed.run()

    @property
    def table(self) -> TableDocument:
        return self.feed.table

    @property
    def is_open(self) -> bool:
        return self.feed.playback.table is not None

    @property
    def seat(self) -> int | None:
        return None

    @property
    def shown_seats(self) -> tuple[SeatView, ...]:
        """The seats that `views` knows of, as a latecomer's comes only with its event."""
        table, waiting = self.table, self.feed.playback.waiting
        late = (it["seat"] for it in waiting if it["type"] == "sat" and table.seating.has_hands)
        return table.seats[: next(late, None)]

    @property
    def shown_seat(self) -> int | None:
        """The player's own among `shown_seats`."""
        seat = self.seat
        return seat if seat is not None and seat < len(self.shown_seats) else None

    @property
    def is_over(self) -> bool:
        """Whether the game has finished and its last event has been shown."""
        is_showing = self.feed.playback.waiting or self.feed.is_pausing
        return self.table.status == "finished" and not is_showing

    @property
    def shows_result(self) -> bool:
        """A party that has run out of cards stays on its last one, as it may go on."""
        return self.is_over and (self.table.seating.has_hands or self.table.called_off)

    def _reset(self) -> None:
        self.views: Views | None = None
        self.feed = TableFeed(
            self._subscription,
            self.code,
            self._connection.clock,
            pause_after=self._pause_after,
            changed=self._follow,
            is_shared_screen=self._is_shared_screen,
        )

    def _follow(self) -> None:
        playback = self.feed.playback
        if playback.public is not None and playback.event is not None:
            game, seat = get_game(self.table.game), self.shown_seat or 0
            self.views = Views.of(game, seat, playback.public, playback.private, playback.event)
        self._on_update()
        self._changed()

    def _on_update(self) -> None:
        """Is called once `views` is up to date, and before the change is reported."""
