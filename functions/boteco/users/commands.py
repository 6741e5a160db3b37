"""The commands that are about their sender."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.tables.commands import Order

Position = Annotated[str, Field(pattern=r"^[0-9A-Z-]{1,40}$")]
"""The `next` of the page before."""


class History(Order):
    op: Literal["history", "my_data"] = "history"
    before: Position | None = None


class DeleteAccount(Order):
    op: Literal["delete_account"] = "delete_account"


PlayerCommand = History | DeleteAccount
