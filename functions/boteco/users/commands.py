"""The commands that are about their sender."""

from typing import Literal

from pydantic import Field

from boteco.core.commands import Avatar, Command, Position


class History(Command):
    op: Literal["history", "my_data"] = "history"
    before: Position | None = None


class DeleteAccount(Command):
    op: Literal["delete_account"] = "delete_account"


class MakeTicket(Command):
    op: Literal["make_ticket"] = "make_ticket"
    name: str = Field(default="", max_length=200)
    color: str | None = Field(default=None, max_length=24)
    avatar: Avatar | None = None


class RedeemTicket(Command):
    op: Literal["redeem_ticket"] = "redeem_ticket"
    ticket: str = Field(max_length=200)


UserCommand = History | DeleteAccount | MakeTicket | RedeemTicket
