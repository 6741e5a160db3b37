"""The commands that are about their sender."""

from typing import Literal

from boteco.core.commands import Command, Position


class History(Command):
    op: Literal["history", "my_data"] = "history"
    before: Position | None = None


class DeleteAccount(Command):
    op: Literal["delete_account"] = "delete_account"


UserCommand = History | DeleteAccount
