"""How often each member has placed above each other one.

It grows as the square of the club, so each game's is a document of its own, apart from the club's.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from boteco.clubs.model import Club, ClubGame
from boteco.clubs.period import Period
from boteco.core.models import Model
from boteco.tables.history import add_counts


class HeadToHead(Model):
    season: int = 1
    night_started_at: datetime | None = None
    """With `season`, this says what the counts cover, so that a new period needs no write."""
    counts: dict[Period, dict[str, int]] = Field(default_factory=dict)
    """By the two members' numbers, as in `3>7`."""

    def current(self, club: Club) -> "HeadToHead":
        """Returns it without the periods that are over."""
        counts = dict(self.counts)
        if self.season != club.season:
            counts["season"] = {}
        # A game that is entered late can move an evening's start back, but never forward.
        counted, tonight = self.night_started_at, club.night_started_at
        if counted is None or tonight is None or counted < tonight:
            counts["tonight"] = {}
        return self.replace(
            season=club.season, night_started_at=club.night_started_at, counts=counts
        )

    def with_changes(self, club: Club, changes: Iterable[tuple[ClubGame, int]]) -> "HeadToHead":
        """Adds each game so many times: once, or minus once to take it out."""
        current = self.current(club)
        counts = dict(current.counts)
        for game, times in changes:
            members = (line for line in game.lines if line.number is not None)
            pairs = {f"{line.number}>{n}": 1 for line in members for n in line.tally.beat}
            for period in () if game.struck else club.periods_of(game):
                counts[period] = add_counts(counts.get(period, {}), pairs, times)
        return current.replace(counts={it: _renumber(club, each) for it, each in counts.items()})


class Rival(Model):
    member: str
    above: int
    """The games in which the member who was asked about placed above this one."""
    below: int


class Rivals(Model):
    rivals: tuple[Rival, ...]


def rivals_of(club: Club, uid: str, period: Period, records: Iterable[HeadToHead]) -> Rivals:
    own, counts = club.member(uid).number, Counter[str]()
    for each in records:
        counts.update(_renumber(club, each.current(club).counts.get(period, {})))
    rivals = (
        Rival(member=it.uid, above=counts[f"{own}>{it.number}"], below=counts[f"{it.number}>{own}"])
        for it in club.present
        if it.uid
    )
    return Rivals(rivals=tuple(each for each in rivals if each.above or each.below))


def _renumber(club: Club, counts: dict[str, int]) -> dict[str, int]:
    """Follows merges, and drops those whom the club no longer lists."""
    owners = {str(each.number): club.current_number(each.number) for each in club.people}
    sums = Counter[str]()
    for pair, count in counts.items():
        above, below = map(owners.get, pair.split(">"))
        if above and below and above != below:
            sums[f"{above}>{below}"] += count
    return {pair: count for pair, count in sums.items() if count}
