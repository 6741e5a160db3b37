"""The player's unfinished tables, on the server and on this device."""

from typing import NamedTuple

from boteco.tables.views import TableDocument
from boteco_client.state.context import AppContext
from boteco_client.state.lists import LiveList
from boteco_client.state.tasks import run_together


class OpenTable(NamedTuple):
    table: TableDocument
    seat: int | None
    address: str
    labels: tuple[str, ...]
    has_people: bool
    """Whether someone else is there, or it is a lobby that waits for them."""


class OpenTables:
    def __init__(self, ctx: AppContext) -> None:
        self._lists = [
            (it, LiveList(it.connection, "open_tables", TableDocument)) for it in ctx.per_backend
        ]

    async def run(self) -> None:
        await run_together(*(each.run() for _, each in self._lists))

    @property
    def is_loaded(self) -> bool:
        return all(each.items is not None for _, each in self._lists)

    @property
    def tables(self) -> list[OpenTable]:
        """The tables loaded so far, latest first."""
        found = (_open_table(ctx, table) for ctx, each in self._lists for table in each.items or ())
        return sorted(found, key=lambda each: each.table.updated_at, reverse=True)


def _open_table(ctx: AppContext, table: TableDocument) -> OpenTable:
    labels = (ctx.t("table.on_device"),) if ctx.is_on_device else ()
    is_inviting = table.status == "lobby" and not ctx.is_on_device
    has_people = is_inviting or any(uid != ctx.uid for uid in table.members)
    address = ctx.table_address(table.code)
    return OpenTable(table, table.seat_of(ctx.uid), address, labels, has_people)
