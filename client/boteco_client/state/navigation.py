"""Addresses and navigation. Every screen and sheet has an address, so Back and reload work."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from boteco.core.codes import ALPHABET, CLUB_LENGTH, LENGTH, parse_club_code, parse_code
from boteco.core.errors import NotFound

# Chat apps include these in a link that ends a sentence.
_TRAILING_PUNCTUATION = ".,;:!?)]}>'\"*”’»… "
_GROUP = f"[{ALPHABET}]{{3}}"
_CODE_RUN = rf"(?<![^\W_])(?:(?:{_GROUP}){{3,4}}|{_GROUP}(?:[\s-]+{_GROUP})+)(?![^\W_])"
"""A whole word that could be a code, or groups of three as a code is shown."""


@dataclass(frozen=True)
class Route:
    address: str

    @property
    def parts(self) -> list[str]:
        path = unquote(self.address.partition("?")[0].partition("#")[0])
        return path.rstrip(_TRAILING_PUNCTUATION + "/").strip("/").split("/")

    @property
    def screen(self) -> list[str]:
        """The part of the path that selects a screen."""
        return self.parts[:2]

    @property
    def sheet(self) -> str | None:
        """The sheet that is open over the screen."""
        return next(iter(self.parts[2:]), None)

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.partition("?")[2].partition("#")[0]))


def find_table_code(typed: str) -> str:
    """Accepts a code, a link, or a whole message that contains either."""
    return parse_code(_find_code(typed, "t", LENGTH))


def find_club_code(typed: str) -> str | None:
    with suppress(NotFound):
        return parse_club_code(_find_code(typed, "c", CLUB_LENGTH))
    return None


def parse_any_code(typed: str) -> str:
    """Returns a club's code, or else a table's."""
    return find_club_code(typed) or find_table_code(typed)


def find_device_link(typed: str) -> str | None:
    """Returns the path of a device link, wherever it is in the text."""
    found = re.search(r"/device/[\w-]+", typed)
    return found[0] if found else None


def find_claim_link(typed: str) -> str | None:
    """Returns the path of a member's own link to an imported club, wherever it is in the text."""
    found = re.search(r"/claim/\w+-\w+", typed)
    return found[0] if found else None


def _find_code(typed: str, kind: str, length: int) -> str:
    """Returns the text that is most likely to be a code of this length, or else nothing."""
    text = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/([tc])/([^\W_]+)", text):
        return link[2] if link[1] == kind else ""
    if len(bare := re.sub(r"[\W_]", "", text)) == length:
        return bare
    # Some words, such as "the" and "Ana", could be part of a code. Codes are shown in capitals, so
    # those are tried first.
    for flags in (re.NOFLAG, re.IGNORECASE):
        runs = (re.sub(r"\W", "", run) for run in re.findall(_CODE_RUN, text, flags))
        if found := [run for run in runs if len(run) in (LENGTH, CLUB_LENGTH)]:
            return found[-1]
    return ""


class Navigation:
    """The route changes at once, and the browser's address follows."""

    def __init__(self, origin: str, push: Callable[[str], None], moved: Callable[[], None]) -> None:
        opened_at = urlsplit(re.sub("^ws", "http", origin))
        self._origin = f"{opened_at.scheme}://{opened_at.netloc}"
        self._push, self._moved = push, moved
        self._unconfirmed: list[str] = []
        self.route = Route("/")

    def go(self, address: str) -> None:
        if address != self.route.address:
            self._unconfirmed.append(address)
            self._push(address)
            self._move(address)

    def open_sheet(self, sheet: str | None) -> None:
        """Opens a sheet over the current screen. None closes it."""
        self.go("/" + "/".join([*self.route.screen, *([sheet] if sheet else [])]))

    def back(self) -> None:
        """Handles a phone's Back key in the installed app, which has no browser history."""
        if self.route.sheet:
            self.open_sheet(None)
        else:
            self.go("/")

    def on_route_change(self, address: str) -> None:
        """Handles a change of the browser's address, whether or not `go` caused it."""
        if address in self._unconfirmed:
            del self._unconfirmed[: self._unconfirmed.index(address) + 1]
        else:
            self.start_at(address)

    def start_at(self, address: str) -> None:
        self._unconfirmed = []
        self._move(address)

    def link(self, address: str) -> str:
        return self._origin + address

    def _move(self, address: str) -> None:
        self.route = Route(address)
        self._moved()
