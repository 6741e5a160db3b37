"""Starting a club: alone, or from a finished table, whose other players are invited."""

from dataclasses import replace
from datetime import datetime

from boteco.clubs import membership, results, table_sync
from boteco.clubs.commands import CreateClub
from boteco.clubs.membership import MAX_CLUBS
from boteco.clubs.model import Club
from boteco.clubs.repository import Versioned, club_writes, game_writes, load_player, player_write
from boteco.clubs.settings import configured
from boteco.clubs.tables import with_club_facts
from boteco.core.codes import CLUB_LENGTH, new_code
from boteco.core.errors import Exhausted
from boteco.core.idempotency import creation_receipt
from boteco.core.models import Json
from boteco.storage import indexes
from boteco.storage.store import Write
from boteco.tables import repository
from boteco.tables.context import CommandContext
from boteco.tables.model import ClubSnapshot
from boteco.tables.repository import LoadedTable
from boteco.tables.transitions import stamped


def create(
    context: CommandContext, uid: str, command: CreateClub, group: LoadedTable | None
) -> Json:
    code, now = new_code(context.rng, CLUB_LENGTH), context.clock()
    receipt = creation_receipt(uid, command.id)
    empty = Club(code=code, link=code, title="", admin=None, updated_at=now)
    club = configured(empty, uid, command.title, command.time_zone, None)
    club = membership.join(club.replace(creation_receipt=receipt), uid, command, now)
    along = [
        admission(context, uid),
        repository.receipt_write(uid, command.id, answer := {"club": code}),
    ]
    if group:
        club, more = _with_the_group(context, club, uid, group, now)
        along += more
    context.store.commit([*club_writes(Versioned(empty), club), *along])
    if group:
        table_sync.sync_all(context, club)
    return answer


def admission(context: CommandContext, uid: str) -> Write:
    """Counts against the user's limit. Two at once conflict, so that it holds."""
    context.require_account(uid)
    player = load_player(context.store, uid)
    if len(indexes.clubs_of(context.store, uid, MAX_CLUBS)) >= MAX_CLUBS:
        raise Exhausted("too_many_clubs", f"Leave one of your {MAX_CLUBS} clubs first.")
    return player_write(uid, player, player.value.replace(admissions=player.value.admissions + 1))


def _with_the_group(
    context: CommandContext, club: Club, founder: str, group: LoadedTable, now: datetime
) -> tuple[Club, list[Write]]:
    """Takes the table's rules, and its result, which shows for each person once they join."""
    table = replace(group.table, successors={})
    for uid in table.players:
        if uid in table.members and uid != founder:
            club = membership.invite(club, uid, now)
    club = configured(club, founder, None, None, {table.game: table.options.to_json()})
    club = club.with_people(*(each.replace(joined_at=table.ended_at) for each in club.people))
    numbers = {each.uid: each.number for each in club.people}
    if table.result:
        people = tuple(it.replace(member=numbers.get(it.uid)) for it in table.result.participants)
        table = replace(table, result=table.result.replace(participants=people))
    club, game = results.entered(club.replace(first_table=table.code), table)
    tie = ClubSnapshot(code=club.code, rules=club.rules, is_agreed=False)
    after = stamped(with_club_facts(replace(table, club=tie), club), now)
    writes = repository.change_writes(context.store, group, after)[1]
    return club, [*writes, *game_writes(context.store, club, [(None, game)] if game else [])]
