"""A club's tables: keeping them in step with the club, and recording their games in it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from boteco.clubs import membership, results
from boteco.clubs.model import Club
from boteco.clubs.repository import club_writes, find_club, find_game, game_writes, load_club
from boteco.storage.documents import Versioned
from boteco.storage.store import Conflict, Store, Write
from boteco.tables import lobby, presence
from boteco.tables.context import CommandContext
from boteco.tables.handlers import commit_synced
from boteco.tables.model import TABLE_IS_OPEN_FOR, ClubSnapshot, Table
from boteco.tables.repository import open_tables_of, playing_tables_of
from boteco.tables.views import GAME_IS_QUIET_AFTER, Person

_GAMES_LOOKED_AT = 5
_SEEN_AT_PRECISION = timedelta(days=1)


@dataclass(frozen=True)
class LoadedClub:
    """A club as its tables see it. `TableClub` describes each method."""

    store: Store
    loaded: Versioned[Club]

    @classmethod
    def find(cls, store: Store, code: str) -> "LoadedClub | None":
        loaded = find_club(store, code)
        return cls(store, loaded) if loaded else None

    @property
    def club(self) -> Club:
        return self.loaded.value

    @property
    def latest_table(self) -> str | None:
        return self.club.table

    def snapshot_for(self, uid: str) -> ClubSnapshot:
        self.club.require_member(uid)
        return _snapshot(ClubSnapshot(code=self.club.code, rules=self.club.rules), self.club, {uid})

    def sync(self, table: Table, now: datetime, newcomer: str | None = None) -> Table:
        club = self.club
        table = refresh_snapshot(table, club, newcomer)
        if table.admin and newcomer:
            self.require_not_removed(newcomer)
        if (admin := table.admin) is None or table.status == "finished":
            return table
        for person in table.people:
            may_go = table.status == "lobby" or person.uid not in table.players
            if may_go and membership.was_removed(club, person.uid):
                table = presence.leave(table, person.uid, now)
        for screen in table.screens:
            if membership.was_removed(club, screen):
                table = table.without_screen(screen)
        owner = table.owner if table.owner in club.members else admin
        table = replace(table, owner=owner, bans=tuple(uid for uid in table.bans if uid != admin))
        if table.status == "lobby" and table.club:
            table = lobby.with_club_rules(table, replace(table.club, rules=club.rules), now)
        return presence.assign_host(table, now)

    def refresh(self, table: Table) -> Table:
        return refresh_snapshot(table, self.club)

    def require_not_removed(self, uid: str) -> None:
        membership.require_not_removed(self.club, uid)

    def may_rematch(self, table: Table, uid: str, now: datetime, *, is_open: bool) -> bool:
        if uid in self.club.members or membership.was_removed(self.club, uid):
            return uid in self.club.members
        is_fresh = table.ended_at is not None and now < table.ended_at + TABLE_IS_OPEN_FOR
        return is_open or (is_fresh and self.club.open_table(now) is None)

    def opening_writes(self, code: str, uid: str, now: datetime) -> list[Write]:
        club = membership.note_seen(self.club, uid, now)
        return club_writes(self.loaded, club.with_table(code, now))

    def closing_writes(self, code: str) -> list[Write]:
        is_open = self.club.table == code
        return club_writes(self.loaded, self.club.without_table(code)) if is_open else []

    def note_seen(self, uid: str, now: datetime) -> None:
        club = self.club
        if uid not in club.members:
            return
        is_challenged = uid == club.admin and any(each.claimed_admin_at for each in club.present)
        if is_challenged or now > club.member(uid).seen_at + _SEEN_AT_PRECISION:
            with suppress(Conflict):  # Their next command tries again.
                self.store.commit(club_writes(self.loaded, membership.note_seen(club, uid, now)))

    def member_number(self, uid: str) -> int | None:
        person = self.club.find_person(uid)
        return person.number if person else None

    def members_in_game(self, code: str) -> list[int | None]:
        game = find_game(self.store, self.club.code, code)
        return [line.number for line in game.lines] if game else []


def record_finished_game(store: Store, table: Table) -> tuple[Table, list[Write]]:
    """Returns the table with its club's latest facts, and the writes that count its result."""
    if (loaded := find_club(store, table.club.code) if table.club else None) is None:
        return table, []
    table, now = refresh_snapshot(table, loaded.value), table.updated_at
    club, game = results.record_result(loaded.value.without_table(table.code), table)
    if table.real_pack:  # It shows only that whoever entered it is here.
        club = membership.note_seen(club, table.owner, now)
    else:
        here = {seat.uid for seat in table.seats if not seat.away}
        club = club.with_people(*(it.replace(seen_at=now) for it in club.present if it.uid in here))
    writes = club_writes(loaded, club.replace(updated_at=now)) if club != loaded.value else []
    return table, writes + game_writes(store, club, [(None, game)] if game else [])


def game_for_screen(context: CommandContext, club: Club, screen: str) -> str | None:
    """Returns the live game that a shared screen is at, or else the one with the most people."""
    codes = playing_tables_of(context.store, club.code, _GAMES_LOOKED_AT)
    since = context.clock() - GAME_IS_QUIET_AFTER
    tables = (it.table for it in map(context.tables.find, codes) if it)
    ranks = {
        table.code: (screen in table.screens, sum(not it.away and not it.bot for it in table.seats))
        for table in tables
        if table.updated_at > since
    }
    # One person against bots does not call a screen away from the club's lobby.
    return max((it for it in ranks if ranks[it] > (False, 1)), key=ranks.__getitem__, default=None)


def sync_tables(context: CommandContext, club: Club) -> None:
    """Shows a change to a club at once to those at its tables."""
    current = LoadedClub(context.store, Versioned(club))
    codes = {club.table, *open_tables_of(context.store, club.code)}
    for loaded in filter(None, map(context.tables.find, sorted(filter(None, codes)))):
        commit_synced(context, loaded, current)
    first = context.tables.find(club.first_table)
    if first and commit_synced(context, first, current).table.admin:
        _adopt_rematch(context, first.table, club.code)


def refresh_snapshot(table: Table, club: Club, newcomer: str | None = None) -> Table:
    """Updates a table's copy of the club's title and people, and leaves its seats and rules."""
    assert table.club is not None
    here = {*table.players, *table.members, *([newcomer] if newcomer else [])}
    old = replace(table.club, is_agreed=table.club.is_agreed or table.owner in club.members)
    successors = dict(table.successors)
    for each in table.result.participants if table.result else ():
        member = club.find_number(each.member)
        if each.member and member and member.uid and member.uid not in table.counts_for:
            successors[member.uid] = each.member
    return replace(table, club=_snapshot(old, club, {*here, *successors}), successors=successors)


def _adopt_rematch(context: CommandContext, first: Table, code: str) -> None:
    """Makes the rematch of the table that a club was made from a club table too."""
    rematch, now = context.tables.find(first.rematch), context.clock()
    if rematch is None or rematch.table.status != "lobby" or rematch.table.club:
        return
    current, owner = LoadedClub(context.store, load_club(context.store, code)), rematch.table.owner
    if owner in current.club.members:
        after = current.sync(replace(rematch.table, club=current.snapshot_for(owner)), now)
        writes = club_writes(current.loaded, current.club.with_table(after.code, now))
        context.tables.commit(rematch, after.bump_version(now), *writes)


def _snapshot(old: ClubSnapshot, club: Club, here: set[str]) -> ClubSnapshot:
    admin = club.admin if old.is_agreed else None
    return replace(
        old,
        title=club.title,
        title_by=club.title_by,
        admin=Person(uid=admin, name=club.member(admin).name) if admin else None,
        members={it.uid: it.number for it in club.present if it.uid and it.uid in here},
        admin_is_challenged=any(each.claimed_admin_at for each in club.present),
        invited=tuple(sorted(uid for uid in here if membership.is_invited(club, uid))),
    )
