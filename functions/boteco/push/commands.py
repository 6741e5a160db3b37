"""The commands that are about notices."""

from typing import Literal

from pydantic import Field

from boteco.tables.commands import Order


class PushKey(Order):
    op: Literal["push_key"] = "push_key"


class Subscribe(Order):
    op: Literal["subscribe"] = "subscribe"
    endpoint: str = Field(max_length=2048)
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Unsubscribe(Order):
    op: Literal["unsubscribe"] = "unsubscribe"
    endpoint: str


class Ring(Order):
    op: Literal["ring"] = "ring"
    table: str


PushCommand = PushKey | Subscribe | Unsubscribe | Ring
