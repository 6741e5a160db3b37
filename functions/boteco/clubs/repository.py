"""Loading and storing clubs: which documents a club is made of, and the lists that it is in."""

from collections.abc import Iterable, Iterator
from itertools import islice

from boteco.clubs.head_to_head import HeadToHead
from boteco.clubs.migrations import upgrade_club
from boteco.clubs.model import Club, ClubGame
from boteco.core.codes import no_such_club
from boteco.core.errors import Exhausted
from boteco.core.formats import FORMAT
from boteco.core.models import Json
from boteco.games.registry import GAMES
from boteco.storage.documents import (
    IndexPage,
    Versioned,
    load_document,
    position_at,
    query_page,
    receipt_path,
)
from boteco.storage.store import Expect, IndexEntry, Store, Write

MAX_CLUBS = 20
_DELETIONS_PER_COMMIT = 200
_NO_MEMBERS = "empty"


def load_club(store: Store, code: str) -> Versioned[Club]:
    if (loaded := find_club(store, code)) is None:
        raise no_such_club()
    return loaded


def find_club(store: Store, code: str) -> Versioned[Club] | None:
    """Finds a club by its own code or a link's. One of an earlier format is upgraded first."""
    stored = load_document(store, f"clubs/{code}")
    if stored is None and (link := load_document(store, f"links/{code}")):
        stored = load_document(store, f"clubs/{link.data['club']}")
    if stored is None:
        return None
    loaded = Versioned(Club.model_validate(stored.data), stored)
    if loaded.value.format == FORMAT:
        return loaded
    games = list(all_games(store, loaded.value.code))[::-1]
    club = upgrade_club(stored.data, games)
    counts = _head_to_head_writes(store, club, [(game, 1) for game in games])
    store.commit([*club_writes(loaded, club), *counts])
    return find_club(store, club.code)


def club_writes(before: Versioned[Club], club: Club) -> list[Write]:
    old, new = _links_of(before.value), _links_of(club)
    return [
        Write(f"clubs/{club.code}", club.model_dump() | _index_fields(club), before.over),
        *(Write(f"links/{link}", {"format": FORMAT, "club": club.code}) for link in new - old),
        *(Write(f"links/{link}", None) for link in old - new),
    ]


def delete_club(store: Store, loaded: Versioned[Club]) -> None:
    """Its link goes first and its own document last, so that an interrupted try can be finished."""
    code = loaded.value.code
    if loaded.value.link:
        store.commit(club_writes(loaded, loaded.value.replace(link="", old_links=())))
        loaded = load_club(store, code)
    while games := list(islice(all_games(store, code), _DELETIONS_PER_COMMIT)):
        store.commit([Write(_game_path(code, each.table), None) for each in games])
    paths = [_head_to_head_path(code, game) for game in GAMES]
    if loaded.value.creation_receipt:
        paths.append(receipt_path(loaded.value.creation_receipt))
    store.commit([Write(f"clubs/{code}", None, loaded.over), *(Write(it, None) for it in paths)])


def club_limit_write(store: Store, uid: str) -> Write:
    """Refuses a user who is in too many clubs. The write makes two joins at once conflict."""
    stored = store.load(path := club_limit_path(uid))
    if store.count_index("clubs", f"member:{uid}") >= MAX_CLUBS:
        raise Exhausted("too_many_clubs", f"Leave one of your {MAX_CLUBS} clubs first.")
    count = stored.data["count"] if stored else 0
    return Write(path, {"format": FORMAT, "count": count + 1}, stored or Expect.NOTHING)


def club_limit_path(uid: str) -> str:
    return f"admissions/{uid}"


def clubs_naming(store: Store, uid: str, limit: int) -> list[str]:
    """Returns the clubs that hold this uid, or anything that its user typed."""
    return _club_codes(store, f"named:{uid}", limit)


def empty_clubs(store: Store, limit: int) -> list[str]:
    return _club_codes(store, _NO_MEMBERS, limit)


def find_game(store: Store, club: str, table: str) -> ClubGame | None:
    stored = load_document(store, _game_path(club, table))
    return ClubGame.model_validate(stored.data["summary"]) if stored else None


def games_page(store: Store, club: str, before: str | None) -> IndexPage:
    return query_page(store, "games", f"club:{club}", before)


def all_games(store: Store, club: str) -> Iterator[ClubGame]:
    """Yields a club's games newest first, reading a page at a time."""
    page = games_page(store, club, None)
    yield from map(ClubGame.model_validate, page.summaries)
    while page.next:
        page = games_page(store, club, page.next)
        yield from map(ClubGame.model_validate, page.summaries)


def game_writes(
    store: Store, club: Club, games: Iterable[tuple[ClubGame | None, ClubGame]]
) -> list[Write]:
    """Returns the writes for games, each given as it was (None if it is new) and as it is to be.

    They need no precondition, as their club is always written with them.
    """
    writes, changes = [], list[tuple[ClubGame, int]]()
    for before, after in games:
        entry = IndexEntry(position_at(after.finished_at, after.table), after.to_json())
        data = {"format": FORMAT} | entry.fields([f"club:{club.code}"])
        writes.append(Write(_game_path(club.code, after.table), data))
        changes += [(before, -1), (after, 1)] if before else [(after, 1)]
    return writes + _head_to_head_writes(store, club, changes)


def load_head_to_head(store: Store, club: str, game: str) -> HeadToHead:
    stored = load_document(store, _head_to_head_path(club, game))
    return HeadToHead.model_validate_json(stored.data["json"]) if stored else HeadToHead()


def _head_to_head_writes(
    store: Store, club: Club, changes: list[tuple[ClubGame, int]]
) -> list[Write]:
    writes = []
    for name in {game.game for game, _ in changes}:
        own = [(game, times) for game, times in changes if game.game == name]
        counts = load_head_to_head(store, club.code, name).with_changes(club, own)
        data = {"format": FORMAT, "json": counts.model_dump_json()}
        writes.append(Write(_head_to_head_path(club.code, name), data))
    return writes


def _index_fields(club: Club) -> Json:
    uids = {*club.barred, *club.title_by, *(each.uid for each in club.people if each.uid)}
    if club.deposed:
        uids.add(club.deposed.uid)
    members = [f"member:{uid}" for uid in club.members] or [_NO_MEMBERS]
    keys = [*(f"named:{uid}" for uid in uids), *members]
    return IndexEntry(club.code, {"club": club.code}).fields(keys)


def _club_codes(store: Store, key: str, limit: int) -> list[str]:
    return [entry.summary["club"] for entry in store.query_index("clubs", key, None, limit)]


def _links_of(club: Club) -> set[str]:
    return {club.link, *club.old_links} - {club.code, ""}


def _game_path(club: str, table: str) -> str:
    return f"clubs/{club}/games/{table}"


def _head_to_head_path(club: str, game: str) -> str:
    return f"clubs/{club}/head_to_head/{game}"
