"""The documents that outlive a table: clubs, their games, and players."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from boteco.clubs.head_to_head import HeadToHead
from boteco.clubs.migrations import upgraded_club
from boteco.clubs.model import Club, ClubGame
from boteco.core.codes import no_such_club
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.models import Model
from boteco.games.registry import GAMES
from boteco.storage.indexes import club_card, every_game_of, game_card
from boteco.storage.store import Expect, Store, Stored, Write
from boteco.users.model import Player

_Kept = TypeVar("_Kept", bound=Model)
_DELETIONS_A_COMMIT = 200


class Versioned(NamedTuple, Generic[_Kept]):
    """A document as it was loaded, so that a write can be over it."""

    value: _Kept
    over: Stored | Expect = Expect.NOTHING


def load_club(store: Store, code: str) -> Versioned[Club]:
    if (held := find_club(store, code)) is None:
        raise no_such_club()
    return held


def find_club(store: Store, code: str) -> Versioned[Club] | None:
    """By its own code, or a link's. One of an earlier format is upgraded in the store first."""
    stored = _load(store, f"clubs/{code}")
    if stored is None and (link := _load(store, f"links/{code}")):
        stored = _load(store, f"clubs/{link.data['club']}")
    if stored is None:
        return None
    held = Versioned(Club.model_validate(stored.data), stored)
    if held.value.format == FORMAT:
        return held
    games = list(every_game_of(store, held.value.code))[::-1]
    club = upgraded_club(stored.data, games)
    counts = _head_to_head_writes(store, club, [(game, 1) for game in games])
    store.commit([*club_writes(held, club), *counts])
    return find_club(store, club.code)


def club_writes(before: Versioned[Club], club: Club) -> list[Write]:
    had, has = _links_of(before.value), _links_of(club)
    return [
        Write(f"clubs/{club.code}", club.model_dump() | club_card(club), before.over),
        *(Write(f"links/{link}", {"format": FORMAT, "club": club.code}) for link in has - had),
        *(Write(f"links/{link}", None) for link in had - has),
    ]


def delete_club(store: Store, held: Versioned[Club]) -> None:
    """Its link goes first and its own document last, so that an interrupted try can be finished."""
    code = held.value.code
    if held.value.link:
        store.commit(club_writes(held, held.value.replace(link="", old_links=())))
        held = load_club(store, code)
    while games := list(islice(every_game_of(store, code), _DELETIONS_A_COMMIT)):
        store.commit([Write(_game_path(code, each.table), None) for each in games])
    paths = [_head_to_head_path(code, game) for game in GAMES]
    paths += [receipt_path(it) for it in [held.value.creation_receipt] if it]
    store.commit([Write(f"clubs/{code}", None, held.over), *(Write(it, None) for it in paths)])


def find_game(store: Store, club: str, table: str) -> ClubGame | None:
    stored = _load(store, _game_path(club, table))
    return ClubGame.model_validate(stored.data["summary"]) if stored else None


def game_writes(
    store: Store, club: Club, games: Iterable[tuple[ClubGame | None, ClubGame]]
) -> list[Write]:
    """Stores games, each given as it was, if it was, and as it is to be.

    They need no check of their own, as their club is always written with them.
    """
    writes, changes = [], list[tuple[ClubGame, int]]()
    for before, after in games:
        data = {"format": FORMAT} | game_card(club.code, after)
        writes.append(Write(_game_path(club.code, after.table), data))
        changes += [(before, -1), (after, 1)] if before else [(after, 1)]
    return writes + _head_to_head_writes(store, club, changes)


def load_head_to_head(store: Store, club: str, game: str) -> HeadToHead:
    stored = _load(store, _head_to_head_path(club, game))
    return HeadToHead.model_validate_json(stored.data["json"]) if stored else HeadToHead()


def load_player(store: Store, uid: str) -> Versioned[Player]:
    stored = _load(store, f"players/{uid}")
    return Versioned(Player.model_validate(stored.data), stored) if stored else Versioned(Player())


def player_write(uid: str, before: Versioned[Player], player: Player | None) -> Write:
    data = player.replace(format=FORMAT).to_json() if player else None
    return Write(f"players/{uid}", data, before.over)


def receipt_path(receipt: str) -> str:
    return f"receipts/{receipt}"


def _head_to_head_writes(
    store: Store, club: Club, changes: list[tuple[ClubGame, int]]
) -> list[Write]:
    writes = []
    for name in {game.game for game, _ in changes}:
        own = [each for each in changes if each[0].game == name]
        counts = load_head_to_head(store, club.code, name).with_changes(club, own)
        data = {"format": FORMAT, "json": counts.model_dump_json()}
        writes.append(Write(_head_to_head_path(club.code, name), data))
    return writes


def _links_of(club: Club) -> set[str]:
    return {club.link, *club.old_links} - {club.code, ""}


def _load(store: Store, path: str) -> Stored | None:
    if stored := store.load(path):
        require_known_format(stored.data)
    return stored


def _game_path(club: str, table: str) -> str:
    return f"clubs/{club}/games/{table}"


def _head_to_head_path(club: str, game: str) -> str:
    return f"clubs/{club}/head_to_head/{game}"
