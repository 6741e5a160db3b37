"""Starting a club: alone, or from a finished table, whose other players are invited."""

from dataclasses import replace

from boteco.clubs import membership, results, settings
from boteco.clubs.commands import CreateClub
from boteco.clubs.model import Club
from boteco.clubs.repository import club_limit_write, club_writes, game_writes
from boteco.clubs.tables import refresh_snapshot, sync_tables
from boteco.core.codes import CLUB_LENGTH, new_code, parse_code
from boteco.core.commands import Request, creation_receipt
from boteco.core.models import Json
from boteco.storage.documents import Versioned, find_creation, receipt_write
from boteco.storage.store import Write
from boteco.tables import permissions
from boteco.tables.club import sync_with_club
from boteco.tables.context import CommandContext
from boteco.tables.model import ClubSnapshot
from boteco.tables.repository import LoadedTable


def create_club(context: CommandContext, uid: str, command: CreateClub) -> Json:
    if earlier := find_creation(context.store, uid, command.id):
        return earlier
    request, first = context.request(uid), None
    if command.table is not None:
        first = context.tables.load(parse_code(command.table))
        first.table.require_not_banned(uid)
        table = sync_with_club(first.table, context.tables.club_of(first.table), request.now)
        permissions.require_allowed(table, uid, "create_club")
        if table.club:  # Someone else was quicker.
            return {"club": table.club.code}
    code, receipt = new_code(context.rng, CLUB_LENGTH), creation_receipt(uid, command.id)
    empty = Club(code=code, link=code, title="", admin=None, updated_at=request.now)
    club = settings.with_time_zone(
        settings.with_title(empty, uid, command.title), command.time_zone
    )
    club = membership.join(club.replace(creation_receipt=receipt), command, request)
    context.require_account(uid)
    along = [club_limit_write(context.store, uid), receipt_write(receipt, {"club": code})]
    along += context.charge(uid, clubs=1)
    if first:
        club, more = _start_from_table(context, club, first, request)
        along += more
    context.store.commit([*club_writes(Versioned(empty), club), *along])
    if first:
        sync_tables(context, club)
    return {"club": code}


def _start_from_table(
    context: CommandContext, club: Club, first: LoadedTable, request: Request
) -> tuple[Club, list[Write]]:
    """Takes the table's rules, and its result, which shows for each person once they join."""
    table = replace(first.table, successors={})
    for uid in table.players:
        if uid in table.members and uid != request.uid:
            club = membership.invite(club, uid, request.now)
    club = settings.with_rules(club, {table.game: table.options.to_json()})
    club = club.with_people(*(each.replace(joined_at=table.ended_at) for each in club.people))
    numbers = {each.uid: each.number for each in club.people}
    if table.result:
        people = tuple(it.replace(member=numbers.get(it.uid)) for it in table.result.participants)
        table = replace(table, result=table.result.replace(participants=people))
    club, game = results.record_result(club.replace(first_table=table.code), table)
    snapshot = ClubSnapshot(code=club.code, rules=club.rules, is_agreed=False)
    after = refresh_snapshot(replace(table, club=snapshot), club).bump_version(request.now)
    *_, writes = context.tables.prepare(first, after)
    return club, [*writes, *game_writes(context.store, club, [(None, game)] if game else [])]
