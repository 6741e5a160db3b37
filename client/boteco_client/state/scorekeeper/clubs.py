"""What the device remembers of its player's clubs, to start a sheet with no signal."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import ValidationError

from boteco.clubs.model import ClubSummary, SheetSeat
from boteco.core.models import Json, Model
from boteco_client.state.device import Device

_KEY = "boteco.clubs"


class KnownMember(SheetSeat):
    number: int
    uid: str


class KnownClub(Model):
    code: str
    title: str
    members: tuple[KnownMember, ...]
    rules: dict[str, Json]

    def member(self, number: int | None) -> KnownMember | None:
        return next((each for each in self.members if each.number == number), None)

    def member_named(self, name: str) -> KnownMember | None:
        return next((it for it in self.members if it.name.casefold() == name.casefold()), None)


class KnownClubs:
    def __init__(self, device: Device) -> None:
        self._saved = device.stored_object(_KEY)

    async def load(self) -> None:
        await self._saved.sync()

    def all(self) -> list[KnownClub]:
        return list(filter(None, map(self.find, self._saved.value)))

    def find(self, code: str | None) -> KnownClub | None:
        with suppress(ValidationError):
            return KnownClub.model_validate(self._saved.value.get(code or ""))
        return None

    def remember(self, clubs: Sequence[ClubSummary]) -> None:
        """Takes all of the player's clubs, as the server has just listed them."""
        known = {each.code: _known(each).to_json() for each in clubs}
        if known != self._saved.value:
            self._saved.edit(lambda _: known)


def _known(club: ClubSummary) -> KnownClub:
    members = (
        KnownMember.model_validate(it, from_attributes=True) for it in club.present if it.uid
    )
    return KnownClub(code=club.code, title=club.title, members=tuple(members), rules=club.rules)
