"""A change that only shortens or closes the window is stored in the members' document alone.

That halves the writes of a wave. The secret document catches up at the next other change.
"""

from dataclasses import replace
from datetime import datetime

from boteco.core.models import Json, Model
from boteco.tables.model import Table
from boteco.tables.views import Receipt, Window


class _Interim(Model):
    """The fields that such a change touches, which a table and its document share."""

    version: int
    updated_at: datetime
    due_at: datetime | None
    window: Window | None
    waiting_since: datetime
    turn_ends_at: datetime | None
    interim_receipts: tuple[Receipt, ...] = ()


def is_interim(before: Table, after: Table) -> bool:
    if before.window in (None, after.window):
        return False
    return after == replace(before, **{key: getattr(after, key) for key in _Interim.model_fields})


def caught_up(table: Table, document: Json) -> Table:
    shown = _Interim.model_validate(document)
    return replace(table, **dict(shown)) if shown.version > table.version else table
