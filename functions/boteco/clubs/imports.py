"""A club that comes from another installation, where its members had other uids.

Each member gets a key, in a link of their own, and whoever first sends it has that one record.
"""

from datetime import datetime, timedelta
from random import Random

from boteco.clubs import membership
from boteco.clubs.admin import hash_key
from boteco.clubs.commands import RECOVERY_KEY_LENGTH
from boteco.clubs.model import Club, ClubImport, Member
from boteco.core.codes import new_code
from boteco.core.errors import Forbidden, NotFound

KEYS_LAST = timedelta(days=90)


def without_tables(club: Club) -> Club:
    """Drops what refers to documents that stay behind."""
    return club.replace(
        table=None, table_opened_at=None, first_table=None, creation_receipt=None, answers=()
    )


def with_new_keys(
    club: Club, original: Club, now: datetime, rng: Random
) -> tuple[Club, dict[int, str]]:
    """Gives a key, by number, to each member who still has the uid that they had in `original`.

    They count as seen, or the first to arrive could take the role of an admin who seems long gone.
    """
    waiting = [each for each in club.present if each.uid in original.members]
    keys = {each.number: new_code(rng, RECOVERY_KEY_LENGTH) for each in waiting}
    club = club.with_people(
        *(each.replace(key_hash=None) for each in club.people),
        *(each.replace(key_hash=hash_key(keys[each.number]), seen_at=now) for each in waiting),
    )
    imported = ClubImport(last_number=original.last_number, keys_end_at=now + KEYS_LAST)
    return club.replace(imported=imported, updated_at=now), keys


def record_to_claim(club: Club, uid: str, key: str, now: datetime) -> Member:
    """Returns the member whom the key is for, if this user may become them."""
    holder = next((each for each in club.present if each.key_hash == hash_key(key)), None)
    if holder is None or club.imported is None or now >= club.imported.keys_end_at:
        raise NotFound("claim_link_used", "That link has been used or replaced, or is too old.")
    if uid in club.barred:
        raise membership.removed_from_club()
    # Whoever hands the links out has them all, and a merge cannot be undone.
    own = club.find_person(uid)
    if own and own != holder and own.number <= club.imported.last_number:
        raise Forbidden("has_a_record", "You have your own record already. That one is another's.")
    return holder


def with_roles_passed(club: Club, old_uid: str, new_uid: str) -> Club:
    """It is the same person, so the recovery key and a deposed admin's right both still hold."""
    if club.deposed and club.deposed.uid == old_uid:
        club = club.replace(deposed=club.deposed.replace(uid=new_uid))
    return club.replace(admin=new_uid) if club.admin == old_uid else club
