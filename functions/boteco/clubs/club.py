"""A club's document, which its members read whole. Every part of it has a ceiling."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field, computed_field

from boteco.clubs.entry import ClubEntry, Member
from boteco.model import Json, Model
from boteco.players.history import Totals, summed
from boteco.refusals import Forbidden
from boteco.tables.table import ClubTie

Period = Literal["tonight", "season", "ever"]
ADMIN_IS_GONE_AFTER = timedelta(days=28)


class Tally(Totals):
    points: int = 0
    beat: dict[str, int] = Field(default_factory=dict)
    """By another's number: the games that they ended below this one."""

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(
            games=self.games + times * other.games,
            wins=self.wins + times * other.wins,
            points=self.points + times * other.points,
            statistics=summed(self.statistics, other.statistics, times),
            beat=summed(self.beat, other.beat, times),
        )


Board = dict[str, dict[str, Tally]]
"""By game, and then by number."""


class Line(Model):
    """One person's part in a game."""

    number: int | None
    """None for a guest."""
    place: int
    left: bool
    tally: Tally


class ClubGame(Model):
    table: str
    game: str
    finished_at: datetime
    night: str
    season: int
    lines: tuple[Line, ...]
    struck: bool = False


class Night(Model):
    """The points that one evening of one game gave, by number."""

    date: str
    game: str
    points: dict[str, int]


class Champion(Model):
    season: int
    closed_at: datetime
    numbers: tuple[int, ...]
    points: int


class Club(ClubEntry):
    link: str
    """The code that lets people in: its own, until that is replaced."""
    admin: str | None
    time_zone: str = "UTC"
    updated_at: datetime
    barred: tuple[str, ...] = ()
    """The uids that were removed since the link was made."""
    rules: dict[str, Json] = Field(default_factory=dict)
    night: str = ""
    """The date of the evening that the `tonight` board is of."""
    night_ends_at: datetime | None = None
    season: int = 1
    boards: dict[Period, Board] = Field(default_factory=dict)
    nights: tuple[Night, ...] = ()
    """The season's last, oldest first."""
    recent: tuple[ClubGame, ...] = ()
    """Newest first."""
    champions: tuple[Champion, ...] = ()
    receipts: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def members(self) -> list[str]:
        return [each.uid for each in self.present if each.uid]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def standings(self) -> dict[str, Json]:
        tallies = self.tallies("ever")
        return {
            each.uid: tally.model_dump(include={"games", "wins", "points"})
            for each in self.people
            if each.uid and (tally := tallies.get(str(each.number)))
        }

    @property
    def tie(self) -> ClubTie:
        return ClubTie(code=self.code, title=self.title, rules=self.rules)

    def tallies(self, period: Period, game: str | None = None) -> dict[str, Tally]:
        """By number: of one game, or of all."""
        sums: dict[str, Tally] = {}
        for name, tallies in self.boards.get(period, {}).items():
            for number, tally in tallies.items() if game in (None, name) else ():
                sums[number] = sums[number].plus(tally) if number in sums else tally
        return sums

    def known_as(self, uid: str) -> Member | None:
        """Past or present."""
        return next((it for it in self.people if it.uid == uid and it.same_as is None), None)

    def numbered(self, number: int | None) -> Member | None:
        """Whoever has that number's results now."""
        found = next((each for each in self.people if each.number == number), None)
        return found if found is None or found.same_as is None else self.numbered(found.same_as)

    def member(self, uid: str) -> Member:
        found = self.known_as(uid)
        if found is None or found.has_left:
            raise Forbidden("not_in_club", "That is for members of the club.")
        return found

    def require_admin(self, uid: str) -> None:
        self.member(uid)
        if uid != self.admin:
            raise Forbidden("not_admin", "Only the club's admin may do that.")

    def is_admin_gone(self, now: datetime) -> bool:
        return self.admin is None or now > self.member(self.admin).seen_at + ADMIN_IS_GONE_AFTER

    def with_people(self, *changed: Member) -> "Club":
        people = {each.number: each for each in (*self.people, *changed)}
        return self.but(people=tuple(people.values()))

    def with_table(self, code: str, opener: str, now: datetime) -> "Club":
        club = self.with_people(self.member(opener).but(seen_at=now))
        return club.but(table=code, table_opened_at=now, updated_at=now)

    def without_table(self, code: str) -> "Club":
        return self.but(table=None, table_opened_at=None) if self.table == code else self


class GamesPage(Model):
    games: tuple[ClubGame, ...]
    next: str | None


class ClubGlimpse(Model):
    """For anyone who has its link."""

    title: str
    names: tuple[str, ...]
