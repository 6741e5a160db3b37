"""What documents are filed under, so that lists are found with no write of their own."""

from collections.abc import Iterator

from boteco.clubs.model import Club, ClubGame
from boteco.core.models import Json
from boteco.storage.store import IndexEntry, Store
from boteco.tables.erasure import uids_in
from boteco.tables.history import history_owners, played, position_of
from boteco.tables.model import Table

PAGE = 20
_OPEN_TABLES = 100
_EMPTY = "empty"
Page = tuple[list[Json], str | None]
"""Summaries, and the position that the next page is before."""


def table_card(table: Table) -> Json:
    named = [f"named:{uid}" for uid in uids_in(table)]
    if table.status != "finished" or table.ended_at is None:
        of_a_club = [f"open:{table.club.code}"] if table.club else []
        return IndexEntry(table.code, {"table": table.code}).fields([*named, *of_a_club])
    card = IndexEntry(position_of(table.ended_at, table.code), played(table).to_json())
    return card.fields([*named, *(f"played:{uid}" for uid in history_owners(table))])


def club_card(club: Club) -> Json:
    uids = {*club.barred, *club.title_by, *(each.uid for each in club.people if each.uid)}
    uids |= {club.deposed.uid} if club.deposed else set()
    members = [f"member:{uid}" for uid in club.members] or [_EMPTY]
    return IndexEntry(club.code, {"club": club.code}).fields(
        [*(f"named:{it}" for it in uids), *members]
    )


def game_card(club: str, game: ClubGame) -> Json:
    return IndexEntry(position_of(game.finished_at, game.table), game.to_json()).fields(
        [f"club:{club}"]
    )


def games_played_by(store: Store, uid: str, before: str | None) -> Page:
    return _page(store, "secret", f"played:{uid}", before)


def tables_naming(store: Store, uid: str, before: str | None = None) -> Page:
    return _page(store, "secret", f"named:{uid}", before)


def games_of(store: Store, club: str, before: str | None) -> Page:
    return _page(store, "games", f"club:{club}", before)


def every_game_of(store: Store, club: str) -> Iterator[ClubGame]:
    """Yields them newest first, reading a page at a time."""
    games, before = games_of(store, club, None)
    yield from map(ClubGame.model_validate, games)
    while before:
        games, before = games_of(store, club, before)
        yield from map(ClubGame.model_validate, games)


def open_tables_of(store: Store, club: str) -> list[str]:
    cards = store.query_index("secret", f"open:{club}", None, _OPEN_TABLES)
    return [card.summary["table"] for card in cards]


def empty_clubs(store: Store, limit: int) -> list[str]:
    return [card.summary["club"] for card in store.query_index("clubs", _EMPTY, None, limit)]


def clubs_of(store: Store, uid: str, limit: int, *, past_too: bool = False) -> list[str]:
    key = f"named:{uid}" if past_too else f"member:{uid}"
    return [card.summary["club"] for card in store.query_index("clubs", key, None, limit)]


def _page(store: Store, collection: str, key: str, before: str | None) -> Page:
    cards = store.query_index(collection, key, before, PAGE + 1)
    return [it.summary for it in cards[:PAGE]], cards[PAGE - 1].position if cards[PAGE:] else None
