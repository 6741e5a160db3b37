"""What every command has, and the types of fields that several share."""

from typing import Annotated

from pydantic import Field

from boteco.core.models import Input

Avatar = Annotated[str, Field(pattern=r"^[a-z_]{1,24}$")]
"""The name of a picture, which only clients know."""


class Command(Input):
    """What every command has."""

    id: str = Field(default="", min_length=1, max_length=64)
    """Needed on the way in. A client leaves it to its outbox."""


Position = Annotated[str, Field(pattern=r"^[0-9A-Z-]{1,40}$")]
"""The `next` of the page before."""
