"""Recording a game's result in a club's standings, and correcting it afterwards."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, time, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from boteco.clubs.commands import CloseSeason
from boteco.clubs.model import (
    Champion,
    Club,
    ClubGame,
    GameLine,
    GameTally,
    LatestGame,
    Night,
    Tally,
)
from boteco.clubs.standings import FORM_GAMES, standings
from boteco.core.commands import Request
from boteco.core.errors import Refusal
from boteco.tables.history import add_counts
from boteco.tables.model import Table

RECENT_GAMES = 20
NIGHTS_KEPT = 40
CHAMPIONS_KEPT = 200
_NIGHT_ENDS_AT_HOUR = 6

_Game = TypeVar("_Game", ClubGame, LatestGame)


def record_result(club: Club, table: Table) -> tuple[Club, ClubGame | None]:
    """Returns the club with a finished table's result, and its game. Not every result counts."""
    if table.result is None or table.ended_at is None:
        return club, None
    lines = award_points(club, _lines_of(club, table))
    has_no_member = all(line.number is None for line in lines)
    if table.real_pack is None and (len(lines) < 2 or has_no_member):
        return club, None
    ended_at, began_at = table.ended_at, club.night_started_at
    is_tonight = _is_tonight(club, ended_at) and began_at is not None and ended_at >= began_at
    closed_since = (each.season for each in club.champions if each.closed_at > ended_at)
    game = ClubGame(
        table=table.code,
        game=table.game,
        finished_at=ended_at,
        night=club.night if is_tonight else night_of(ended_at, club.time_zone)[0],
        season=next(closed_since, club.season) if table.real_pack else club.season,
        lines=lines,
        real_pack=table.real_pack is not None,
        entered_by=table.real_pack.entered_by if table.real_pack else None,
    )
    return add_game(club, game), game


def award_points(club: Club, lines: Iterable[GameLine]) -> tuple[GameLine, ...]:
    """Gives a point for each other person placed lower. Someone in two lines keeps the better."""
    people: list[GameLine] = []
    for line in sorted(lines, key=lambda line: line.place):
        number = club.current_number(line.number)
        if number is None or all(number != other.number for other in people):
            people.append(line.replace(number=number))

    def score(line: GameLine) -> GameLine:
        below = [other for other in people if other.place > line.place]
        beat = {str(other.number): 1 for other in below if other.number is not None}
        return line.replace(tally=line.tally.replace(points=len(below), beat=beat))

    return tuple(map(score, people))


def add_game(club: Club, game: ClubGame) -> Club:
    """Adds a game. One that was played with a real pack may be older than the club's latest."""
    if not _is_tonight(club, game.finished_at):
        club = club.replace(
            night=game.night,
            night_started_at=game.finished_at,
            night_ends_at=night_of(game.finished_at, club.time_zone)[1],
            boards=club.boards | {"tonight": {}},
        )
    elif _is_first_of_tonight(club, game):
        club = club.replace(night_started_at=game.finished_at)
    is_new_night = all((each.date, each.game) != (game.night, game.game) for each in club.nights)
    if is_new_night and game.season == club.season:
        night = Night(date=game.night, game=game.game, points={})
        nights = sorted((*club.nights, night), key=lambda each: each.date)
        club = club.replace(nights=tuple(nights[-NIGHTS_KEPT:]))
    latest = dict(club.latest.get(game.game, {}))
    for number, entry in _latest_games(club, game).items():
        latest[number] = _newest((entry, *latest.get(number, ())), FORM_GAMES)
    recent = _newest((game, *club.recent), RECENT_GAMES)
    club = club.replace(recent=recent, latest=club.latest | {game.game: latest})
    return _count_game(_with_regulars(club, game), game, 1)


def replace_game(club: Club, before: ClubGame, after: ClubGame) -> Club:
    """Replaces a recorded game with a corrected one. The caller then calls `rebuild_form`."""
    recent = tuple(after if each.table == after.table else each for each in club.recent)
    return _count_game(_count_game(club.replace(recent=recent), before, -1), after, 1)


def rebuild_form(club: Club, corrected: Iterable[ClubGame], games: Iterable[ClubGame]) -> Club:
    """Finds again the latest games of the members who played in the corrected games.

    `games` are all of the club's, newest first. They are read only as far as is needed.
    """
    ever, latest = club.boards.get("ever", {}), {k: dict(v) for k, v in club.latest.items()}
    missing: dict[tuple[str, str], int] = {}
    for game in corrected:
        for number in _tallies(club, game):
            latest.setdefault(game.game, {})[number] = ()
            played = ever.get(game.game, {}).get(number, Tally()).games
            missing[game.game, number] = min(FORM_GAMES, played)
    remaining = iter(games)
    while any(missing.values()) and (older := next(remaining, None)):
        for number, entry in _latest_games(club, older).items():
            if missing.get((older.game, number)):
                latest[older.game][number] += (entry,)
                missing[older.game, number] -= 1
    return club.replace(
        latest={game: {n: it for n, it in by.items() if it} for game, by in latest.items()}
    )


def close_season(club: Club, _command: CloseSeason, request: Request) -> Club:
    club.require_admin(request.uid)
    rows = standings(club, "season")
    if not rows:
        raise Refusal("empty_season", "Nobody has played this season yet.")
    best = tuple(row.member.number for row in rows if row.place == 1)
    won = Champion(
        season=club.season, closed_at=request.now, numbers=best, points=rows[0].tally.points
    )
    return club.replace(
        season=club.season + 1,
        champions=(*club.champions, won)[-CHAMPIONS_KEPT:],
        boards=club.boards | {"season": {}},
        nights=(),
    )


def renumber(club: Club) -> Club:
    """Puts every result under its current number, after members were merged or dropped."""
    boards = {
        period: {game: _add_tallies(club, {}, tallies, 1) for game, tallies in board.items()}
        for period, board in club.boards.items()
    }
    nights = (each.replace(points=_renumber_points(club, each.points)) for each in club.nights)
    latest: dict[str, dict[str, tuple[LatestGame, ...]]] = {game: {} for game in club.latest}
    for game, by_number in club.latest.items():
        for number, entries in by_number.items():
            if owner := club.current_number(number):
                both = (*latest[game].get(str(owner), ()), *entries)
                latest[game][str(owner)] = _newest(both, FORM_GAMES)
    regulars = sorted({owner for number in club.regulars if (owner := club.current_number(number))})
    return club.replace(
        boards=boards, nights=tuple(nights), latest=latest, regulars=tuple(regulars)
    )


def night_of(moment: datetime, time_zone: str) -> tuple[str, datetime]:
    """Returns the date of the evening that a moment is in, and when it ends, the next morning."""
    zone = ZoneInfo(time_zone)
    date = (moment.astimezone(zone) - timedelta(hours=_NIGHT_ENDS_AT_HOUR)).date()
    end = datetime.combine(date + timedelta(days=1), time(_NIGHT_ENDS_AT_HOUR), zone)
    return date.isoformat(), end.astimezone(UTC)


def _is_tonight(club: Club, moment: datetime) -> bool:
    return club.night_ends_at is not None and moment < club.night_ends_at


def _is_first_of_tonight(club: Club, game: ClubGame) -> bool:
    """After a change of time zone, another evening of the same date may lie in between."""
    began_at = club.night_started_at
    if began_at is None or game.night != club.night or game.finished_at >= began_at:
        return False
    return not any(game.finished_at <= each.finished_at < began_at for each in club.recent)


def _lines_of(club: Club, table: Table) -> Iterator[GameLine]:
    assert table.result is not None
    for each in table.result.participants:
        tally = GameTally(games=1, wins=int(each.won), statistics=each.statistics)
        number = club.current_number(each.member)
        yield GameLine(number=number, seat=each.seat, place=each.place, left=each.left, tally=tally)
    result = table.result.by_seat
    # A sheet's visitors have no account, and so are not among its participants.
    for seat in (n for n, it in enumerate(table.seats) if table.real_pack and it.uid is None):
        wins = int(seat in result.winners)
        tally = GameTally(games=1, wins=wins, statistics=result.statistics[seat])
        yield GameLine(number=None, seat=seat, place=result.places[seat], left=False, tally=tally)


def _with_regulars(club: Club, game: ClubGame) -> Club:
    """Regulars can confirm a claim to be the admin, so only the admin's own sheet makes any."""
    players = {owner for line in game.lines if (owner := club.current_number(line.number))}
    admin = club.member(club.admin).number if club.admin else None
    if admin not in players or game.entered_by not in (None, admin):
        return club
    return club.replace(regulars=tuple(sorted({*club.regulars, *players})))


def _newest(games: Iterable[_Game], count: int) -> tuple[_Game, ...]:
    return tuple(sorted(games, key=lambda each: each.finished_at, reverse=True)[:count])


def _tallies(club: Club, game: ClubGame) -> dict[str, Tally]:
    tallies = {str(line.number): line.tally for line in game.lines if line.number is not None}
    return _add_tallies(club, {}, tallies, 1)


def _latest_games(club: Club, game: ClubGame) -> dict[str, LatestGame]:
    return {
        str(owner): LatestGame(
            finished_at=game.finished_at,
            season=game.season,
            place=line.place,
            points=line.tally.points,
            won=bool(line.tally.wins),
        )
        for line in game.lines
        if not game.struck and (owner := club.current_number(line.number))
    }


def _count_game(club: Club, game: ClubGame, times: int) -> Club:
    """Adds a game to the boards, or with `times=-1` takes it out."""
    if game.struck:
        return club
    boards, tallies, periods = dict(club.boards), _tallies(club, game), club.periods_of(game)
    for period in periods:
        board = boards.get(period, {})
        boards[period] = board | {
            game.game: _add_tallies(club, board.get(game.game, {}), tallies, times)
        }
    points = {number: tally.points for number, tally in tallies.items()}
    nights = (
        night.replace(points=add_counts(night.points, points, times))
        if "season" in periods and (night.date, night.game) == (game.night, game.game)
        else night
        for night in club.nights
    )
    return club.replace(boards=boards, nights=tuple(nights))


def _add_tallies(
    club: Club, sums: dict[str, Tally], tallies: Mapping[str, Tally], times: int
) -> dict[str, Tally]:
    sums = dict(sums)
    for number, tally in tallies.items():
        if owner := club.current_number(number):
            sums[str(owner)] = sums.get(str(owner), Tally()).plus(tally, times)
    return {number: tally for number, tally in sums.items() if tally.games}


def _renumber_points(club: Club, points: dict[str, int]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for number, count in points.items():
        if owner := club.current_number(number):
            sums[str(owner)] = sums.get(str(owner), 0) + count
    return sums
