"""Entering a game that was played with a real pack.

It is stored as a table that is already finished, and so is listed, backed up, passed on and erased
as any other game is.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from pydantic import StrictInt, TypeAdapter, ValidationError

from boteco.clubs.commands import RecordGame, SheetPlayer
from boteco.clubs.model import Club, EnteredSheet, Member, SheetSeat
from boteco.core.commands import Request
from boteco.core.errors import Forbidden, Malformed, Refusal
from boteco.core.models import Json, describe_error
from boteco.core.text import NO_NAME, clean_name, unique_name
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.games.scoring import Result
from boteco.games.sheets import ScoreSheet, WrittenRound, sheet_rules, work_out
from boteco.tables.model import ClubSnapshot, RealPack, Seat, Table
from boteco.tables.results import GameResult, Participant
from boteco.tables.seats import add_seat

ENTERED_WITHIN = timedelta(days=14)
MAX_ROUNDS = 200
_ROUND = TypeAdapter(dict[str, tuple[StrictInt | None, ...]])


def finished_table(club: Club, command: RecordGame, request: Request, code: str) -> Table:
    uid, now, _ = request
    scorekeeper, members = club.member(uid), _members_in(club, command.players)
    sheet = _sheet_of(club, command)
    result = _result_of(sheet)
    table = Table(
        code=code,
        game=sheet.game,
        title="",
        owner=uid,
        host=uid,
        options=sheet.rules.parse_options(sheet.options),
        fixed_seats=None,
        seats=(),
        status="finished",
        version=1,
        opened_at=now,
        updated_at=now,
        waiting_since=now,
        ended_at=_ended_at(command.played_at, now),
        club=ClubSnapshot(code=club.code),
        real_pack=RealPack(sheet=sheet, entered_by=scorekeeper.number),
    )
    for seat, player in enumerate(command.players):
        if member := members.get(seat):
            own = Seat(uid=member.uid, name=member.name, color=member.color, avatar=member.avatar)
        else:  # A visitor does not take the name of a member who sits after them.
            name = unique_name((each.name for each in members.values()), clean_name(player.name))
            own = Seat(name=name, added_by=uid)
        table = add_seat(table, own)
    participants = (_participant(member, seat, result) for seat, member in members.items())
    return replace(table, result=GameResult(by_seat=result, participants=tuple(participants)))


def sheet_for(uid: str, table: Table, club: Club | None) -> EnteredSheet:
    """It is for the club's members, and for those who played, even if they have left since."""
    if uid not in (*table.members, *(club.members if club else ())):
        raise Forbidden("not_in_club", "That is for members of the club.")
    if table.real_pack is None:
        raise Refusal("not_in_this_game", "That game was not played with a real pack.")
    assert table.ended_at is not None and table.opened_at is not None
    scorekeeper = club.find_number(table.real_pack.entered_by) if club else None
    return EnteredSheet(
        title=club.title if club and uid in club.members else table.shown_title,
        sheet=table.real_pack.sheet,
        seats=tuple(SheetSeat(name=s.name, color=s.color, avatar=s.avatar) for s in table.seats),
        played_at=table.ended_at,
        entered_by=scorekeeper.name if scorekeeper else NO_NAME,
        entered_at=table.opened_at,
        struck=table.is_struck,
    )


def _members_in(club: Club, players: list[SheetPlayer]) -> dict[int, Member]:
    """Returns them by seat."""
    uids = {seat: each.member for seat, each in enumerate(players) if each.member is not None}
    if not set(uids.values()) <= set(club.members):
        raise Malformed("no_such_member", "A player's `member` is not in the club.")
    if len(set(uids.values())) < len(uids):
        raise Malformed("bad_sheet", "A member is listed twice.")
    return {seat: club.member(uid) for seat, uid in uids.items()}


def _sheet_of(club: Club, command: RecordGame) -> ScoreSheet:
    game, from_rounds = get_game(command.game), [each.from_round for each in command.players]
    sheet_rules(game)
    if len(from_rounds) not in game.players or from_rounds.count(1) not in game.players:
        fewest, most = game.players[0], game.players[-1]
        raise _bad_round(1, f"{game.name} is for {fewest} to {most} players.")
    if from_rounds != sorted(from_rounds) or from_rounds[0] != 1:
        raise _bad_round(1, "Its players come first, and then latecomers as they came.")
    if command.first not in range(from_rounds.count(1)):
        raise _bad_round(1, "`first` is not the seat of one of its players.")
    if from_rounds[-1] > len(command.rounds):
        raise _bad_round(from_rounds[-1], "It is missing, and everyone plays at least one round.")
    if len(command.rounds) > MAX_ROUNDS:
        raise _bad_round(MAX_ROUNDS + 1, f"A sheet has at most {MAX_ROUNDS} rounds.")
    options = club.rules.get(game.name, {}) | (command.options or {})
    rounds = (_parse_round(game, len(from_rounds), *it) for it in enumerate(command.rounds, 1))
    return ScoreSheet(
        game=game.name,
        rules_version=game.version,
        options=game.parse_options(options).to_json(),
        from_rounds=tuple(from_rounds),
        first=command.first,
        rounds=tuple(rounds),
        ended_early=command.ended_early,
    )


def _parse_round(game: AnyGame, seats: int, number: int, raw: Json) -> WrittenRound:
    columns = sheet_rules(game).columns
    if raw.keys() != set(columns):
        raise _bad_round(number, f"A round has {' and '.join(columns)}, and nothing else.")
    try:
        written = _ROUND.validate_python(raw)
    except ValidationError as error:
        raise _bad_round(number, describe_error(error)) from None
    if any(len(each) > seats for each in written.values()):
        raise _bad_round(number, f"It has figures for more than {seats} seats.")
    return written


def _result_of(sheet: ScoreSheet) -> Result:
    worked = work_out(sheet)
    if problem := worked.problem:
        where = "" if problem.seat is None else f"Seat {problem.seat}: "
        raise _bad_round(problem.round, where + problem.refusal.message)
    if blank := worked.rounds[-1].next_cell:
        raise _bad_round(len(worked.rounds), f"Seat {blank.seat} has nothing in `{blank.column}`.")
    if worked.result is None:
        why = f"It is missing, as the game is not over after round {len(sheet.rounds)}."
        raise _bad_round(len(sheet.rounds) + 1, f"{why} `ended_early` ends it there.")
    return worked.result


def _bad_round(number: int, why: str) -> Malformed:
    return Malformed("bad_sheet", f"In round {number}: {why}")


def _ended_at(played_at: datetime | None, now: datetime) -> datetime:
    """A time that is yet to come is a fast clock, and is taken as now."""
    if played_at and played_at < now - ENTERED_WITHIN:
        raise Refusal("sheet_too_old", f"A game is entered within {ENTERED_WITHIN.days} days.")
    return min(played_at or now, now).astimezone(UTC)


def _participant(member: Member, seat: int, result: Result) -> Participant:
    assert member.uid is not None
    return Participant(
        uid=member.uid,
        name=member.name,
        seat=seat,
        member=member.number,
        place=result.places[seat],
        won=seat in result.winners,
        left=False,
        statistics=result.statistics[seat],
    )
