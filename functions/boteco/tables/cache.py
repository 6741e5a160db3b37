"""The tables that one instance of the service handled last."""

from collections import OrderedDict
from threading import Lock

from boteco.tables.repository import LoadedTable

_TABLES = 256
# A parsed deck can take a megabyte.
_BULKY_TABLES = 32


class TableCache:
    """Any of them may be out of date, as another instance may have served the table since."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._small: OrderedDict[str, LoadedTable] = OrderedDict()
        self._bulky: OrderedDict[str, LoadedTable] = OrderedDict()

    def get(self, code: str) -> LoadedTable | None:
        return self._small.get(code) or self._bulky.get(code)

    def put(self, loaded: LoadedTable) -> None:
        code = loaded.table.code
        shelf, room = (self._bulky, _BULKY_TABLES) if loaded.is_bulky else (self._small, _TABLES)
        with self._lock:
            self._small.pop(code, None)
            self._bulky.pop(code, None)
            shelf[code] = loaded
            if len(shelf) > room:
                shelf.popitem(last=False)
