"""The commands that are about a table."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.core.commands import Avatar, Command
from boteco.core.models import Input, Json


class _AtTable(Command):
    table: str


class Settings(Input):
    """What belongs to the table, whatever the game. None leaves it as it is."""

    title: str | None = None
    turn_seconds: Annotated[int, Field(ge=0, le=600)] | None = None
    listed: bool | None = None
    hints: bool | None = None


class Create(Command, Settings):
    op: Literal["create"] = "create"
    game: str
    name: str
    color: str | None = None
    avatar: Avatar | None = None
    seats: int | None = None
    options: Json | None = None
    club: str | None = None
    bot_by_bot: bool | None = None


class Join(_AtTable):
    op: Literal["join"] = "join"
    name: str
    color: str | None = None
    avatar: Avatar | None = None
    arriving: bool | None = None


class SetAvatar(_AtTable):
    op: Literal["set_avatar"] = "set_avatar"
    avatar: Avatar


class Ready(_AtTable):
    op: Literal["ready"] = "ready"
    ready: bool = True


class SetOptions(_AtTable):
    op: Literal["set_options"] = "set_options"
    options: Json


class AddBot(_AtTable):
    op: Literal["add_bot"] = "add_bot"
    level: str


class AddGuest(_AtTable):
    op: Literal["add_guest"] = "add_guest"
    name: str


class Remove(_AtTable):
    op: Literal["remove"] = "remove"
    seat: int | None = None
    name: str | None = None
    ban: bool = False


class Reorder(_AtTable):
    op: Literal["reorder"] = "reorder"
    names: list[str] | None = None
    """None shuffles them."""


class MakeMove(_AtTable):
    op: Literal["move"] = "move"
    move: Json
    step: int | None = None
    wave: bool | None = None
    """Lets go, in advance, the window that the next move may open."""


class Tick(_AtTable):
    op: Literal["tick"] = "tick"


class Wave(_AtTable):
    op: Literal["wave"] = "wave"
    step: int | None = None


class PlayOut(_AtTable):
    op: Literal["play_out"] = "play_out"


class CallOff(_AtTable):
    op: Literal["call_off"] = "call_off"


class Configure(_AtTable, Settings):
    op: Literal["configure"] = "configure"
    game: str | None = None


class Spectate(_AtTable):
    op: Literal["spectate"] = "spectate"
    name: str


class Leave(_AtTable):
    op: Literal["leave", "forget"] = "leave"


class Resume(_AtTable):
    op: Literal["resume"] = "resume"


class HandToBot(_AtTable):
    op: Literal["hand_to_bot"] = "hand_to_bot"
    seat: int
    name: str | None = None


class GiveSeat(_AtTable):
    op: Literal["give_seat"] = "give_seat"
    seat: int
    to: str
    name: str | None = None


class Chat(_AtTable):
    op: Literal["chat"] = "chat"
    text: str


class Nudge(_AtTable):
    op: Literal["nudge"] = "nudge"
    seat: int
    name: str | None = None


class CallWinner(_AtTable):
    op: Literal["call_winner"] = "call_winner"
    seat: int


class Rematch(_AtTable):
    op: Literal["rematch"] = "rematch"


class Peek(_AtTable):
    op: Literal["peek"] = "peek"
    with_host: bool | None = None


class Read(_AtTable):
    op: Literal["record", "events", "hint"]
    types: list[str] | None = None
    """Of the events that are wanted."""


_Arranging = Join | Ready | SetOptions | Configure | AddBot | AddGuest | Remove | Reorder
_Presence = Spectate | Leave | Resume | HandToBot | GiveSeat
_Banter = Chat | Nudge | CallWinner | SetAvatar
Change = _Arranging | _Presence | _Banter | MakeMove | Wave | Tick | PlayOut | CallOff
TableCommand = Create | Change | Rematch | Peek | Read
