"""When a table next needs a `tick`: for its window, its bots or its turn clock."""

from dataclasses import replace
from datetime import datetime, timedelta

from boteco.tables.model import Table

BOT_REST = timedelta(seconds=1)
# A turn's clock allows for the time that clients take to show what led up to it.
_TIME_TO_SHOW_AN_EVENT = timedelta(seconds=0.8)


def wound(table: Table, now: datetime, events_made: int) -> Table:
    """The table with its deadlines set, after a commit that made this many events."""
    since, ends_at, due_at = table.waiting_since, None, None
    if events_made or table.window:
        since = now + _TIME_TO_SHOW_AN_EVENT * max(0, events_made - 1)
    if table.window:
        due_at = table.window.until
    elif any(map(table.bot_in, table.turn)):
        due_at = now if table.bot_by_bot else now + BOT_REST
    elif table.turn_seconds and any(not table.seats[n].arriving for n in table.turn):
        due_at = ends_at = since + timedelta(seconds=table.turn_seconds)
    return replace(table, waiting_since=since, turn_ends_at=ends_at, due_at=due_at)
