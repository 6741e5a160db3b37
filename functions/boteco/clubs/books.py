"""Entering results in a club's boards, and taking them out again."""

from collections.abc import Callable
from datetime import datetime

from boteco.clubs.club import Board, Champion, Club, ClubGame, Line, Night, Period, Tally
from boteco.clubs.nights import night_of
from boteco.clubs.standings import standings
from boteco.players.history import summed
from boteco.refusals import Refusal
from boteco.tables.table import Table

RECENT_GAMES = 20
NIGHTS_KEPT = 40
CHAMPIONS_KEPT = 200

Renumber = Callable[[str], str | None]


def entered(club: Club, table: Table) -> tuple[Club, ClubGame | None]:
    """With a finished table's result, if it counts."""
    members = {it.seat: club.member(it.uid) for it in table.entrants if it.uid in club.members}
    if table.result is None or table.ended_at is None or len(table.entrants) < 2 or not members:
        return club, None
    night, ends_at = night_of(table.ended_at, club.time_zone)
    if night != club.night:
        club = club.but(night=night, boards=club.boards | {"tonight": {}})
    lines = (
        Line(
            number=members[each.seat].number if each.seat in members else None,
            place=table.result.places[each.seat],
            left=each.left,
            tally=Tally(
                games=1,
                wins=int(each.won),
                points=len(each.beat),
                statistics=each.statistics,
                beat={str(members[seat].number): 1 for seat in each.beat if seat in members},
            ),
        )
        for each in table.entrants
    )
    game = ClubGame(
        table=table.code,
        game=table.game,
        finished_at=table.ended_at,
        night=night,
        season=club.season,
        lines=tuple(sorted(lines, key=lambda line: (-line.tally.points, line.place))),
    )
    if all((each.date, each.game) != (night, game.game) for each in club.nights):
        club = club.but(nights=(*club.nights, Night(date=night, game=game.game, points={})))
    club = club.with_people(*(each.but(seen_at=table.ended_at) for each in members.values())).but(
        night_ends_at=ends_at,
        nights=club.nights[-NIGHTS_KEPT:],
        recent=(game, *club.recent)[:RECENT_GAMES],
    )
    return _added(club, game, 1), game


def with_strike(club: Club, game: ClubGame, *, struck: bool) -> tuple[Club, ClubGame]:
    if game.struck == struck:
        return club, game
    game = game.but(struck=struck)
    recent = (game if each.table == game.table else each for each in club.recent)
    return _added(club.but(recent=tuple(recent)), game, -1 if struck else 1), game


def next_season(club: Club, now: datetime) -> Club:
    rows = standings(club, "season")
    if not rows:
        raise Refusal("empty_season", "Nobody has played this season yet.")
    best = tuple(row.member.number for row in rows if row.place == 1)
    won = Champion(season=club.season, closed_at=now, numbers=best, points=rows[0].tally.points)
    return club.but(
        season=club.season + 1,
        champions=(*club.champions, won)[-CHAMPIONS_KEPT:],
        boards=club.boards | {"season": {}},
        nights=(),
    )


def tidied(club: Club) -> Club:
    """After people were merged or forgotten: every result is under its owner's number."""
    renumber = _renumbering(club)
    boards: dict[Period, Board] = {}
    for period, board in club.boards.items():
        boards[period] = {game: _posted({}, board[game], 1, renumber) for game in board}
    nights = (each.but(points=_rekeyed(each.points, renumber)) for each in club.nights)
    return club.but(boards=boards, nights=tuple(nights))


def _added(club: Club, game: ClubGame, times: int) -> Club:
    renumber, boards, nights = _renumbering(club), dict(club.boards), list(club.nights)
    tallies = {str(line.number): line.tally for line in game.lines if line.number is not None}
    periods: dict[Period, bool] = {
        "tonight": game.night == club.night,
        "season": game.season == club.season,
        "ever": True,
    }
    for period in (period for period, counts in periods.items() if counts):
        board = boards.get(period, {})
        boards[period] = board | {
            game.game: _posted(board.get(game.game, {}), tallies, times, renumber)
        }
    points = _rekeyed({number: tally.points for number, tally in tallies.items()}, renumber)
    for at, night in enumerate(nights):
        if periods["season"] and (night.date, night.game) == (game.night, game.game):
            nights[at] = night.but(points=summed(night.points, points, times))
    return club.but(boards=boards, nights=tuple(nights))


def _posted(
    sums: dict[str, Tally], tallies: dict[str, Tally], times: int, renumber: Renumber
) -> dict[str, Tally]:
    sums = dict(sums)
    for old, tally in tallies.items():
        if number := renumber(old):
            beat = {
                rival: n for rival, n in _rekeyed(tally.beat, renumber).items() if rival != number
            }
            sums[number] = sums.get(number, Tally()).plus(tally.but(beat=beat), times)
    return {number: tally for number, tally in sums.items() if tally.games}


def _rekeyed(counts: dict[str, int], renumber: Renumber) -> dict[str, int]:
    sums: dict[str, int] = {}
    for old, count in counts.items():
        if number := renumber(old):
            sums[number] = sums.get(number, 0) + count
    return sums


def _renumbering(club: Club) -> Renumber:
    owners = {each.number: club.numbered(each.number) for each in club.people}
    return {str(old): str(owner.number) for old, owner in owners.items() if owner}.get
