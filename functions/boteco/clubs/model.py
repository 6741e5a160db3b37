"""A club's document, which its members read whole. Every part of it has a ceiling."""

from datetime import datetime
from typing import Literal

from pydantic import Field, computed_field

from boteco.clubs.entry import ClubSummary, Member
from boteco.core.errors import Forbidden
from boteco.core.models import Json, Model
from boteco.tables.history import Totals, summed

Period = Literal["tonight", "season", "ever"]


class Tally(Totals):
    points: int = 0

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(
            games=self.games + times * other.games,
            wins=self.wins + times * other.wins,
            points=self.points + times * other.points,
            statistics=summed(self.statistics, other.statistics, times),
        )


class GameTally(Tally):
    beat: dict[str, int] = Field(default_factory=dict)
    """1 for the number of each member who placed lower."""


Board = dict[str, dict[str, Tally]]
"""By game, and then by number."""


class GameLine(Model):
    """One person's part in a game."""

    number: int | None
    """None for a guest."""
    seat: int | None = None
    """None where an earlier format did not keep it."""
    place: int
    left: bool
    tally: GameTally


class ClubGame(Model):
    table: str
    game: str
    finished_at: datetime
    night: str
    season: int
    lines: tuple[GameLine, ...]
    struck: bool = False


class LatestGame(Model):
    """One of the bars beside a member's name."""

    finished_at: datetime
    season: int
    place: int
    points: int
    won: bool


class Answer(Model):
    """What a command was told, in case it is sent again."""

    digest: str
    link: str


class Deposed(Model):
    """An admin whose role was taken, or claimed, while they were away."""

    uid: str
    until: datetime
    """Of their right to take it back."""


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


class Club(ClubSummary):
    link: str
    """The code that lets people in: its own, until that is replaced."""
    old_links: tuple[str, ...] = ()
    """The last few that were replaced, which still lead members here."""
    title_by: tuple[str, ...] = ()
    """Who typed it: more than one uid only where an earlier format left it in doubt."""
    admin: str | None
    deposed: Deposed | None = None
    recovery_hash: str | None = None
    """Of the key with which the admin can prove who they are."""
    regulars: tuple[int, ...] = ()
    """The numbers of those who have played a card game with an admin."""
    last_number: int = 0
    first_table: str | None = None
    """The one that it was made from, while that shows invitations."""
    creation_receipt: str | None = None
    time_zone: str = "UTC"
    updated_at: datetime
    barred: tuple[str, ...] = ()
    """The uids that were removed since the link was made."""
    rules: dict[str, Json] = Field(default_factory=dict)
    night: str = ""
    """The date of the evening that the `tonight` board is of."""
    night_started_at: datetime | None = None
    """When that evening's first game ended. A date can come twice, if the time zone is changed."""
    night_ends_at: datetime | None = None
    season: int = 1
    boards: dict[Period, Board] = Field(default_factory=dict)
    nights: tuple[Night, ...] = ()
    """The season's last, oldest first."""
    recent: tuple[ClubGame, ...] = ()
    """Newest first."""
    latest: dict[str, dict[str, tuple[LatestGame, ...]]] = Field(default_factory=dict)
    """By game and then by number, newest first."""
    champions: tuple[Champion, ...] = ()
    answers: tuple[Answer, ...] = ()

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
            if each.uid and not each.is_invited and (tally := tallies.get(str(each.number)))
        }

    def periods_of(self, game: ClubGame | LatestGame) -> list[Period]:
        """Returns those that a game counts in."""
        is_tonight = self.night_started_at and game.finished_at >= self.night_started_at
        periods: list[Period] = ["tonight", "ever"] if is_tonight else ["ever"]
        return [*periods, "season"] if game.season == self.season else periods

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

    def owner_of(self, number: int | str | None) -> int | None:
        """Returns the number that this one's results are now under."""
        member = None if number is None else self.numbered(int(number))
        return member.number if member else None

    def with_people(self, *changed: Member) -> "Club":
        people = {each.number: each for each in (*self.people, *changed)}
        return self.replace(people=tuple(people.values()))

    def with_table(self, code: str, now: datetime) -> "Club":
        return self.replace(table=code, table_opened_at=now, updated_at=now)

    def without_table(self, code: str) -> "Club":
        return self.replace(table=None, table_opened_at=None) if self.table == code else self


class GamesPage(Model):
    games: tuple[ClubGame, ...]
    next: str | None


class ClubPreview(Model):
    """For anyone who has its link."""

    title: str
    names: tuple[str, ...]
