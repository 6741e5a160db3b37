"""What screens need of a back end. One instance serves one player."""

from collections.abc import AsyncGenerator
from typing import Protocol

from boteco.formats import require_known_format
from boteco.model import Json
from boteco.refusals import Forbidden
from boteco.tables.documents import HandDocument, TableDocument

Snapshot = TableDocument | HandDocument


class Backend(Protocol):
    """Every failure is a `Refusal`; one that is worth trying again is `Unavailable`."""

    uid: str

    async def sign_in(self, credential: str | None) -> str:
        """Becomes the user whom this credential proves, or else a new one.

        Returns the credential for the device to keep.
        """

    async def send(self, command: Json) -> Json: ...

    def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        """The table and my hand, now and at each change. `Forbidden` unless I am a member."""

    async def close(self) -> None: ...


def snapshot_of(path: str, data: Json) -> Snapshot:
    require_known_format(data)
    return (HandDocument if "/hands/" in path else TableDocument).model_validate(data)


def not_a_member() -> Forbidden:
    return Forbidden("not_a_member", "You are not seated at this table.")
