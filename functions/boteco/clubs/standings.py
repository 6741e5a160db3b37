"""A club's standings, each member's recent form, and their points over the season."""

from typing import NamedTuple

from boteco.clubs.model import Club, LatestGame, Member, Tally
from boteco.clubs.period import Period

FORM_GAMES = 5


class StandingsRow(NamedTuple):
    place: int
    member: Member
    tally: Tally
    is_last: bool
    """Nobody is last while all are level."""


def standings(club: Club, period: Period, game: str | None = None) -> list[StandingsRow]:
    """Ranks the members who have played, by points and then wins."""
    tallies = club.tallies(period, game)
    played = [(it, tallies[str(it.number)]) for it in club.present if str(it.number) in tallies]
    scores = [(tally.points, tally.wins) for _, tally in played]
    rows = []
    for (member, tally), own in zip(played, scores, strict=True):
        place = 1 + sum(other > own for other in scores)
        rows.append(StandingsRow(place, member, tally, own == min(scores) and place > 1))
    return sorted(rows, key=lambda row: row.place)


def form_of(club: Club, member: Member, period: Period, game: str | None) -> list[LatestGame]:
    """Returns a member's last few games of that period, oldest first."""
    kinds = (by_number for name, by_number in club.latest.items() if game in (None, name))
    own = [each for by_number in kinds for each in by_number.get(str(member.number), ())[::-1]]
    counted = (each for each in own if period in club.periods_of(each))
    return sorted(counted, key=lambda each: each.finished_at)[-FORM_GAMES:]


def running_totals(club: Club, member: Member, game: str | None = None) -> list[int]:
    """Returns a member's points this season: before the first of `night_dates`, and after each."""
    number = str(member.number)
    totals = [club.tallies("season", game).get(number, Tally()).points]
    nights = [each for each in club.nights if game in (None, each.game)]
    for date in reversed(night_dates(club, game)):
        gained = sum(each.points.get(number, 0) for each in nights if each.date == date)
        totals.append(totals[-1] - gained)
    return totals[::-1]


def night_dates(club: Club, game: str | None = None) -> list[str]:
    return sorted({each.date for each in club.nights if game in (None, each.game)})
