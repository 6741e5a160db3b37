"""Who runs a club, and how an admin who has lost their browser gets it back."""

import hashlib
import re
from datetime import datetime, timedelta

from boteco.clubs import commands
from boteco.clubs.model import Club, DeposedAdmin, Member
from boteco.core.commands import Request
from boteco.core.errors import Forbidden, Malformed, Refusal

GONE_AFTER = timedelta(days=28)
DEPOSED_PROTECTED_FOR = timedelta(days=84)
CLAIM_LASTS = timedelta(days=1)
_FEWEST_CONFIRMATIONS = 2


def make_admin(club: Club, command: commands.MakeAdmin, request: Request) -> Club:
    """The admin hands the role on, or a member takes it where `may_take_over` allows."""
    caller, heir, now = request.uid, command.member, request.now
    club.require_member(caller)
    if caller != heir or not may_take_over(club, caller, now):
        club.require_admin(caller)
    elif club.admin:
        club = with_deposed(club, club.admin, now)
    require_another_member(club, heir)
    return set_admin(club.with_people(club.member(heir).replace(seen_at=now)), heir)


def may_take_over(club: Club, uid: str, now: datetime) -> bool:
    """A member may take the role from an admin who is long gone, and that admin may retake it."""
    if club.admin is None or uid == club.admin:
        return club.admin is None
    return uid == deposed_admin(club, now) or now > club.member(club.admin).seen_at + GONE_AFTER


def with_deposed(club: Club, uid: str, now: datetime) -> Club:
    """The first to be deposed keeps the right to come back, however often the role moves."""
    deposed = DeposedAdmin(uid=uid, until=now + DEPOSED_PROTECTED_FOR)
    return club if deposed_admin(club, now) else club.replace(deposed=deposed)


def deposed_admin(club: Club, now: datetime) -> str | None:
    return club.deposed.uid if club.deposed and now < club.deposed.until else None


def set_admin(club: Club, heir: str | None) -> Club:
    """The earlier admin's key, and any claim to be them, stop being valid."""
    deposed = None if club.deposed and club.deposed.uid == heir else club.deposed
    return without_claims(club).replace(admin=heir, recovery_hash=None, deposed=deposed)


def set_recovery_key(club: Club, command: commands.SetRecoveryKey, request: Request) -> Club:
    club.require_admin(request.uid)
    return club.replace(recovery_hash=hash_key(command.key))


def dismiss_claims(club: Club, _command: commands.DismissClaims, request: Request) -> Club:
    club.require_admin(request.uid)
    return without_claims(club)


def require_key(club: Club, key: str) -> None:
    if hash_key(key) != club.recovery_hash:
        raise Forbidden("wrong_key", "That is not this club's recovery key.")


def claim(club: Club, uid: str, now: datetime) -> Club:
    """A member says that they are the admin, for the regulars to confirm."""
    require_another_member(club, uid)
    claimant = club.member(uid)
    if not can_be_confirmed(club, claimant):
        raise Refusal("too_few_regulars", "Too few members have played with the admin to confirm.")
    if claimant in claimants(club, now):
        return club
    stale = (it.replace(confirms=None) for it in club.people if it.confirms == claimant.number)
    return club.with_people(*stale, claimant.replace(claimed_admin_at=now))


def confirm(club: Club, uid: str, claimant: str, now: datetime) -> Club:
    claimed = next((each for each in claimants(club, now) if each.uid == claimant), None)
    if claimed is None:
        raise Refusal("no_such_claim", "That member is not claiming to be the admin.")
    if club.member(uid) not in witnesses(club, claimed):
        raise Forbidden("not_a_regular", "That is for members who have played with the admin.")
    return club.with_people(club.member(uid).replace(confirms=claimed.number, seen_at=now))


def claimants(club: Club, now: datetime) -> list[Member]:
    return [
        each
        for each in club.present
        if each.claimed_admin_at and now < each.claimed_admin_at + CLAIM_LASTS
    ]


def witnesses(club: Club, claimant: Member) -> list[Member]:
    """Anyone with the link can add accounts, so only those who have played with the admin count."""
    return [
        each
        for each in club.present
        if each.number in club.regulars and each.uid not in (club.admin, claimant.uid)
    ]


def can_be_confirmed(club: Club, claimant: Member) -> bool:
    return len(witnesses(club, claimant)) >= _FEWEST_CONFIRMATIONS


def confirmations_missing(club: Club, claimant: Member, now: datetime) -> int:
    """It takes two, and more than half of the witnesses who have been seen lately."""
    lately = [each for each in witnesses(club, claimant) if now < each.seen_at + GONE_AFTER]
    given = sum(each.confirms == claimant.number for each in lately)
    return max(0, max(_FEWEST_CONFIRMATIONS, len(lately) // 2 + 1) - given)


def without_claims(club: Club) -> Club:
    involved = (each for each in club.people if each.claimed_admin_at or each.confirms)
    return club.with_people(
        *(each.replace(claimed_admin_at=None, confirms=None) for each in involved)
    )


def require_another_member(club: Club, uid: str) -> None:
    if uid not in club.members or uid == club.admin:
        raise no_such_member()


def require_unprotected(club: Club, uid: str, now: datetime) -> None:
    if uid == deposed_admin(club, now):
        raise Forbidden("protected", "The last admin may still come back for the role.")


def no_such_member() -> Malformed:
    return Malformed("no_such_member", "Name another member of the club.")


def hash_key(key: str) -> str:
    """Members can read the hash, which is safe because a key is random and has 80 bits."""
    return hashlib.sha256(re.sub(r"[\s-]", "", key).upper().encode()).hexdigest()
