"""Tonight's score, which a lobby shows between games.

A club's model is imported only in a club's lobby, as it would delay a reload in mid-game.
"""

from typing import TYPE_CHECKING, NamedTuple

from boteco.tables.views import Score, SeatView, Spectator, TableDocument
from boteco_client.state.connection import Connection
from boteco_client.state.lists import LiveList
from boteco_client.state.table.banners import person_with

if TYPE_CHECKING:
    from boteco.clubs.model import Club, Member


class TonightRow(NamedTuple):
    place: int
    who: "Member | SeatView | Spectator"
    score: Score


class Tonight:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._clubs: LiveList[Club] | None = None

    async def follow_clubs(self) -> None:
        """It is needed only by a club's member."""
        from boteco.clubs.model import Club

        self._clubs = self._clubs or LiveList(self._connection, "clubs", Club)
        await self._clubs.run()

    def rows(self, table: TableDocument) -> list[TonightRow]:
        """A club's own score comes first, as it has the games at its other tables too."""
        return self._club_rows(table) or table_rows(table)

    def _club_rows(self, table: TableDocument) -> list[TonightRow]:
        if self._clubs is None:
            return []
        from boteco.clubs.standings import standings

        club = next((it for it in self._clubs.items or () if it.table == table.code), None)
        now = self._connection.clock.now()
        if club is None or club.night_ends_at is None or club.night_ends_at < now:
            return []
        return [
            TonightRow(place, member, Score(games=it.games, wins=it.wins, points=it.points))
            for place, member, it, _ in standings(club, "tonight")
        ]


def table_rows(table: TableDocument) -> list[TonightRow]:
    """Ranks those who are still here as a club does, by points and then wins."""
    here = [(who, it) for uid, it in table.tonight.items() if (who := person_with(table, uid))]
    ranks = [(score.points, score.wins) for _, score in here]
    rows = (
        TonightRow(1 + sum(other > own for other in ranks), who, score)
        for (who, score), own in zip(here, ranks, strict=True)
    )
    return sorted(rows, key=lambda row: row.place)
