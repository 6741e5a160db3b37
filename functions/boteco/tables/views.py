"""The documents that clients may read: their paths and their fields."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import ConfigDict, Field

from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.games.registry import get_game
from boteco.games.scoring import Result
from boteco.games.seats import Seating
from boteco.tables.results import Participant

Status = Literal["lobby", "playing", "finished"]
OPEN_STATUSES = ("lobby", "playing")
MessageKind = Literal[
    "said", "away", "on_break", "back", "promised", "seated", "host", "banned", "called_off",
    "nudged", "rules", "last_round", "dealt_in", "too_late", "too_long",
]  # fmt: skip
Wish = Literal["deal_in", "next_game"]
ListingBlock = Literal["reported", "unlisted"]
"""Why a table is kept off the public list: until its reports are reviewed, or by the operator."""
BOT_NAMES = ("Zeca", "Dona Lu", "Tião", "Cida", "Bené", "Nair", "Juca", "Dedé")
NUDGE_AFTER = timedelta(seconds=15)
LISTED_FOR = timedelta(hours=1)
"""How long a lobby stays in the public list after its last command."""
GAME_IS_QUIET_AFTER = timedelta(minutes=10)
"""From then on, a club's shared screen may leave it for another table."""


def table_path(code: str) -> str:
    return f"tables/{code}"


def hand_path(code: str, uid: str) -> str:
    return f"tables/{code}/hands/{uid}"


def listing_path(code: str) -> str:
    return f"listings/{code}"


class Person(Model):
    uid: str
    name: str

    @property
    def author(self) -> str:
        """The uid of whoever typed the name."""
        return self.uid


class Spectator(Person):
    color: str = ""
    avatar: str | None = None
    wants: Wish | None = None
    """Either wish also gives them a seat at the rematch."""
    is_accepted: bool = False
    """Whether the host has dealt them in, from the next deal."""


class SharedScreen(Model):
    """A TV or tablet that shows the table to a room. It has no name, and is not a member."""

    has_sound: bool = False
    """Whether it plays the table's sounds, so that phones need not."""
    arriving: bool = False
    """Whether it was carried into this rematch, and has yet to say that it is still on."""


class Pause(Model):
    by: str | None
    """The uid of whoever paused, or None where the table paused by itself."""
    at: datetime
    anyone_at: datetime
    """From then on any player may end it."""


class Score(Model):
    """One person's games in a run of rematches."""

    games: int = 0
    wins: int = 0
    points: int = 0
    """As in a club, there is one for each other person who placed lower."""


class Message(Model):
    n: int
    kind: str
    """A `MessageKind`, or one that a later release has added."""
    uid: str | None
    name: str
    text: str
    at: datetime
    name_by: str | None = None
    """The uid of whoever typed the name, so that it goes with their account."""
    text_by: str | None = None
    changes: Json | None = None
    """For `rules`: each setting or house rule that changed, with its new value."""


class Listing(Model):
    """A lobby that its host has made public. Readable by anyone who is signed in."""

    format: int = FORMAT
    code: str
    game: str
    title: str
    free_seats: int
    updated_at: datetime


class SeatView(Model):
    uid: str | None
    name: str
    color: str
    bot: str | None
    ready: bool
    guest: bool
    away: bool
    heir: str | None
    out: bool = False
    on_break: bool = False
    arriving: bool = False
    avatar: str | None = None
    called_winner: int | None = None
    hand_to_bot_at: datetime | None = None
    """From when the others may go on without them, if the table is waiting for them."""


class Permissions(Model):
    """What the service would accept from one member now."""

    ops: tuple[str, ...] = ()
    """The allowed ops among those that name no other person."""
    remove: tuple[str, ...] = ()
    """The names of those whom they may remove."""
    ban: tuple[str, ...] = ()
    give_seat: tuple[int, ...] = ()
    give_seat_to: tuple[str, ...] = ()
    """Spectators' uids, as is `deal_in`."""
    deal_in: tuple[str, ...] = ()
    detach_screen: tuple[str, ...] = ()
    """Shared screens' uids, as is `ban_screen`."""
    ban_screen: tuple[str, ...] = ()


class ClaimWindow(Model):
    """A short time that is kept free for moves out of turn."""

    until: datetime
    waiting: tuple[int, ...]
    """The people's seats that could use it and have not waved it on."""
    step: int = 0
    """The table's step when the window opened, which tells it from the next window."""


class TableDocument(Model):
    """Readable by the table's members, and by its shared screens."""

    format: int = FORMAT
    code: str
    game: str
    title: str
    status: Status
    version: int
    step: int
    updated_at: datetime
    due_at: datetime | None
    window: ClaimWindow | None
    waiting_since: datetime
    awaited: tuple[int, ...]
    movers: tuple[str, ...] = ()
    """The uids that may make the next move in turn."""
    turn_seconds: int
    turn_ends_at: datetime | None
    listed: bool
    listing_block: ListingBlock | None = None
    hints: bool
    rematch: str | None
    spectators: tuple[Spectator, ...]
    screens: dict[str, SharedScreen] = Field(default_factory=dict)
    """By uid."""
    chat: tuple[Message, ...]
    host: str
    owner: str = ""
    members: tuple[str, ...]
    permissions: dict[str, Permissions] = Field(default_factory=dict)
    """By uid."""
    seats: tuple[SeatView, ...]
    fixed_seats: int | None
    seats_needed: int | None = None
    """How many seats a lobby needs to start."""
    options: Json
    public: Json | None
    events: tuple[Json, ...]
    finished_at: datetime | None = None
    called_off: bool = False
    real_pack: bool = False
    """Whether its game was entered from a score sheet, and so has no `public` view."""
    result: Result | None = None
    participants: tuple[Participant, ...] = ()
    club_title: str | None = None
    club_members: tuple[str, ...] = ()
    """The uids of those here who are in that club."""
    club_invited: tuple[str, ...] = ()
    club_requests: tuple[str, ...] = ()
    """The uids of the visitors who have asked to join that club."""
    paused: Pause | None = None
    last_round: bool = False
    last_round_votes: tuple[str, ...] = ()
    """The uids that have asked for a last round or agreed to it, while others have yet to."""
    last_round_awaited: tuple[str, ...] = ()
    can_deal_in: bool = False
    """Whether one more spectator could be dealt in."""
    tonight: dict[str, Score] = Field(default_factory=dict)
    """By uid, for this table and those that it is a rematch of."""

    @property
    def needs_upgrade(self) -> bool:
        """Whether an earlier release wrote it. A `tick` brings it up to date."""
        return "owner" not in self.model_fields_set

    @property
    def seating(self) -> Seating:
        return get_game(self.game).seating

    @property
    def host_name(self) -> str | None:
        """It is None in a lobby that everyone has left."""
        seat = self.seat_of(self.host)
        return None if seat is None else self.seats[seat].name

    def seat_of(self, uid: str) -> int | None:
        """Returns None for a spectator."""
        own = (n for n, seat in enumerate(self.seats) if seat.uid == uid and not seat.guest)
        return next(own, None)


class HandFrame(Model):
    since: int
    """The number of the event from which this view holds."""
    view: Json


class HandDocument(Model):
    """Readable by one player. The fields of the game's private view stand beside these."""

    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    since: int
    earlier: tuple[HandFrame, ...]
    """Views that the same commit went through, for a client that shows its events one by one."""

    def frames(self) -> tuple[HandFrame, ...]:
        return (*self.earlier, HandFrame(since=self.since, view=self.model_extra or {}))
