"""The commands that are addressed to whoever runs the site."""

from typing import Literal

from boteco.core.commands import Command
from boteco.tables.commands import AtTable


class SendReport(AtTable):
    """With neither `name` nor `uid`, it is about the table and its listing."""

    op: Literal["report"] = "report"
    reason: str
    name: str | None = None
    uid: str | None = None
    """It wins over `name`, which someone else may have taken since."""


class ReadSite(Command):
    op: Literal["site"] = "site"


ModerationCommand = SendReport | ReadSite
