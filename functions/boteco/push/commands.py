"""The commands that are about push messages."""

from typing import Literal

from pydantic import Field

from boteco.core.commands import Command

MAX_MUTED = 200


class PushKey(Command):
    op: Literal["push_key"] = "push_key"
    endpoint: str | None = None
    """With it, the answer also says whether the server still has that subscription."""


class Subscribe(Command):
    op: Literal["subscribe"] = "subscribe"
    endpoint: str = Field(max_length=2048)
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Unsubscribe(Command):
    op: Literal["unsubscribe"] = "unsubscribe"
    endpoint: str


class SetMuted(Command):
    op: Literal["set_muted"] = "set_muted"
    endpoint: str
    uids: list[str] = Field(max_length=MAX_MUTED)


class Ring(Command):
    op: Literal["ring"] = "ring"
    table: str


PushCommand = PushKey | Subscribe | Unsubscribe | SetMuted | Ring
