"""The documents that outlive a table: clubs, their games, and players."""

from typing import Generic, NamedTuple, TypeVar

from boteco.clubs import books
from boteco.clubs.club import Club, ClubGame
from boteco.formats import FORMAT, require_known_format
from boteco.model import Model
from boteco.players.player import Player
from boteco.stores.filing import club_card, game_card
from boteco.stores.protocol import Expect, Store, Stored, Write
from boteco.tables.codes import no_such_club, no_such_table
from boteco.tables.table import Table

_Kept = TypeVar("_Kept", bound=Model)


class Held(NamedTuple, Generic[_Kept]):
    """A document as it was loaded, so that a write can be over it."""

    value: _Kept
    over: Stored | Expect = Expect.NOTHING


def load_club(store: Store, code: str) -> Held[Club]:
    """By its own code, or its link's."""
    stored = _load(store, f"clubs/{code}")
    if stored is None and (link := _load(store, f"links/{code}")):
        stored = _load(store, f"clubs/{link.data['club']}")
    if stored is None:
        raise no_such_club()
    return Held(Club.model_validate(stored.data), stored)


def club_writes(before: Held[Club], club: Club) -> list[Write]:
    writes = [Write(f"clubs/{club.code}", club.model_dump() | club_card(club), before.over)]
    if club.link != before.value.link:
        pointer = {"format": FORMAT, "club": club.code}
        writes += [Write(f"links/{before.value.link}", None), Write(f"links/{club.link}", pointer)]
    return writes


def load_game(store: Store, club: str, table: str) -> ClubGame:
    if (stored := _load(store, _game_path(club, table))) is None:
        raise no_such_table()
    return ClubGame.model_validate(stored.data["summary"])


def game_writes(club: str, game: ClubGame | None) -> list[Write]:
    """They need no check of their own, as their club is always written with them."""
    if game is None:
        return []
    return [Write(_game_path(club, game.table), {"format": FORMAT} | game_card(club, game))]


def load_player(store: Store, uid: str) -> Held[Player]:
    stored = _load(store, f"players/{uid}")
    return Held(Player.model_validate(stored.data), stored) if stored else Held(Player())


def player_write(uid: str, before: Held[Player], player: Player | None) -> Write:
    return Write(f"players/{uid}", player.to_json() if player else None, before.over)


def closing_writes(store: Store, before: Table, after: Table) -> list[Write]:
    """They go in the commit that finishes a game, which is why it counts exactly once."""
    writes = []
    for each in after.entrants if before.result is None else ():
        if each.uid not in after.erased:
            player = load_player(store, each.uid)
            writes.append(player_write(each.uid, player, player.value.counting(after.game, each)))
    if after.club and after.status == "finished" != before.status:
        held = load_club(store, after.club.code)
        club, game = books.entered(held.value.without_table(after.code), after)
        if club != held.value:
            writes += club_writes(held, club.but(updated_at=after.updated_at))
        writes += game_writes(club.code, game)
    return writes


def clearing_writes(store: Store, abandoned: Table) -> list[Write]:
    if abandoned.club is None:
        return []
    held = load_club(store, abandoned.club.code)
    club = held.value.without_table(abandoned.code)
    return club_writes(held, club) if club != held.value else []


def _load(store: Store, path: str) -> Stored | None:
    if stored := store.load(path):
        require_known_format(stored.data)
    return stored


def _game_path(club: str, table: str) -> str:
    return f"clubs/{club}/games/{table}"
