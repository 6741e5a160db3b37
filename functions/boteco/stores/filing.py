"""What documents are filed under, so that lists are found with no write of their own."""

from boteco.clubs.club import Club, ClubGame
from boteco.model import Json
from boteco.players.history import played, position_of
from boteco.stores.protocol import Card, Store
from boteco.tables.table import Table

PAGE = 20
Page = tuple[list[Json], str | None]
"""Summaries, and the position that the next page is before."""


def table_card(table: Table) -> Json:
    named = [f"named:{uid}" for uid in table.named]
    if table.status != "finished" or table.ended_at is None:
        return Card(table.code, {"table": table.code}).fields(named)
    gone = {*table.forgotten_by, *table.erased}
    players = {*table.players, *(each.uid for each in table.entrants)} - gone
    card = Card(position_of(table.ended_at, table.code), played(table).to_json())
    return card.fields([*named, *(f"played:{uid}" for uid in players)])


def club_card(club: Club) -> Json:
    named = (f"named:{each.uid}" for each in club.people if each.uid)
    members = (f"member:{uid}" for uid in club.members)
    return Card(club.code, {"club": club.code}).fields([*named, *members])


def game_card(club: str, game: ClubGame) -> Json:
    return Card(position_of(game.finished_at, game.table), game.to_json()).fields([f"club:{club}"])


def games_played_by(store: Store, uid: str, before: str | None) -> Page:
    return _page(store, "secret", f"played:{uid}", before)


def tables_naming(store: Store, uid: str, before: str | None = None) -> Page:
    return _page(store, "secret", f"named:{uid}", before)


def games_of(store: Store, club: str, before: str | None) -> Page:
    return _page(store, "games", f"club:{club}", before)


def clubs_of(store: Store, uid: str, limit: int, *, past_too: bool = False) -> list[str]:
    key = f"named:{uid}" if past_too else f"member:{uid}"
    return [card.summary["club"] for card in store.filed("clubs", key, None, limit)]


def _page(store: Store, collection: str, key: str, before: str | None) -> Page:
    cards = store.filed(collection, key, before, PAGE + 1)
    return [it.summary for it in cards[:PAGE]], cards[PAGE - 1].position if cards[PAGE:] else None
