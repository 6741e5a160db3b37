"""Every command that clients send, checked for size and shape."""

from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from boteco.clubs.commands import ClubCommand
from boteco.core.errors import Malformed
from boteco.core.models import MAX_DEPTH, describe_error, encode_json
from boteco.moderation.commands import ModerationCommand
from boteco.push.commands import PushCommand
from boteco.tables.commands import TableCommand
from boteco.users.commands import UserCommand

MAX_COMMAND_BYTES = 16 * 1024
# Options may hold a whole deck.
MAX_BYTES_WITH_OPTIONS = 272 * 1024

AnyCommand = TableCommand | ClubCommand | UserCommand | ModerationCommand | PushCommand

_COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(
    Annotated[AnyCommand, Field(discriminator="op")], config=ConfigDict(defer_build=True)
)


def parse_command(data: object) -> AnyCommand:
    try:
        size = len(encode_json(data))
    except ValueError:
        raise Malformed(
            "bad_command", f"A command is JSON in valid Unicode, at most {MAX_DEPTH} deep."
        ) from None
    has_options = isinstance(data, dict) and "options" in data
    if size > (limit := MAX_BYTES_WITH_OPTIONS if has_options else MAX_COMMAND_BYTES):
        raise Malformed("command_too_large", f"A command is at most {limit} bytes.")
    try:
        command = _COMMAND.validate_python(data)
    except ValidationError as error:
        raise Malformed("bad_command", describe_error(error)) from None
    if not command.id:
        raise Malformed("bad_command", f"{command.op}.id: Field required")
    return command
