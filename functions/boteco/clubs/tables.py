"""Keeping a club's tables in step with the club."""

from dataclasses import replace
from datetime import datetime

from boteco.clubs.club import Club
from boteco.clubs.membership import is_invited
from boteco.tables import lobby, presence
from boteco.tables.documents import Person
from boteco.tables.table import ClubTie, Table


def tie_to(club: Club, uid: str) -> ClubTie:
    """For a table that this member opens."""
    return _refreshed(ClubTie(code=club.code, rules=club.rules), club, {uid})


def synced(table: Table, club: Club | None, now: datetime, newcomer: str | None = None) -> Table:
    """Returns the table under the club as it is today, or as no club's if that has gone."""
    if table.club is None:
        return table
    if club is None:
        title_by = table.title_by if table.title else table.club.title_by
        return replace(table, club=None, title=table.shown_title, title_by=title_by)
    table = with_club_facts(table, club, newcomer)
    if (admin := table.admin) is None or table.status == "finished":
        return table
    for person in table.people:
        may_go = table.status == "lobby" or person.uid not in table.players
        if may_go and was_removed(club, person.uid):
            table = presence.leave(table, person.uid, now)
    owner = admin if was_removed(club, table.owner) else table.owner
    table = replace(table, owner=owner, bans=tuple(uid for uid in table.bans if uid != admin))
    if table.status == "lobby" and table.club:
        table = lobby.with_club_rules(table, replace(table.club, rules=club.rules))
    return presence.with_a_host(table, now)


def with_club_facts(table: Table, club: Club, newcomer: str | None = None) -> Table:
    """Brings the club's title and people up to date, and leaves the seats and rules as they are."""
    assert table.club is not None
    here = {*table.players, *table.members, *([newcomer] if newcomer else [])}
    tie = replace(table.club, is_agreed=table.club.is_agreed or table.owner in club.members)
    successors = dict(table.successors)
    for each in table.result.participants if table.result else ():
        member = club.numbered(each.member)
        if each.member and member and member.uid and member.uid not in table.counts_for:
            successors[member.uid] = each.member
    return replace(table, club=_refreshed(tie, club, {*here, *successors}), successors=successors)


def was_removed(club: Club, uid: str) -> bool:
    known = club.known_as(uid)
    return known is not None and known.was_removed


def _refreshed(tie: ClubTie, club: Club, here: set[str]) -> ClubTie:
    admin = club.admin if tie.is_agreed else None
    return replace(
        tie,
        title=club.title,
        title_by=club.title_by,
        admin=Person(uid=admin, name=club.member(admin).name) if admin else None,
        members={it.uid: it.number for it in club.present if it.uid and it.uid in here},
        invited=tuple(sorted(uid for uid in here if is_invited(club, uid))),
    )
