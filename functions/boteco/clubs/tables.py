"""Keeping a club's tables in step with the club."""

from dataclasses import replace
from datetime import datetime

from boteco.clubs.entry import TABLE_IS_OPEN_FOR
from boteco.clubs.membership import is_invited
from boteco.clubs.model import Club
from boteco.tables import lobby, membership
from boteco.tables.model import ClubSnapshot, Table
from boteco.tables.views import Person


def tie_to(club: Club, uid: str) -> ClubSnapshot:
    """For a table that this member opens."""
    return _refreshed(ClubSnapshot(code=club.code, rules=club.rules), club, {uid})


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
            table = membership.leave(table, person.uid, now)
    owner = table.owner if table.owner in club.members else admin
    table = replace(table, owner=owner, bans=tuple(uid for uid in table.bans if uid != admin))
    if table.status == "lobby" and table.club:
        table = lobby.with_club_rules(table, replace(table.club, rules=club.rules))
    return membership.with_a_host(table, now)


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


def may_rematch(club: Club, table: Table, uid: str, now: datetime, *, is_open: bool) -> bool:
    """A visitor may follow a rematch, and open one only where it carries on the club's evening."""
    if uid in club.members or was_removed(club, uid):
        return uid in club.members
    is_fresh = table.ended_at is not None and now < table.ended_at + TABLE_IS_OPEN_FOR
    return is_open or (is_fresh and club.open_table(now) is None)


def was_removed(club: Club, uid: str) -> bool:
    known = club.known_as(uid)
    return known is not None and known.was_removed


def _refreshed(tie: ClubSnapshot, club: Club, here: set[str]) -> ClubSnapshot:
    admin = club.admin if tie.is_agreed else None
    return replace(
        tie,
        title=club.title,
        title_by=club.title_by,
        admin=Person(uid=admin, name=club.member(admin).name) if admin else None,
        members={it.uid: it.number for it in club.present if it.uid and it.uid in here},
        has_claims=any(each.claimed_admin_at for each in club.present),
        invited=tuple(sorted(uid for uid in here if is_invited(club, uid))),
    )
