"""A table as the server keeps it, secrets and all."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NotRequired

from typing_extensions import TypedDict

from boteco.core.commands import digest
from boteco.core.errors import Forbidden, Malformed, Refusal
from boteco.core.models import Json
from boteco.core.rates import Bucket
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.games.seats import Seating, with_seat
from boteco.games.sheets import ScoreSheet
from boteco.tables.results import GameResult, Holder, Participant
from boteco.tables.views import (
    ClaimWindow,
    HandFrame,
    ListingBlock,
    Message,
    Pause,
    Person,
    Score,
    SharedScreen,
    Spectator,
    Status,
)

STAND_IN = "steady"
"""The level of the bot that plays for someone who is away."""
TABLE_IS_OPEN_FOR = timedelta(hours=6)
"""How long a club's table counts as the evening's."""
RECEIPTS_PER_USER = 16
MAX_USERS_WITH_RECEIPTS = 256
DELETED = "deleted-"
"""The prefix of the placeholder that replaces a deleted account's uid."""
UNKNOWN_AUTHOR = ""
"""Stands for the author of a name where an earlier format did not store one."""


def is_deleted(uid: str) -> bool:
    return uid.startswith(DELETED)


@dataclass(frozen=True, kw_only=True)
class Seat:
    """Controlled by a person (`uid`) or a bot (`bot`, its level). A sheet's visitor has neither."""

    name: str
    color: str = ""
    """`add_seat` picks another if this is empty or taken."""
    avatar: str | None = None
    uid: str | None = None
    bot: str | None = None
    ready: bool = False
    guest: bool = False
    """A guest has no device, and plays on the device of `uid`."""
    added_by: str | None = None
    """Who typed a guest's name. It stays when the guest moves to another phone."""
    away: bool = False
    has_left: bool = False
    """Whether they are away because they chose to leave the table."""
    on_break: bool = False
    """Whether they are away and have said that they will be back."""
    arriving: bool = False
    """Whether they joined from the landing page, and their app is still loading."""
    timeouts: int = 0
    heir: Person | None = None
    """The spectator who takes this seat at the next deal."""
    called_winner: int | None = None
    """The seat that this player, once out, expects to win."""

    @property
    def author(self) -> str | None:
        """The uid of whoever typed the name."""
        return self.added_by or self.uid


class LogEntry(TypedDict):
    move: Json | None
    """The move with its seat. It is None for a handover, and for the start of the game."""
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
    """The names in the seats when the game started."""
    authors: tuple[str | None, ...] = ()
    """The uid that typed each of `names`, and then each name that the log brings in."""
    holders: tuple[Holder, ...] = ()
    """Everyone who has held a seat. It is empty in a game that has no result."""
    rules_version: int = 1
    moves_made: int = 0
    started_at: datetime | None = None
    first: int
    """The seat that was drawn to start."""
    state: Any
    """The game's own state, with every hand in it."""
    step: int
    """Counts moves made in turn. A client sends it with a move, so a stale one is refused."""
    events: tuple[Json, ...]
    """The latest public events, each with its number `n` and its `changes` to the public view."""
    hands: tuple[tuple[HandFrame, ...], ...]
    """For each seat, the private views that it went through when its view last changed."""
    log: tuple[LogEntry, ...]
    """The newest entries. Older ones are in `sealed_pages` documents of their own."""
    sealed_pages: int = 0


@dataclass(frozen=True, kw_only=True)
class ClubSnapshot:
    """What a table needs of its club. `clubs/tables.py` keeps it up to date."""

    code: str
    """It may be the club's invitation, so the table's guests are not told it."""
    title: str = ""
    title_by: tuple[str, ...] = ()
    rules: dict[str, Json] = field(default_factory=dict)
    """The house rules by game, as this table last copied them."""
    is_agreed: bool = True
    """False while a club that was made from this table waits for the table's owner to join."""
    admin: Person | None = None
    """It is None until `is_agreed`."""
    members: dict[str, int] = field(default_factory=dict)
    """The member numbers of those at the table, by uid."""
    invited: tuple[str, ...] = ()
    admin_is_challenged: bool = False
    """Whether someone is claiming to be the admin on a new device."""


@dataclass(frozen=True, kw_only=True)
class RealPack:
    """What a table has in place of a match, if its game was entered from a score sheet."""

    sheet: ScoreSheet
    entered_by: int
    """Their number in the club. The table's `owner` is their uid."""
    is_struck: bool = False
    """A sheet is only one member's word, so one that is struck out leaves its players' totals."""


@dataclass(frozen=True, kw_only=True)
class Table:
    code: str
    game: str
    title: str
    """It is empty at a table that shows its club's title."""
    title_by: tuple[str, ...] = ()
    """Who typed the title. There are several only where an earlier format left it in doubt."""
    owner: str
    host: str
    """The owner, or whoever has the role while they are away."""
    options: Any
    """The house rules, in the game's own type."""
    options_by: tuple[str, ...] = ()
    """Who chose the secret options, such as a deck."""
    fixed_seats: int | None
    """If it is set, the game starts as soon as this many are seated."""
    seats: tuple[Seat, ...]
    updated_at: datetime
    waiting_since: datetime
    opened_at: datetime | None = None
    """It is None for a table of an earlier format."""
    creation_receipts: tuple[str, ...] = ()
    """The receipts that hold this table's code, which are deleted with it."""
    active_at: dict[str, datetime] = field(default_factory=dict)
    """In a lobby: when each player last sent a command."""
    turn_seconds: int = 0
    turn_ends_at: datetime | None = None
    extra_seconds: float = 0
    """What this turn has beyond `turn_seconds`, because the clock was changed during it."""
    paused: Pause | None = None
    pause_seconds_used: dict[str, float] = field(default_factory=dict)
    """By uid: how much of their allowance for pauses they have used in this game."""
    last_round_votes: tuple[str, ...] = ()
    earlier_scores: dict[str, Score] = field(default_factory=dict)
    """By uid, from the tables that this one is a rematch of."""
    club_requests: tuple[str, ...] = ()
    """The uids that have asked to join its club."""
    listed: bool = False
    listing_block: ListingBlock | None = None
    approved_title: str | None = None
    """The digest of a title that the operator has approved, under which reports hide nothing."""
    hints: bool = False
    bot_by_bot: bool = False
    """Bots move only in a `tick`, one at a time, for a service that shares the UI's thread."""
    rematch: str | None = None
    """The code of the table that follows this one."""
    spectators: tuple[Spectator, ...] = ()
    screens: dict[str, SharedScreen] = field(default_factory=dict)
    """By uid."""
    detached_screens: tuple[str, ...] = ()
    """The uids of the screens that the host has detached, which do not come back by themselves."""
    chat: tuple[Message, ...] = ()
    version: int = 0
    status: Status = "lobby"
    due_at: datetime | None = None
    """When the table next needs a `tick`."""
    match: Match | None = None
    real_pack: RealPack | None = None
    window: ClaimWindow | None = None
    waved_ahead: tuple[int, int] | None = None
    """A seat, and the step of a claim window that it has waved on in advance."""
    ended_at: datetime | None = None
    """When it last finished. A party may have gone on since."""
    called_off: bool = False
    result: GameResult | None = None
    club: ClubSnapshot | None = None
    successors: dict[str, int] = field(default_factory=dict)
    """By uid: the member number whose record, and so whose part in this game, they took over."""
    former_uids: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By uid: the uids that the same club member had earlier at this table."""
    options_known_to: tuple[str, ...] | None = None
    """Who was seated when its secret options were first played; they may see them in a record."""
    bans: tuple[str, ...] = ()
    forgotten_by: tuple[str, ...] = ()
    """Players who have taken it off their lists."""
    spoken: tuple[tuple[str, datetime], ...] = ()
    """Who has chatted in the last few seconds, and when."""
    rates: dict[str, Bucket] = field(default_factory=dict)
    """By uid, for those who have changed the table in about the last minute."""
    commits: dict[str, int] = field(default_factory=dict)
    """How many commands have changed it, by the kinds in `limits.py`."""
    receipts: dict[str, dict[str, Json]] = field(default_factory=dict)
    """By uid and then by digest of `id`, oldest first: the answers that were given."""

    @cached_property
    def rules(self) -> AnyGame:
        game = get_game(self.game)
        return game.at_version(self.match.rules_version) if self.match else game

    @property
    def shown_title(self) -> str:
        return self.title or (self.club.title if self.club and self.club.is_agreed else "")

    @property
    def admin(self) -> str | None:
        """The uid of its club's admin."""
        return self.club.admin.uid if self.club and self.club.admin else None

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def state(self) -> Any:
        assert self.match is not None
        return self.match.state

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.uid for seat in self.seats if seat.uid and not seat.guest)

    @cached_property
    def members(self) -> tuple[str, ...]:
        gone = (*self.bans, *self.forgotten_by)
        people = (*self.players, *self.counts_for)
        players = (uid for uid in people if uid not in gone and not is_deleted(uid))
        return tuple(dict.fromkeys([*players, *(each.uid for each in self.spectators)]))

    @property
    def people(self) -> tuple[Person, ...]:
        own = (seat for seat in self.seats if not seat.guest)
        return (*(Person(uid=s.uid, name=s.name) for s in own if s.uid), *self.spectators)

    @cached_property
    def counts_for(self) -> dict[str, Participant]:
        """The people whom a finished card game counts for, by uid."""
        if self.result is None:
            return {}
        participants = self.result.participants
        by_number = {each.member: each for each in participants}
        inherited = {uid: by_number[number] for uid, number in self.successors.items()}
        return inherited | {each.uid: each for each in participants}

    @property
    def is_unplayed(self) -> bool:
        """Whether it was called off before its first move. Earlier formats promised to keep it."""
        return bool(self.opened_at and self.called_off and self.match and not self.match.step)

    @property
    def is_struck(self) -> bool:
        return self.real_pack is not None and self.real_pack.is_struck

    @property
    def away_seats(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats) if seat.away}

    @property
    def contenders(self) -> list[Seat]:
        """The seats of the people who are not out of the game, whether or not they are away."""
        return [seat for n, seat in enumerate(self.seats) if seat.uid and not self.is_out(n)]

    @cached_property
    def is_last_round(self) -> bool:
        return self.match is not None and self.rules.public_view(self.state).last_round

    @property
    def last_round_awaited(self) -> tuple[str, ...]:
        """The uids that have yet to agree, if someone has asked for a last round."""
        here = (seat.uid for seat in self.contenders if self.last_round_votes and not seat.away)
        return tuple(uid for uid in here if uid and uid not in self.last_round_votes)

    @property
    def scores(self) -> dict[str, Score]:
        """Tonight's scores by uid, with this game's once it has a result."""
        scores = dict(self.earlier_scores)
        people = self.result.participants if self.result else ()
        for each in (each for each in people if not is_deleted(each.uid)):
            before = scores.get(each.uid, Score())
            points = sum(other.place > each.place for other in people)
            scores[each.uid] = Score(
                games=before.games + 1, wins=before.wins + each.won, points=before.points + points
            )
        return scores

    @property
    def visitors_asking(self) -> tuple[str, ...]:
        """The uids here that have asked to join its club, and are not yet in it."""
        joined = self.club.members if self.club else self.club_requests
        return tuple(uid for uid in self.club_requests if uid in self.members and uid not in joined)

    @property
    def seats_needed(self) -> int:
        """How many seats must be taken for the game to start."""
        usual = self.fixed_seats or self.rules.players[0]
        return max(usual, self.rules.players_needed(self.options))

    @property
    def capacity(self) -> int:
        return self.seats_needed if self.fixed_seats else self.rules.players[-1]

    @cached_property
    def turn(self) -> tuple[int, ...]:
        return self.rules.turn(self.state) if self.status == "playing" else ()

    @property
    def movers(self) -> dict[str, int]:
        """Who may make the next move in turn, and the seat that they would make it for."""
        if self.match is None or self.called_off or self.paused:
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
        if self.match or self.real_pack:
            return tuple(n for n in people if n in self.turn and not self.paused)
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

    def manager(self, uid: str) -> Person:
        """Returns someone with the host's powers. A club's admin need not be at the table."""
        if self.club and self.club.admin and uid not in self.members:
            return self.club.admin
        return self.person(uid)

    def uids_of(self, uid: str) -> set[str]:
        """Returns this uid, and any that the same club member had here in a lost browser."""
        return {uid, *self.former_uids.get(uid, ())}

    def spectator(self, uid: str) -> Spectator | None:
        return next((each for each in self.spectators if each.uid == uid), None)

    def with_spectator(self, changed: Spectator) -> "Table":
        spectators = {each.uid: each for each in (*self.spectators, changed)}
        return replace(self, spectators=tuple(spectators.values()))

    def without_spectator(self, uid: str) -> "Table":
        return replace(self, spectators=tuple(each for each in self.spectators if each.uid != uid))

    def without_screen(self, uid: str) -> "Table":
        return replace(self, screens={k: v for k, v in self.screens.items() if k != uid})

    def require_seated(self, uid: str) -> None:
        self.seat_of(uid)

    def require_member(self, uid: str) -> None:
        self.require_not_banned(uid)
        self.person(uid)

    def bot_in(self, number: int) -> str | None:
        """The level of the bot that plays this seat now, if one does."""
        seat = self.seats[number]
        return STAND_IN if seat.away and self.seating.takes_bots else seat.bot

    def is_out(self, number: int) -> bool:
        return self.match is not None and self.rules.is_out(self.state, number)

    def find_seat(self, number: int | None, name: str | None) -> int:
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

    def require_online(self) -> None:
        if self.real_pack:
            raise Refusal("real_pack", "That game was played with a real pack, and has no table.")

    def require_not_banned(self, uid: str) -> None:
        if uid in self.bans:
            raise Forbidden("banned", "The host has banned you from this table.")

    def has_yet_to_come(self, uid: str) -> bool:
        """Whether someone was carried into this rematch, and has sent it no command."""
        return uid in self.members and uid not in self.receipts

    def earlier_answer(self, uid: str, command_id: str) -> Json | None:
        """Returns the answer that this command was given, if it has been applied before."""
        return self.receipts.get(uid, {}).get(digest(command_id))

    def with_receipt(self, uid: str, command_id: str, answer: Json) -> "Table":
        """Receipts outlast membership, as someone who was removed may have a `join` on its way."""
        receipts = dict(self.receipts)
        own = [*receipts.pop(uid, {}).items(), (digest(command_id), answer)]
        receipts[uid] = dict(own[-RECEIPTS_PER_USER:])
        if len(receipts) > MAX_USERS_WITH_RECEIPTS:
            here = {*self.players, *self.members}
            del receipts[next(other for other in receipts if other not in here)]
        return replace(self, receipts=receipts)

    def bump_version(self, now: datetime) -> "Table":
        return replace(self, version=self.version + 1, updated_at=now)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=with_seat(self.seats, number, seat))
