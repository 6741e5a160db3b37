"""Who is in a club."""

from datetime import datetime

from boteco.clubs import admin, commands
from boteco.clubs.model import Club, Member, Tally
from boteco.clubs.results import renumber
from boteco.core.codes import CLUB_LENGTH, new_code
from boteco.core.commands import Request
from boteco.core.errors import Exhausted, Forbidden
from boteco.core.text import COLORS, NO_NAME, clean_color, clean_name, unique_name

MAX_MEMBERS = 50
PEOPLE_KEPT = 80
"""How many past and present members a club lists, as a document holds only a megabyte."""
_BARS_KEPT = 100
_OLD_LINKS_KEPT = 50


def join(club: Club, who: commands.WithProfile, request: Request) -> Club:
    """Someone who comes back has their record again, under the name that they now give."""
    uid, now, _ = request
    others = [each for each in club.present if each.uid != uid]
    if uid in club.barred:
        raise removed_from_club()
    if len(others) >= MAX_MEMBERS:
        raise Exhausted("club_full", f"A club has at most {MAX_MEMBERS} members.")
    club, known = _assign_number(club, uid, now)
    member = known.replace(
        name=unique_name((each.name for each in others), clean_name(who.name)),
        color=clean_color(who.color or list(COLORS)[(known.number - 1) % len(COLORS)]),
        avatar=who.avatar,
        seen_at=now,
        has_left=False,
        was_removed=False,
        is_invited=False,
    )
    return _trim_people(club.with_people(member).replace(admin=club.admin or uid))


def set_profile(club: Club, command: commands.SetMemberProfile, request: Request) -> Club:
    """Changes the sender's own name, and their colour and face if they give them."""
    member = club.member(request.uid)
    others = (each.name for each in club.present if each != member)
    return club.with_people(
        member.replace(
            name=unique_name(others, clean_name(command.name)),
            color=clean_color(command.color or member.color),
            avatar=command.avatar or member.avatar,
        )
    )


def invite(club: Club, uid: str, now: datetime) -> Club:
    """Reserves a member number. It stores no name, and allows no push message to them."""
    club, known = _assign_number(club, uid, now)
    return club.with_people(known.replace(is_invited=True))


def is_invited(club: Club, uid: str) -> bool:
    """An invitation lapses when the club's first link is replaced."""
    known = club.find_person(uid)
    return known is not None and known.is_invited and club.link == club.code


def require_not_removed(club: Club, uid: str) -> None:
    if was_removed(club, uid):
        raise removed_from_club()


def was_removed(club: Club, uid: str) -> bool:
    known = club.find_person(uid)
    return known is not None and known.was_removed


def leave(club: Club, _command: commands.LeaveClub, request: Request) -> Club:
    return _without_member(club, request.uid)


def _without_member(club: Club, uid: str) -> Club:
    """An admin's role passes to the member of longest standing."""
    if uid not in club.members:
        return club
    gone = club.member(uid).replace(has_left=True, claimed_admin_at=None, key_hash=None)
    club = club.with_people(gone)
    if club.deposed and club.deposed.uid == uid:
        club = club.replace(deposed=None)
    return admin.set_admin(club, next(iter(club.members), None)) if uid == club.admin else club


def remove(club: Club, command: commands.RemoveMember, request: Request) -> Club:
    club.require_admin(request.uid)
    uid = command.member
    admin.require_another_member(club, uid)
    admin.require_unprotected(club, uid, request.now)
    club = club.with_people(club.member(uid).replace(was_removed=True))
    return _without_member(club, uid).replace(barred=(*club.barred, uid)[-_BARS_KEPT:])


def replace_link(club: Club, _command: commands.ReplaceLink, request: Request) -> Club:
    club.require_admin(request.uid)
    link = new_code(request.rng, CLUB_LENGTH)
    old = (*club.old_links, club.link) if club.link != club.code else club.old_links
    return club.replace(link=link, old_links=old[-_OLD_LINKS_KEPT:], barred=())


def merge(club: Club, old: Member, new: Member) -> Club:
    """Gives the new uid the old member's number and name, and adds up their results."""
    others = (each.name for each in club.present if each not in (old, new))
    back = old.replace(
        uid=new.uid,
        name=unique_name(others, old.name),
        seen_at=new.seen_at,
        joined_at=old.joined_at and new.joined_at and min(old.joined_at, new.joined_at),
        has_left=False,
        was_removed=False,
        claimed_admin_at=None,
        key_hash=new.key_hash,
    )
    alias = new.replace(
        uid=None, name=NO_NAME, avatar=None, has_left=True, same_as=old.number, key_hash=None
    )
    return renumber(_with_title_passed(club.with_people(back, alias), old, new.uid))


def with_new_uid(club: Club, member: Member, uid: str) -> Club:
    """Gives a member's record to a uid that has none of its own."""
    moved = member.replace(uid=uid, key_hash=None)
    return _with_title_passed(club.with_people(moved), member, uid)


def note_seen(club: Club, uid: str, now: datetime) -> Club:
    """Notes that a member is active. If it is the admin, any claim to be them is false."""
    club = club.with_people(*(it.replace(seen_at=now) for it in club.present if it.uid == uid))
    return admin.without_claims(club) if club.admin == uid else club


def erase(club: Club, uid: str) -> Club:
    """Removes a user's name and uid. Their results stay, as they are part of everyone else's."""
    club = _without_member(club, uid).replace(
        barred=tuple(each for each in club.barred if each != uid)
    )
    if club.deposed and club.deposed.uid == uid:
        club = club.replace(deposed=None)
    if uid in club.title_by:
        club = club.replace(title=NO_NAME, title_by=())
    known = club.find_person(uid)
    return club.with_people(known.replace(uid=None, name=NO_NAME, avatar=None)) if known else club


def removed_from_club() -> Forbidden:
    return Forbidden("removed_from_club", "The admin has removed you from this club.")


def _with_title_passed(club: Club, old: Member, new_uid: str | None) -> Club:
    """The title is theirs under either uid, and only one of the two will lead here."""
    return club.replace(title_by=tuple(new_uid if it == old.uid else it for it in club.title_by))


def _assign_number(club: Club, uid: str, now: datetime) -> tuple[Club, Member]:
    """A number is never given twice, as old games hold it."""
    if known := club.find_person(uid):
        return club, known
    number = club.last_number + 1
    person = Member(number=number, uid=uid, name=NO_NAME, seen_at=now, joined_at=now, has_left=True)
    return club.replace(last_number=number), person


def _trim_people(club: Club) -> Club:
    """Drops the past member who has the least to come back to, if the club lists too many."""
    if len(club.people) <= PEOPLE_KEPT:
        return club
    champions = {club.current_number(number) for each in club.champions for number in each.numbers}
    played = club.tallies("ever")

    def worth(person: Member) -> tuple[bool, int, datetime]:
        owner = club.find_number(person.number) or person
        games = played.get(str(owner.number), Tally()).games if owner.uid else 0
        return owner.number in champions, games, person.seen_at

    forgotten = min((each for each in club.people if each.has_left), key=worth)
    return renumber(club.replace(people=tuple(each for each in club.people if each != forgotten)))
