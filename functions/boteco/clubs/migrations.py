"""Upgrades a club's document from format 2."""

from boteco.clubs import results
from boteco.clubs.model import Club, ClubGame, Receipt
from boteco.core.formats import FORMAT
from boteco.core.models import Json


def upgrade_club(stored: Json, games: list[ClubGame]) -> Club:
    """Counts its boards again from all its games, oldest first, which fills in what is new."""
    old = Club.model_validate(stored)
    numbers = [each.number for each in old.people]
    numbers += (line.number for game in games for line in game.lines if line.number)
    founder = old.find_number(1)
    club = old.with_people(
        *(it.replace(was_removed=True) for it in old.people if it.uid in old.barred)
    )
    club = club.replace(
        format=FORMAT,
        title_by=tuple(uid for uid in dict.fromkeys([founder and founder.uid, old.admin]) if uid),
        last_number=max(numbers, default=0),
        answers=tuple(Receipt(digest=each, link=old.link) for each in stored["receipts"]),
        night_ends_at=None,
        boards={},
        nights=(),
        recent=(),
    )
    for game in games:
        club = results.add_game(club, game)
    return club
