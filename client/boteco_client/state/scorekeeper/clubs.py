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
    numbers: tuple[int, ...]
    """These include any that were merged into `number`."""


class KnownClub(Model):
    code: str
    title: str
    members: tuple[KnownMember, ...]
    rules: dict[str, Json]
    deleted: tuple[int, ...]
    """The numbers of those who have deleted their accounts."""

    def member(self, number: int | None) -> KnownMember | None:
        return next((each for each in self.members if number in each.numbers), None)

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
        KnownMember(
            name=it.name,
            color=it.color,
            avatar=it.avatar,
            number=it.number,
            uid=it.uid,
            numbers=club.numbers_of(it),
        )
        for it in club.present
        if it.uid
    )
    gone = (it for it in club.people if it.uid is None and it.same_as is None)
    return KnownClub(
        code=club.code,
        title=club.title,
        members=tuple(members),
        rules=club.rules,
        deleted=tuple(number for it in gone for number in club.numbers_of(it)),
    )
