"""What format 3 keeps of a game as it is played, worked out once from an older table's log."""

from dataclasses import replace

from boteco.clubs.model import Club, ClubGame
from boteco.core.models import Json
from boteco.games.records import Handover, Record, replay
from boteco.games.scoring import Result, ScoredEvent
from boteco.tables.log import Page, record_of, replayed
from boteco.tables.migrations import authors_by_name
from boteco.tables.model import UNKNOWN_AUTHOR, Table
from boteco.tables.results import GameResult, Holder, Participant, ResultBuilder


def upgraded_match(
    table: Table, old: Json, pages: list[Page], club: Club | None, entered: ClubGame | None
) -> tuple[Table, list[Page]]:
    """`old` is the table's JSON, with the fields that only earlier formats had."""
    match = table.match
    assert match is not None
    record, by_name = record_of(table, pages.__getitem__), authors_by_name(old)
    *pages, log = replayed(table, [*pages, match.log])[0]
    match = replace(match, log=log, moves_made=len(record.moves))
    if table.rules.scoring is None:
        names = [*record.players, *(move["name"] for move in record.moves if "name" in move)]
        authors = tuple(by_name.get(name, UNKNOWN_AUTHOR) for name in names)
        return replace(table, match=replace(match, authors=authors)), pages

    def holder(seat: int, uid: str | None, name: str) -> Holder:
        member = club.known_as(uid) if club and uid else None
        return Holder(seat=seat, uid=uid, name=name, member=member.number if member else None)

    starters = zip(old["match"]["starters"], record.players, strict=True)
    first = tuple(holder(seat, *each) for seat, each in enumerate(starters))
    later = {
        each: holder(each.seat, by_name.get(each.name, UNKNOWN_AUTHOR), each.name)
        for each in record.handovers
    }
    builder = _played_through(table, record, ResultBuilder(table.rules, first), later)
    authors = tuple(each.uid for each in builder.holders)
    table = replace(table, match=replace(match, holders=builder.holders, authors=authors))
    if old["result_by_seat"]:
        return replace(table, result=_as_counted(table, old, entered)), pages
    if table.status == "finished" and not table.called_off:  # Format 1 had no results.
        return replace(table, result=builder.result(table.state, (), ())), pages
    return table, pages


def _played_through(
    table: Table, record: Record, builder: ResultBuilder, newcomers: dict[Handover, Holder]
) -> ResultBuilder:
    """The log does not say who was away, so whoever is now, or lost their seat, is taken to be."""
    moments, waiting = replay(record), list(record.handovers)
    state, number = next(moments).state, 0
    for moment in moments:
        chosen_by = None
        if made := moment.move:
            while waiting and waiting[0].move == number:
                builder.note_handover(number, newcomers[waiting.pop(0)], state)
            away = table.away_seats | {each.seat for each in waiting}
            builder.note_move(number, made.seat, state, is_own=not made.by_stand_in, away=away)
            number, chosen_by = number + 1, None if made.by_stand_in else made.seat
        builder.note_event(ScoredEvent(moment.event, moment.public, chosen_by))
        state = moment.state
    for each in waiting:
        builder.note_handover(number, newcomers[each], state)
    return builder


def _as_counted(table: Table, old: Json, entered: ClubGame | None) -> GameResult:
    """Keeps a result as it went into totals and standings, under the rules of its day."""
    assert table.match is not None
    places, entrants = old["result_by_seat"]["places"], old["entrants"]
    # The order of a club game's lines, which is all that ties them to the seats.
    in_order = sorted(entrants, key=lambda each: (-len(each["beat"]), places[each["seat"]]))
    lines = zip(in_order, entered.lines if entered else (), strict=False)
    members = {entrant["seat"]: line.number for entrant, line in lines}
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
