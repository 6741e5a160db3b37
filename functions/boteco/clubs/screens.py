"""What a club shows on a shared screen, which has its link and is not a member."""

from datetime import datetime

from boteco.clubs.model import Club
from boteco.clubs.standings import standings
from boteco.core.models import Model
from boteco.tables.views import Score


class Standing(Model):
    place: int
    name: str
    color: str
    avatar: str | None
    score: Score


class ClubOnScreen(Model):
    title: str
    link: str
    table: str | None
    """The code of the table that a screen should show."""
    tonight: tuple[Standing, ...]


def on_screen(club: Club, playing: str | None, now: datetime) -> ClubOnScreen:
    """A game that is being played comes before the table that the club opened last."""
    has_played = club.night_ends_at is not None and now < club.night_ends_at
    tonight = (
        Standing(
            place=place,
            name=member.name,
            color=member.color,
            avatar=member.avatar,
            score=Score(games=tally.games, wins=tally.wins, points=tally.points),
        )
        for place, member, tally, _ in (standings(club, "tonight") if has_played else ())
    )
    table = playing or club.open_table(now)
    return ClubOnScreen(title=club.title, link=club.link, table=table, tonight=tuple(tonight))
