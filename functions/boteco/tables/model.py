"""A table as the server keeps it, secrets and all."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NotRequired

from typing_extensions import TypedDict

from boteco.core.errors import Forbidden, Malformed, Refusal
from boteco.core.models import Json
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.games.seats import Seating, with_seat
from boteco.tables.results import GameResult, Holder, Participant
from boteco.tables.views import HandFrame, Message, Person, Receipt, Status, Window

STAND_IN = "steady"
DELETED = "deleted-"
"""The start of what takes the place of a deleted account's uid."""
UNKNOWN_AUTHOR = ""
"""Of a name whose author an earlier format did not keep."""


@dataclass(frozen=True, kw_only=True)
class Seat:
    """Controlled by a person (`uid`) or by a bot (`bot`, its level)."""

    name: str
    color: str = ""
    """Chosen when it is seated, if it is empty or taken."""
    avatar: str | None = None
    uid: str | None = None
    bot: str | None = None
    ready: bool = False
    guest: bool = False
    """Has no device, and plays on `uid`'s."""
    added_by: str | None = None
    """Who typed a guest's name. It stays when the guest moves to another phone."""
    away: bool = False
    has_left: bool = False
    """Whether they are away by their own choice."""
    arriving: bool = False
    """Sat down from the first page, and the app has yet to load."""
    timeouts: int = 0
    heir: Person | None = None
    """The spectator who takes this seat at the next deal."""
    called_winner: int | None = None
    """The seat that its player picked, on going out."""

    @property
    def author(self) -> str | None:
        """The uid of whoever typed the name."""
        return self.added_by or self.uid


# Log entries pile up, and a dict is quicker to load than a dataclass.
class LogEntry(TypedDict):
    move: Json | None
    """As in a record, with its seat. None for a hand-over, and for the start, which may shuffle."""
    shuffles: tuple[tuple[str, ...], ...]
    events: NotRequired[tuple[Json, ...]]
    """What everyone saw follow from the move."""
    stand_in: NotRequired[bool]
    handover: NotRequired[tuple[int, str]]
    """The seat, and the name of its new holder."""


@dataclass(frozen=True, kw_only=True)
class Match:
    """The game being played at a table."""

    names: tuple[str, ...]
    """As at the start."""
    authors: tuple[str | None, ...] = ()
    """The uid that typed each of `names`, and then each name that the log brings in."""
    holders: tuple[Holder, ...] = ()
    """Empty in a game that has no result."""
    rules_version: int = 1
    moves_made: int = 0
    started_at: datetime | None = None
    first: int
    state: Any
    step: int
    events: tuple[Json, ...]
    """The latest public events, each with its number `n` and its `changes` to the public view."""
    hands: tuple[tuple[HandFrame, ...], ...]
    """For each seat, the private views that it went through when its view last changed."""
    log: tuple[LogEntry, ...]
    """The newest part; the rest is in `sealed_pages` documents of their own."""
    sealed_pages: int = 0


@dataclass(frozen=True, kw_only=True)
class ClubSnapshot:
    """What a table needs of its club. `clubs/tables.py` keeps it up to date."""

    code: str
    """It may be the club's invitation, so the table's guests are not told it."""
    title: str = ""
    title_by: tuple[str, ...] = ()
    rules: dict[str, Json] = field(default_factory=dict)
    """By game, as this table last took them."""
    is_agreed: bool = True
    """False while a club that was made from this table waits for the table's owner to join."""
    admin: Person | None = None
    """None until it is agreed."""
    members: dict[str, int] = field(default_factory=dict)
    """The numbers of those at the table, by uid."""
    invited: tuple[str, ...] = ()
    has_claims: bool = False
    """Whether someone is claiming to be the admin on a new device."""


@dataclass(frozen=True, kw_only=True)
class Table:
    code: str
    game: str
    title: str
    """Empty at a club's table that goes by the club's."""
    title_by: tuple[str, ...] = ()
    """Who typed it, or may have where an earlier format left that in doubt."""
    owner: str
    host: str
    """The owner, or whoever has the role while they are away."""
    options: Any
    """Of the game's own type, as is a match's state."""
    options_by: tuple[str, ...] = ()
    """Who chose the secret ones, such as a deck."""
    fixed_seats: int | None
    seats: tuple[Seat, ...]
    updated_at: datetime
    waiting_since: datetime
    creation_receipts: tuple[str, ...] = ()
    """Of the commands that were answered with its code. They go when the table does."""
    active_at: dict[str, datetime] = field(default_factory=dict)
    """In a lobby: when each player last sent a command."""
    turn_seconds: int = 0
    turn_ends_at: datetime | None = None
    listed: bool = False
    hints: bool = False
    bot_by_bot: bool = False
    """Bots think only in a `tick`, one at a time: for a service on the thread that also draws."""
    rematch: str | None = None
    spectators: tuple[Person, ...] = ()
    chat: tuple[Message, ...] = ()
    version: int = 0
    status: Status = "lobby"
    due_at: datetime | None = None
    match: Match | None = None
    window: Window | None = None
    waved_ahead: tuple[int, int] | None = None
    """A seat, and the step of a window that is not to wait for it."""
    ended_at: datetime | None = None
    """When it last finished. A party may have gone on since."""
    called_off: bool = False
    result: GameResult | None = None
    club: ClubSnapshot | None = None
    successors: dict[str, int] = field(default_factory=dict)
    """By uid: the club member whose record, and so whose part in this game, they were given."""
    former_uids: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By uid: those that the same club member had when they were here."""
    options_known_to: tuple[str, ...] | None = None
    """Who was seated when its secret options were first played; they may see them in a record."""
    bans: tuple[str, ...] = ()
    forgotten_by: tuple[str, ...] = ()
    """Players who have taken it off their lists."""
    spoken: tuple[tuple[str, datetime], ...] = ()
    """Who has chatted in the last few seconds, and when."""
    receipts: dict[str, dict[str, Json]] = field(default_factory=dict)
    """By uid and then by digest of `id`, oldest first: the answers that were given."""
    interim_receipts: tuple[Receipt, ...] = ()

    @property
    def rules(self) -> AnyGame:
        game = get_game(self.game)
        return game.at_version(self.match.rules_version) if self.match else game

    @property
    def shown_title(self) -> str:
        return self.title or (self.club.title if self.club and self.club.is_agreed else "")

    @property
    def admin(self) -> str | None:
        """Of its club."""
        return self.club.admin.uid if self.club and self.club.admin else None

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def state(self) -> Any:
        assert self.match is not None
        return self.match.state

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.uid for seat in self.seats if seat.uid and not seat.guest)

    @property
    def members(self) -> tuple[str, ...]:
        gone = (*self.bans, *self.forgotten_by)
        people = (*self.players, *self.counts_for)
        players = (uid for uid in people if uid not in gone and not uid.startswith(DELETED))
        return tuple(dict.fromkeys([*players, *(each.uid for each in self.spectators)]))

    @property
    def people(self) -> tuple[Person, ...]:
        own = (seat for seat in self.seats if not seat.guest)
        return (*(Person(uid=s.uid, name=s.name) for s in own if s.uid), *self.spectators)

    @property
    def counts_for(self) -> dict[str, Participant]:
        """By uid, for a finished card game."""
        if self.result is None:
            return {}
        participants = self.result.participants
        by_number = {each.member: each for each in participants}
        inherited = {uid: by_number[number] for uid, number in self.successors.items()}
        return inherited | {each.uid: each for each in participants}

    @property
    def away_seats(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats) if seat.away}

    @property
    def seats_needed(self) -> int:
        """To start."""
        usual = self.fixed_seats or self.rules.players[0]
        return max(usual, self.rules.players_needed(self.options))

    @property
    def capacity(self) -> int:
        return self.seats_needed if self.fixed_seats else self.rules.players[-1]

    @property
    def turn(self) -> tuple[int, ...]:
        return self.rules.turn(self.state) if self.status == "playing" else ()

    @property
    def movers(self) -> dict[str, int]:
        """Who may make the next move in turn, and the seat that they would make it for."""
        if self.match is None or self.called_off:
            return {}
        return self.movers_for(self.rules.turn(self.state))

    def movers_for(self, turn: tuple[int, ...]) -> dict[str, int]:
        if self.rules.party is None:
            return {uid: seat for seat in turn if (uid := self.seats[seat].uid)}
        if not turn:  # Anyone may start a party's next pass.
            return {uid: self.seat_of(uid) for uid in self.players}
        seat = self.seats[turn[0]]
        allowed = (seat.uid, self.host, self.admin)
        return {uid: turn[0] for uid in self.players if seat.away or uid in allowed}

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats of the people who are holding the table up."""
        people = [n for n, seat in enumerate(self.seats) if seat.uid and not seat.away]
        if self.match:
            return tuple(n for n in people if n in self.turn)
        if self.fixed_seats and (loading := [n for n in people if self.seats[n].arriving]):
            return tuple(loading)
        return tuple(n for n in people if not self.seats[n].ready or self.seats[n].uid == self.host)

    def seat_of(self, uid: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.uid == uid and not seat.guest:
                return number
        raise Forbidden("not_a_member", "You are not seated at this table.")

    def person(self, uid: str) -> Person:
        """Returns a player, a spectator or someone whom the result counts for."""
        if found := next((each for each in self.people if each.uid == uid), None):
            return found
        if uid in self.counts_for:
            return Person(uid=uid, name=self.counts_for[uid].name)
        raise Forbidden("not_a_member", "You are not seated at this table.")

    def require_member(self, uid: str) -> None:
        self.require_welcome(uid)
        self.person(uid)

    def bot_in(self, number: int) -> str | None:
        """The level of the bot that plays this seat now, if one does."""
        seat = self.seats[number]
        return STAND_IN if seat.away and self.seating.takes_bots else seat.bot

    def is_out(self, number: int) -> bool:
        return self.match is not None and self.rules.is_out(self.state, number)

    def seat_meant(self, number: int | None, name: str | None) -> int:
        """A name wins over a number, as seats move down when one is given up."""
        if name is None:
            if number is None or number not in range(len(self.seats)):
                raise Malformed("bad_seat", "Name a seat that is taken.")
            return number
        named = [n for n, seat in enumerate(self.seats) if seat.name == name]
        # A table of format 1 may have a name twice.
        meant = named if len(named) == 1 else [n for n in named if n == number]
        if not meant:
            raise Refusal("no_such_name", "Nobody of that name is at this table now.")
        return meant[0]

    def require_welcome(self, uid: str) -> None:
        if uid in self.bans:
            raise Forbidden("banned", "The host has banned you from this table.")

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=with_seat(self.seats, number, seat))
