"""The commands that are about a table."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.core.commands import Avatar, Command
from boteco.core.models import Input, Json
from boteco.tables.views import Wish

MAX_TURN_SECONDS = 600


class AtTable(Command):
    op: str
    table: str


class Settings(Input):
    """The settings that a table has whatever its game. None leaves one as it is."""

    title: str | None = None
    turn_seconds: Annotated[int, Field(ge=0, le=MAX_TURN_SECONDS)] | None = None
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

    def as_join(self, table: str) -> "Join":
        return Join(table=table, name=self.name, color=self.color, avatar=self.avatar).replace(
            id=self.id
        )


class Join(AtTable):
    op: Literal["join"] = "join"
    name: str
    color: str | None = None
    avatar: Avatar | None = None
    arriving: bool | None = None


class SetAvatar(AtTable):
    op: Literal["set_avatar"] = "set_avatar"
    avatar: Avatar


class Ready(AtTable):
    op: Literal["ready"] = "ready"
    ready: bool = True


class SetOptions(AtTable):
    op: Literal["set_options"] = "set_options"
    options: Json


class AddBot(AtTable):
    op: Literal["add_bot"] = "add_bot"
    level: str


class AddGuest(AtTable):
    op: Literal["add_guest"] = "add_guest"
    name: str


class Remove(AtTable):
    op: Literal["remove"] = "remove"
    seat: int | None = None
    name: str | None = None
    ban: bool = False


class Reorder(AtTable):
    op: Literal["reorder"] = "reorder"
    names: list[str] | None = None
    """None shuffles them."""


class MakeMove(AtTable):
    op: Literal["move"] = "move"
    move: Json
    step: int | None = None
    wave: bool | None = None
    """Whether to wave on, in advance, the claim window that the next move may open."""


class Tick(AtTable):
    op: Literal["tick"] = "tick"


class Wave(AtTable):
    op: Literal["wave"] = "wave"
    step: int | None = None


class PlayOut(AtTable):
    op: Literal["play_out"] = "play_out"


class CallOff(AtTable):
    op: Literal["call_off"] = "call_off"


class Configure(AtTable, Settings):
    op: Literal["configure"] = "configure"
    game: str | None = None


class Spectate(AtTable):
    op: Literal["spectate"] = "spectate"
    name: str
    color: str | None = None
    avatar: Avatar | None = None
    wants: Wish | None = None


class AttachScreen(AtTable):
    op: Literal["attach_screen"] = "attach_screen"
    has_sound: bool = False
    again: bool = False
    """Whether someone at the screen has chosen to bring it back, after the host detached it."""


class DetachScreen(AtTable):
    op: Literal["detach_screen"] = "detach_screen"
    screen: str | None = None
    """Its uid. Without one, the sender's own screen leaves, and is free to come back."""
    ban: bool = False


class DealIn(AtTable):
    op: Literal["deal_in"] = "deal_in"
    to: str


class Start(AtTable):
    op: Literal["start"] = "start"


class Pause(AtTable):
    op: Literal["pause"] = "pause"


class Unpause(AtTable):
    op: Literal["unpause"] = "unpause"


class TakeBreak(AtTable):
    op: Literal["take_break"] = "take_break"


class LastRound(AtTable):
    op: Literal["last_round"] = "last_round"
    agree: bool = True


class AskToJoin(AtTable):
    op: Literal["ask_to_join"] = "ask_to_join"
    ask: bool = True
    """False takes the request back."""


class Leave(AtTable):
    op: Literal["leave", "forget"] = "leave"


class Resume(AtTable):
    op: Literal["resume"] = "resume"


class HandToBot(AtTable):
    op: Literal["hand_to_bot"] = "hand_to_bot"
    seat: int
    name: str | None = None


class GiveSeat(AtTable):
    op: Literal["give_seat"] = "give_seat"
    seat: int
    to: str
    name: str | None = None


class Chat(AtTable):
    op: Literal["chat"] = "chat"
    text: str


class Nudge(AtTable):
    op: Literal["nudge"] = "nudge"
    seat: int
    name: str | None = None


class CallWinner(AtTable):
    op: Literal["call_winner"] = "call_winner"
    seat: int


class Rematch(AtTable):
    op: Literal["rematch"] = "rematch"


class Peek(AtTable):
    op: Literal["peek"] = "peek"
    with_host: bool | None = None


class ReadClock(Command):
    op: Literal["clock"] = "clock"


class Read(AtTable):
    op: Literal["record", "events", "hint"]
    types: list[str] | None = None
    """The types of event that `events` is to return."""


TableCommand = (
    Create | Rematch | Ready | SetOptions | Configure | AddBot | Reorder | Start
    | Pause | Unpause | TakeBreak | LastRound | DealIn | AskToJoin | ReadClock
    | Join | AddGuest | SetAvatar | Spectate | Leave | Resume | HandToBot | GiveSeat | Remove
    | MakeMove | Wave | Tick | PlayOut | CallOff | CallWinner | Chat | Nudge | Peek | Read
    | AttachScreen | DetachScreen
)  # fmt: skip
