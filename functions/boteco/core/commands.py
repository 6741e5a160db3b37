"""What all commands share, and the keys by which one that is sent again is recognised."""

import json
from datetime import datetime
from hashlib import blake2b, sha256
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from boteco.core.models import Input

Avatar = Annotated[str, Field(pattern=r"^[a-z_]{1,24}$")]
"""The name of a picture. Only clients know which pictures there are."""
Position = Annotated[str, Field(pattern=r"^[0-9A-Z-]{1,40}$")]
"""Where a page of a list starts: the `next` of the page before."""


class Command(Input):
    id: str = Field(default="", min_length=1, max_length=64)
    """The service requires it. In the client, the outbox fills it in."""


class Request(NamedTuple):
    """All that a pure function needs besides the command: its sender, the time and randomness."""

    uid: str
    now: datetime
    rng: Random


def digest(command_id: str) -> str:
    """Returns a short hash, as a table stores its receipts again at every move."""
    return blake2b(command_id.encode(), digest_size=8).hexdigest()


def creation_receipt(uid: str, command_id: str) -> str:
    """Returns the name of the document that answers a command which made a table or a club."""
    # It is hashed because the client chooses the id, which may hold a slash.
    return sha256(json.dumps([uid, command_id]).encode()).hexdigest()
