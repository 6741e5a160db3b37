"""The commands that are about push messages."""

from typing import Literal

from pydantic import Field

from boteco.core.commands import Command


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


class Ring(Command):
    op: Literal["ring"] = "ring"
    table: str


PushCommand = PushKey | Subscribe | Unsubscribe | Ring
