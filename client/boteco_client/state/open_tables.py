"""My open tables, wherever they are kept: on the server, or on this device."""

from typing import NamedTuple

from boteco.tables.views import TableDocument
from boteco_client.state.context import Shell
from boteco_client.state.lists import LiveList
from boteco_client.state.tasks import together


class MyTable(NamedTuple):
    table: TableDocument
    seat: int | None
    address: str
    remarks: tuple[str, ...]


class Mine:
    def __init__(self, shell: Shell) -> None:
        self._lists = [
            (it, LiveList(it.connection, "open_tables", TableDocument)) for it in shell.everywhere
        ]

    async def run(self) -> None:
        await together(*(each.run() for _, each in self._lists))

    @property
    def is_whole(self) -> bool:
        return all(each.items is not None for _, each in self._lists)

    @property
    def tables(self) -> list[MyTable]:
        """Those that have come so far, latest first."""
        found = (_at(shell, table) for shell, each in self._lists for table in each.items or ())
        return sorted(found, key=lambda each: each.table.updated_at, reverse=True)


def _at(shell: Shell, table: TableDocument) -> MyTable:
    remarks = (shell.t("table.on_device"),) * shell.is_on_device
    return MyTable(table, table.seat_of(shell.uid), shell.table_address(table.code), remarks)
