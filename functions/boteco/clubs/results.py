"""Recording a game's result in a club's standings, and correcting it afterwards."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, time, timedelta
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


def record_result(club: Club, table: Table) -> tuple[Club, ClubGame | None]:
    """Returns the club with a finished table's result, and its game. Not every result counts."""
    if table.result is None or table.ended_at is None:
        return club, None
    lines = (
        GameLine(
            number=club.current_number(each.member),
            seat=each.seat,
            place=each.place,
            left=each.left,
            tally=GameTally(games=1, wins=int(each.won), statistics=each.statistics),
        )
        for each in table.result.participants
    )
    scored = award_points(club, lines)
    if len(scored) < 2 or all(line.number is None for line in scored):
        return club, None
    is_tonight = _is_tonight(club, table.ended_at)
    game = ClubGame(
        table=table.code,
        game=table.game,
        finished_at=table.ended_at,
        night=club.night if is_tonight else night_of(table.ended_at, club.time_zone)[0],
        season=club.season,
        lines=scored,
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
    """Adds the club's newest game."""
    if not _is_tonight(club, game.finished_at):
        club = club.replace(
            night=game.night,
            night_started_at=game.finished_at,
            night_ends_at=night_of(game.finished_at, club.time_zone)[1],
            boards=club.boards | {"tonight": {}},
        )
    is_new_night = all((each.date, each.game) != (game.night, game.game) for each in club.nights)
    if is_new_night and game.season == club.season:
        night = Night(date=game.night, game=game.game, points={})
        club = club.replace(nights=(*club.nights, night)[-NIGHTS_KEPT:])
    latest = dict(club.latest.get(game.game, {}))
    for number, entry in _latest_games(club, game).items():
        latest[number] = (entry, *latest.get(number, ()))[:FORM_GAMES]
    players = {owner for line in game.lines if (owner := club.current_number(line.number))}
    if club.admin and club.member(club.admin).number in players:
        club = club.replace(regulars=tuple(sorted({*club.regulars, *players})))
    recent = (game, *club.recent)[:RECENT_GAMES]
    return _count_game(
        club.replace(recent=recent, latest=club.latest | {game.game: latest}), game, 1
    )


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
                newest = sorted(both, key=lambda each: each.finished_at, reverse=True)
                latest[game][str(owner)] = tuple(newest[:FORM_GAMES])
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
