"""A club's document, which its members read whole. Every part of it has a size limit."""

from datetime import datetime

from pydantic import Field, computed_field

from boteco.clubs.period import Period
from boteco.core.errors import Forbidden
from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.games.sheets import ScoreSheet
from boteco.tables.history import Totals, add_counts
from boteco.tables.model import TABLE_IS_OPEN_FOR


class Member(Model):
    """Results are stored by `number`, which is short, and outlasts a lost browser's uid."""

    number: int
    uid: str | None
    """It is None once the account is deleted."""
    name: str
    color: str = "blue"
    avatar: str | None = None
    seen_at: datetime
    joined_at: datetime | None = None
    """When they first joined, unless an earlier format did not store it."""
    has_left: bool = False
    was_removed: bool = False
    is_invited: bool = False
    """Whether they sat at the table that the club was made from, and have yet to join."""
    same_as: int | None = None
    """The number that this one's results were merged into."""
    claimed_admin_at: datetime | None = None
    """When they said that they are the admin, on a new device."""
    confirms: int | None = None
    """The number of the member whose claim they have confirmed."""
    key_hash: str | None = None
    """In an imported club: the hash of the key that gives this record to a new uid, until used."""


class Tally(Totals):
    points: int = 0

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(
            games=self.games + times * other.games,
            wins=self.wins + times * other.wins,
            points=self.points + times * other.points,
            statistics=add_counts(self.statistics, other.statistics, times),
        )


class GameTally(Tally):
    beat: dict[str, int] = Field(default_factory=dict)
    """It holds 1 under the number of each member who placed lower."""


Board = dict[str, dict[str, Tally]]
"""Tallies by game, and then by member number."""


class GameLine(Model):
    """One person's part in a game."""

    number: int | None
    """The member's number, or None for a visitor."""
    seat: int | None = None
    """It is None where an earlier format did not store it."""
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
    """Whether the admin has taken it out of the standings."""
    real_pack: bool = False
    entered_by: int | None = None
    """For a game with a real pack, the number of the member who entered its sheet."""


class LatestGame(Model):
    """One of a member's last few games, which the standings show as their form."""

    finished_at: datetime
    season: int
    place: int
    points: int
    won: bool


class Receipt(Model):
    """The answer to a command, in case it is sent again."""

    digest: str
    link: str


class DeposedAdmin(Model):
    """An admin whose role was taken, or claimed, while they were away."""

    uid: str
    until: datetime
    """When their right to take the role back ends."""


class ClubImport(Model):
    """What a club keeps of having come from another installation."""

    last_number: int
    """The members up to this number came with it."""
    keys_end_at: datetime


class Night(Model):
    """The points that one evening of one game gave, by member number."""

    date: str
    game: str
    points: dict[str, int]


class Champion(Model):
    season: int
    closed_at: datetime
    numbers: tuple[int, ...]
    points: int


class ClubSummary(Model):
    """As much of a club's document as a list of clubs needs."""

    format: int = FORMAT
    code: str
    title: str
    people: tuple[Member, ...] = ()
    """Past and present members, in the order that they came."""
    table: str | None = None
    table_opened_at: datetime | None = None
    rules: dict[str, Json] = Field(default_factory=dict)

    @property
    def present(self) -> list[Member]:
        return [each for each in self.people if not each.has_left]

    def find_number(self, number: int | None) -> Member | None:
        """Returns whoever has that number's results now."""
        found = next((each for each in self.people if each.number == number), None)
        return found if found is None or found.same_as is None else self.find_number(found.same_as)

    def numbers_of(self, person: Member) -> tuple[int, ...]:
        """Returns their number, and any that were merged into it."""
        merged = (each for each in self.people if each.same_as == person.number)
        return person.number, *(number for each in merged for number in self.numbers_of(each))

    def open_table(self, now: datetime) -> str | None:
        """Returns the club's table, unless it was left unfinished on another evening."""
        is_fresh = self.table_opened_at and now < self.table_opened_at + TABLE_IS_OPEN_FOR
        return self.table if is_fresh else None


class Club(ClubSummary):
    link: str
    """The code that lets people in. It is the club's own code until the admin replaces it."""
    old_links: tuple[str, ...] = ()
    """The last few links that were replaced, which still lead members here."""
    title_by: tuple[str, ...] = ()
    """Who typed the title. There are several only where an earlier format left it in doubt."""
    admin: str | None
    deposed: DeposedAdmin | None = None
    recovery_hash: str | None = None
    """The hash of the key with which the admin can prove who they are."""
    regulars: tuple[int, ...] = ()
    """The numbers of those who have played a card game with an admin."""
    last_number: int = 0
    imported: ClubImport | None = None
    first_table: str | None = None
    """The table that the club was made from, while that still shows invitations."""
    creation_receipt: str | None = None
    time_zone: str = "UTC"
    updated_at: datetime
    barred: tuple[str, ...] = ()
    """The uids that were removed since the link was made."""
    night: str = ""
    """The date of the evening that the `tonight` board is of."""
    night_started_at: datetime | None = None
    """When that evening's first game ended. A date can come twice, if the time zone is changed."""
    night_ends_at: datetime | None = None
    season: int = 1
    boards: dict[Period, Board] = Field(default_factory=dict)
    nights: tuple[Night, ...] = ()
    """The season's latest evenings, oldest first."""
    recent: tuple[ClubGame, ...] = ()
    """The club's latest games, newest first."""
    latest: dict[str, dict[str, tuple[LatestGame, ...]]] = Field(default_factory=dict)
    """Each member's latest games, by game and then by member number, newest first."""
    champions: tuple[Champion, ...] = ()
    answers: tuple[Receipt, ...] = ()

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
        """Returns the periods that a game counts in."""
        is_tonight = self.night_started_at and game.finished_at >= self.night_started_at
        periods: list[Period] = ["tonight", "ever"] if is_tonight else ["ever"]
        return [*periods, "season"] if game.season == self.season else periods

    def tallies(self, period: Period, game: str | None = None) -> dict[str, Tally]:
        """Returns the tallies of one game, or of all, by member number."""
        sums: dict[str, Tally] = {}
        for name, tallies in self.boards.get(period, {}).items():
            for number, tally in tallies.items() if game in (None, name) else ():
                sums[number] = sums[number].plus(tally) if number in sums else tally
        return sums

    def find_person(self, uid: str) -> Member | None:
        """Returns the present, past or invited member with this uid."""
        return next((it for it in self.people if it.uid == uid and it.same_as is None), None)

    def member(self, uid: str) -> Member:
        found = self.find_person(uid)
        if found is None or found.has_left:
            raise Forbidden("not_in_club", "That is for members of the club.")
        return found

    def require_member(self, uid: str) -> None:
        self.member(uid)

    def require_admin(self, uid: str) -> None:
        self.require_member(uid)
        if uid != self.admin:
            raise Forbidden("not_admin", "Only the club's admin may do that.")

    def current_number(self, number: int | str | None) -> int | None:
        """Returns the number that this one's results are now under."""
        member = None if number is None else self.find_number(int(number))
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


class SheetSeat(Model):
    name: str
    color: str
    avatar: str | None = None


class EnteredSheet(Model):
    """What a club's members may read of a game that was played with a real pack."""

    title: str
    sheet: ScoreSheet
    seats: tuple[SheetSeat, ...]
    played_at: datetime
    entered_by: str
    entered_at: datetime
    struck: bool


class ClubPreview(Model):
    """What anyone who has a club's link may see."""

    title: str
    names: tuple[str, ...]


class ClaimPreview(Model):
    """What someone who has a member's own link to an imported club may see."""

    title: str
    name: str
    color: str
    avatar: str | None
    is_admin: bool
    games: int
