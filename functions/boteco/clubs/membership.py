"""Who is in a club, and who runs it."""

from datetime import datetime

from boteco.clubs.books import tidied
from boteco.clubs.club import Club
from boteco.clubs.commands import Newcomer
from boteco.clubs.entry import Member
from boteco.refusals import Exhausted, Forbidden, Malformed
from boteco.tables.looks import unlike
from boteco.tables.text import COLORS, NO_NAME, clean_color, clean_name

MAX_MEMBERS = 50
MAX_CLUBS = 20
PEOPLE_KEPT = 80
"""Past and present. Head to head grows as its square, and a document holds a megabyte."""
_BARS_KEPT = 100


def join(club: Club, uid: str, who: Newcomer, now: datetime) -> Club:
    """Someone who comes back has their record again, under the name that they now give."""
    known, others = club.known_as(uid), [each for each in club.present if each.uid != uid]
    if uid in club.barred:
        raise Forbidden("removed_from_club", "The admin has removed you from this club.")
    if len(others) >= MAX_MEMBERS:
        raise Exhausted("club_full", f"A club has at most {MAX_MEMBERS} members.")
    number = known.number if known else max((it.number for it in club.people), default=0) + 1
    member = Member(
        number=number,
        uid=uid,
        name=unlike((each.name for each in others), clean_name(who.name)),
        color=clean_color(who.color or list(COLORS)[(number - 1) % len(COLORS)]),
        avatar=who.avatar,
        seen_at=now,
    )
    return _within_its_size(club.with_people(member).but(admin=club.admin or uid))


def leave(club: Club, uid: str) -> Club:
    """The role passes to the member of longest standing."""
    if uid not in club.members:
        return club
    club = club.with_people(club.member(uid).but(has_left=True))
    return club.but(admin=next(iter(club.members), None)) if uid == club.admin else club


def remove(club: Club, uid: str) -> Club:
    _require_another(club, uid)
    return leave(club, uid).but(barred=(*club.barred, uid)[-_BARS_KEPT:])


def make_admin(club: Club, caller: str, heir: str, now: datetime) -> Club:
    """An admin who has lost their browser cannot hand it on, so in time it may be taken."""
    club.member(caller)
    if not (caller == heir and club.is_admin_gone(now)):
        club.require_admin(caller)
    _require_another(club, heir)
    return club.with_people(club.member(heir).but(seen_at=now)).but(admin=heir)


def restore(club: Club, old_uid: str, new_uid: str) -> Club:
    """The newcomer becomes who they were, and keeps what they have won since."""
    old = club.known_as(old_uid)
    if old is None or old_uid in (new_uid, club.admin) or new_uid not in club.members:
        raise _no_such_member()
    new = club.member(new_uid)
    others = (each.name for each in club.present if each not in (old, new))
    back = old.but(uid=new_uid, name=unlike(others, old.name), has_left=False, seen_at=new.seen_at)
    merged = new.but(uid=None, name=NO_NAME, has_left=True, same_as=old.number)
    return tidied(club.with_people(back, merged))


def erase(club: Club, uid: str) -> Club:
    """Their results stay, with no name, as they are part of everyone else's."""
    club = leave(club, uid).but(barred=tuple(each for each in club.barred if each != uid))
    known = club.known_as(uid)
    return club.with_people(known.but(uid=None, name=NO_NAME, avatar=None)) if known else club


def _within_its_size(club: Club) -> Club:
    if len(club.people) <= PEOPLE_KEPT:
        return club
    champions = {number for each in club.champions for number in each.numbers}
    past = (each for each in club.people if each.has_left)
    forgotten = min(past, key=lambda each: (each.number in champions, each.seen_at))
    return tidied(club.but(people=tuple(each for each in club.people if each != forgotten)))


def _require_another(club: Club, uid: str) -> None:
    if uid not in club.members or uid == club.admin:
        raise _no_such_member()


def _no_such_member() -> Malformed:
    return Malformed("no_such_member", "Name another member of the club.")
