"""What the client needs of a back end. One instance serves one player."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Literal, Protocol, runtime_checkable

from pydantic import ValidationError

from boteco.core.errors import Forbidden, Refusal
from boteco.core.formats import require_known_format
from boteco.core.models import Json
from boteco.games.registry import GAMES
from boteco.tables.views import HandDocument, TableDocument, hand_path, table_path
from boteco_client.backends.appearance import Appearance

Send = Callable[[Json], Awaitable[Json]]
Snapshot = TableDocument | HandDocument
Collection = Literal["tables", "open_tables", "listings", "clubs"]
LIST_LIMITS: dict[Collection, int] = {
    "tables": 100,
    "open_tables": 100,
    "listings": 20,
    "clubs": 20,
}


class Backend(Protocol):
    """Every failure is a `Refusal`; one that is worth trying again is `Unavailable`."""

    @property
    def uid(self) -> str: ...

    async def sign_in(self, credential: str | None) -> str:
        """Signs in as this credential's user, or else as a new one.

        Returns the credential for the device to store.
        """

    async def send(self, command: Json) -> Json: ...

    def watch(self, code: str, *, with_hand: bool = True) -> AsyncGenerator[Snapshot]:
        """Yields the table and the player's hand, now and at each change.

        It is for members, and for shared screens, which listen to no hand.
        """

    def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        """Yields a list's documents, latest first, now and at each change."""

    async def close(self) -> None: ...


@runtime_checkable
class Accounts(Protocol):
    """A back end whose users can move between devices."""

    @property
    def appearance(self) -> Appearance:
        """The name, colour and avatar that are stored with the account."""

    @property
    def sign_out_reason(self) -> str | None:
        """Why the last `sign_in` made a new user: `account_deleted`, or else `signed_out`."""

    @property
    def send_as_former_guest(self) -> Send | None:
        """Sends as the previous user, if that was a guest whom nobody can sign in as again."""

    async def sign_out(self, credential: str | None = None) -> str:
        """Forgets this credential's user, by default the current one, without the network.

        Returns the credential for the device to store, with which `sign_in` makes a new guest.
        """


@runtime_checkable
class EmailAccounts(Accounts, Protocol):
    """The methods that return a string return the device's new credential."""

    @property
    def email(self) -> str | None: ...

    async def add_email(self, email: str, password: str) -> str: ...

    async def sign_in_with_email(self, email: str, password: str) -> str: ...

    async def verify(self) -> None:
        """Refuses with `signed_out` if the account is gone, or its password has been changed."""

    async def set_appearance(self, appearance: Appearance) -> None: ...

    async def reset_password(self, email: str) -> None: ...


@runtime_checkable
class DeviceLinks(Accounts, Protocol):
    async def make_ticket(self, appearance: Appearance | None = None) -> str:
        """Returns a ticket that works once, for a few minutes."""

    async def redeem(self, ticket: str) -> str:
        """Signs in as the ticket's maker, and returns the device's new credential."""


@runtime_checkable
class SharedUser(Protocol):
    """A back end that notices when another tab or device changes its user."""

    async def user_changed(self) -> None:
        """Waits until the user is not the one whom `sign_in` last gave."""


def watched_paths(code: str, uid: str, *, with_hand: bool) -> list[str]:
    """The hand comes first, so that its cards are there when the table tells of the deal."""
    return [hand_path(code, uid), table_path(code)] if with_hand else [table_path(code)]


def require_reader(uid: str, table: Json | None) -> None:
    """Does what `firestore.rules` does, for a back end that has no rules."""
    if table is None or uid not in (*table["members"], *table.get("screens", ())):
        raise not_a_member()


def snapshot_of(path: str, data: Json) -> Snapshot:
    require_known_format(data)
    if data.get("game") not in (None, *GAMES):
        raise too_new()
    try:
        return (HandDocument if "/hands/" in path else TableDocument).model_validate(data)
    except ValidationError:
        raise too_new() from None


def too_new() -> Refusal:
    return Refusal("newer_format", "This table uses something that this client does not have yet.")


def not_a_member() -> Forbidden:
    return Forbidden("not_a_member", "You are not seated at this table.")


def storage_failed(error: Exception) -> Refusal:
    return Refusal("device_storage", f"This device's storage failed: {error}")
