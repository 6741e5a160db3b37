"""Who is in a club."""

from collections.abc import Collection
from datetime import datetime

from boteco.clubs import admin
from boteco.clubs.commands import Newcomer
from boteco.clubs.entry import Member
from boteco.clubs.model import Club, Tally
from boteco.clubs.results import tidied
from boteco.core.errors import Exhausted, Forbidden
from boteco.core.text import COLORS, NO_NAME, clean_color, clean_name, unique_name

MAX_MEMBERS = 50
MAX_CLUBS = 20
PEOPLE_KEPT = 80
"""Past and present, as a document holds a megabyte."""
_BARS_KEPT = 100
_OLD_LINKS_KEPT = 50


def join(club: Club, uid: str, who: Newcomer, now: datetime) -> Club:
    """Someone who comes back has their record again, under the name that they now give."""
    others = [each for each in club.present if each.uid != uid]
    if uid in club.barred:
        raise removed_from_club()
    if len(others) >= MAX_MEMBERS:
        raise Exhausted("club_full", f"A club has at most {MAX_MEMBERS} members.")
    club, known = _with_a_number_for(club, uid, now)
    member = known.replace(
        name=unique_name((each.name for each in others), clean_name(who.name)),
        color=clean_color(who.color or list(COLORS)[(known.number - 1) % len(COLORS)]),
        avatar=who.avatar,
        seen_at=now,
        has_left=False,
        was_removed=False,
        is_invited=False,
    )
    return _within_its_size(club.with_people(member).replace(admin=club.admin or uid))


def invite(club: Club, uid: str, now: datetime) -> Club:
    """Keeps a number for them, and neither their name nor any right to send them notices."""
    club, known = _with_a_number_for(club, uid, now)
    return club.with_people(known.replace(is_invited=True))


def is_invited(club: Club, uid: str) -> bool:
    """An invitation is the first link, and lapses with it."""
    known = club.known_as(uid)
    return known is not None and known.is_invited and club.link == club.code


def leave(club: Club, uid: str) -> Club:
    """The role passes to the member of longest standing."""
    if uid not in club.members:
        return club
    club = club.with_people(club.member(uid).replace(has_left=True, claimed_admin_at=None))
    if club.deposed and club.deposed.uid == uid:
        club = club.replace(deposed=None)
    return admin.handed_to(club, next(iter(club.members), None)) if uid == club.admin else club


def remove(club: Club, uid: str, now: datetime) -> Club:
    admin.require_another_member(club, uid)
    admin.require_unprotected(club, uid, now)
    club = club.with_people(club.member(uid).replace(was_removed=True))
    return leave(club, uid).replace(barred=(*club.barred, uid)[-_BARS_KEPT:])


def with_link(club: Club, link: str) -> Club:
    old = (*club.old_links, club.link) if club.link != club.code else club.old_links
    return club.replace(link=link, old_links=old[-_OLD_LINKS_KEPT:], barred=())


def merged(club: Club, old: Member, new: Member) -> Club:
    """The newcomer becomes who they were, and keeps what they have won since."""
    others = (each.name for each in club.present if each not in (old, new))
    back = old.replace(
        uid=new.uid,
        name=unique_name(others, old.name),
        seen_at=new.seen_at,
        joined_at=old.joined_at and new.joined_at and min(old.joined_at, new.joined_at),
        has_left=False,
        was_removed=False,
        claimed_admin_at=None,
    )
    alias = new.replace(uid=None, name=NO_NAME, avatar=None, has_left=True, same_as=old.number)
    # The title is theirs under either uid, and only one of the two will lead here.
    title_by = tuple(new.uid if uid == old.uid else uid for uid in club.title_by)
    return tidied(club.with_people(back, alias).replace(title_by=title_by))


def seen(club: Club, uids: Collection[str | None], now: datetime) -> Club:
    """Notes that these people are about. If the admin is, nobody else is the admin."""
    club = club.with_people(*(it.replace(seen_at=now) for it in club.present if it.uid in uids))
    return admin.without_claims(club) if club.admin in uids else club


def erase(club: Club, uid: str) -> Club:
    """Their results stay, with no name, as they are part of everyone else's."""
    club = leave(club, uid).replace(barred=tuple(each for each in club.barred if each != uid))
    if club.deposed and club.deposed.uid == uid:
        club = club.replace(deposed=None)
    if uid in club.title_by:
        club = club.replace(title=NO_NAME, title_by=())
    known = club.known_as(uid)
    return club.with_people(known.replace(uid=None, name=NO_NAME, avatar=None)) if known else club


def removed_from_club() -> Forbidden:
    return Forbidden("removed_from_club", "The admin has removed you from this club.")


def _with_a_number_for(club: Club, uid: str, now: datetime) -> tuple[Club, Member]:
    """A number is never given twice, as old games hold it."""
    if known := club.known_as(uid):
        return club, known
    number = club.last_number + 1
    person = Member(number=number, uid=uid, name=NO_NAME, seen_at=now, joined_at=now, has_left=True)
    return club.replace(last_number=number), person


def _within_its_size(club: Club) -> Club:
    """Forgets a past member: one who has the least to come back to."""
    if len(club.people) <= PEOPLE_KEPT:
        return club
    champions = {club.owner_of(number) for each in club.champions for number in each.numbers}
    played = club.tallies("ever")

    def worth(person: Member) -> tuple[bool, int, datetime]:
        owner = club.numbered(person.number) or person
        games = played.get(str(owner.number), Tally()).games if owner.uid else 0
        return owner.number in champions, games, person.seen_at

    forgotten = min((each for each in club.people if each.has_left), key=worth)
    return tidied(club.replace(people=tuple(each for each in club.people if each != forgotten)))
