"""The two kinds of table. All that differs between them is here.

At cards the seats are fixed once the game starts, each holds a hand, and a bot plays for whoever is
away. At a party names come and go, one phone may hold several, and whoever is away is passed over.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from boteco.core.errors import Malformed
from boteco.core.models import Input
from boteco.games.game import AnyGame, Party

if TYPE_CHECKING:
    from boteco.tables.match import Turns
    from boteco.tables.model import Seat, Table


class Seating:
    """At cards."""

    has_hands = True
    takes_bots = True
    takes_guests = False
    stays_open = False
    """Whether seats may be taken and given up once the game has started."""

    def admits(self, seat: "Seat") -> bool:
        return (self.takes_bots or not seat.bot) and (self.takes_guests or not seat.guest)

    def movers(self, table: "Table", turn: tuple[int, ...]) -> dict[str, int]:
        return {uid: seat for seat in turn if (uid := table.seats[seat].uid)}

    def require_players_move(self, move: Input) -> None:
        """Refuses a move that only the table may make."""

    def seat_added(self, turns: "Turns") -> None:
        """Tells a game under way that the table has one more seat, its last."""

    def seat_removed(self, turns: "Turns", seat: int) -> None:
        """Tells a game under way that this seat has gone."""

    def take_attendance(self, turns: "Turns") -> None:
        """Tells a game under way who has gone away or come back."""


@dataclass(frozen=True)
class _PartySeating(Seating):
    party: Party[Any]

    has_hands = takes_bots = False
    takes_guests = stays_open = True

    def movers(self, table: "Table", turn: tuple[int, ...]) -> dict[str, int]:
        """The host may draw for anyone, and anyone may for an absent seat or to go again."""
        if not turn:
            return {uid: table.seat_of(uid) for uid in table.players}
        seat = table.seats[turn[0]]
        allowed = (seat.uid, table.host, table.admin)
        return {uid: turn[0] for uid in table.players if seat.away or uid in allowed}

    def require_players_move(self, move: Input) -> None:
        if isinstance(move, self.party.seat_moves):
            raise Malformed("bad_move", "Seats change through `join`, `add_guest` and `remove`.")

    def seat_added(self, turns: "Turns") -> None:
        newcomer = turns.table.seats[-1]
        turns.play(0, self.party.sit(newcomer.name), counts=False)
        turns.note_arrival(newcomer.author)

    def seat_removed(self, turns: "Turns", seat: int) -> None:
        turns.play(seat, self.party.leave, counts=False)

    def take_attendance(self, turns: "Turns") -> None:
        away, absent = turns.table.away_seats, set(self.party.absent(turns.state))
        if len(away) == len(turns.table.seats):
            return  # Nobody is there to be given a turn.
        for seat in sorted(absent - away):
            turns.play(seat, self.party.step_in, counts=False)
        for seat in sorted(away - absent):
            turns.play(seat, self.party.step_out, counts=False)


def seating_for(game: AnyGame) -> Seating:
    return _PartySeating(game.party) if game.party else Seating()
