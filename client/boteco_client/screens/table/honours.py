"""A little glory, or shame, besides the places."""

from collections.abc import Iterator
from typing import Any

from boteco.tables.views import TableDocument
from boteco_client.games import Layout


def honours(table: TableDocument, layout: Layout[Any, Any]) -> Iterator[tuple[str, list[int]]]:
    """Each one's name, and the seats that have earned it."""
    if table.result is None:
        return
    places, statistics = table.result.places, table.result.statistics
    for name, merit in layout.honours.items():
        merits = list(map(merit, statistics))
        if max(merits) and merits.count(max(merits)) == 1:
            yield name, [merits.index(max(merits))]
    calls = [seat.called_winner for seat in table.seats]
    if seers := [n for n, call in enumerate(calls) if call is not None and places[call] == 1]:
        yield "seer", seers
    if len(places) > 2 and places.count(max(places)) == 1:
        yield "buys", [places.index(max(places))]
