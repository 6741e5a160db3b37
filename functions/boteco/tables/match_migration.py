"""Works out from an older table's log what format 3 stores as the game is played."""

from dataclasses import replace

from boteco.core.models import Json
from boteco.games.records import Handover, Record, replay
from boteco.games.scoring import Result, ScoredEvent
from boteco.tables.club import TableClub
from boteco.tables.log import LogPage, build_record, rebuild_events
from boteco.tables.migrations import authors_by_name
from boteco.tables.model import UNKNOWN_AUTHOR, Table
from boteco.tables.results import GameResult, Holder, Participant, ResultBuilder


def upgrade_match(
    table: Table, old: Json, pages: list[LogPage], club: TableClub | None
) -> tuple[Table, list[LogPage]]:
    """`old` is the table's JSON, with the fields that only earlier formats had."""
    record, by_name = build_record(table, pages), authors_by_name(old)
    table, pages, _ = rebuild_events(table, pages)
    assert table.match is not None
    match = replace(table.match, moves_made=len(record.moves))
    if table.rules.scoring is None:
        names = [*record.players, *(move["name"] for move in record.moves if "name" in move)]
        authors = tuple(by_name.get(name, UNKNOWN_AUTHOR) for name in names)
        return replace(table, match=replace(match, authors=authors)), pages

    def holder(seat: int, uid: str | None, name: str) -> Holder:
        member = club.member_number(uid) if club and uid else None
        return Holder(seat=seat, uid=uid, name=name, member=member)

    starters = zip(old["match"]["starters"], record.players, strict=True)
    first = tuple(holder(seat, *each) for seat, each in enumerate(starters))
    later = {
        each: holder(each.seat, by_name.get(each.name, UNKNOWN_AUTHOR), each.name)
        for each in record.handovers
    }
    builder = _replay_holders(table, record, ResultBuilder(table.rules, first), later)
    authors = tuple(each.uid for each in builder.holders)
    table = replace(table, match=replace(match, holders=builder.holders, authors=authors))
    if old["result_by_seat"]:
        return replace(table, result=_stored_result(table, old, club)), pages
    if table.status == "finished" and not table.called_off:  # Format 1 had no results.
        return replace(table, result=builder.result(table.state, (), ())), pages
    return table, pages


def _replay_holders(
    table: Table, record: Record, builder: ResultBuilder, newcomers: dict[Handover, Holder]
) -> ResultBuilder:
    """The log does not say who was away, so it assumes whoever is now, or lost their seat."""
    frames, waiting = replay(record), list(record.handovers)
    state, number = next(frames).state, 0
    for frame in frames:
        chosen_by = None
        if made := frame.move:
            while waiting and waiting[0].move == number:
                builder.note_handover(number, newcomers[waiting.pop(0)], state)
            away = table.away_seats | {each.seat for each in waiting}
            builder.note_move(number, made.seat, state, is_own=not made.by_stand_in, away=away)
            number, chosen_by = number + 1, None if made.by_stand_in else made.seat
        builder.note_event(ScoredEvent(frame.event, frame.public, chosen_by))
        state = frame.state
    for each in waiting:
        builder.note_handover(number, newcomers[each], state)
    return builder


def _stored_result(table: Table, old: Json, club: TableClub | None) -> GameResult:
    """Returns the result as it went into totals and standings, under the rules of its day."""
    assert table.match is not None
    places, entrants = old["result_by_seat"]["places"], old["entrants"]
    # Only their order ties the lines of a club's game to the seats.
    in_order = sorted(entrants, key=lambda each: (-len(each["beat"]), places[each["seat"]]))
    numbers = club.members_in_game(table.code) if club else ()
    members = {each["seat"]: number for each, number in zip(in_order, numbers, strict=False)}
    participants = tuple(
        Participant(
            uid=each["uid"],
            name=table.match.names[each["seat"]],
            seat=each["seat"],
            member=members.get(each["seat"]),
            place=len(places) if each["left"] else places[each["seat"]],
            won=each["won"],
            left=each["left"],
            statistics=each["statistics"],
        )
        for each in entrants
    )
    by_seat = Result.model_validate(old["result_by_seat"]).replace(
        winners=table.rules.public_view(table.state).winners,
        left=tuple(
            it.seat for it in participants if it.left and table.seats[it.seat].uid == it.uid
        ),
    )
    return GameResult(by_seat=by_seat, participants=participants)
