"""Commands about a club."""

from contextlib import suppress
from datetime import datetime

from boteco.clubs import admin, commands, creation, membership, restore, results, table_sync
from boteco.clubs.head_to_head import rivals_of
from boteco.clubs.model import Answer, Club, ClubPreview
from boteco.clubs.repository import (
    club_writes,
    find_game,
    game_writes,
    load_club,
    load_head_to_head,
)
from boteco.clubs.settings import configured
from boteco.clubs.tables import synced
from boteco.core.codes import (
    CLUB_LENGTH,
    new_code,
    no_such_club,
    no_such_table,
    parse_club_code,
    parse_code,
)
from boteco.core.errors import Forbidden
from boteco.core.idempotency import digest
from boteco.core.models import Json
from boteco.storage import indexes
from boteco.storage.store import Write
from boteco.tables import permissions, repository
from boteco.tables.context import CommandContext

_ANSWERS_KEPT = 64
_PAGES_RESTORED_AT_ONCE = 3


def answer(context: CommandContext, uid: str, command: commands.ClubCommand) -> Json:
    if isinstance(command, commands.CreateClub):
        return _create(context, uid, command)
    if isinstance(command, commands.ClubOf):
        return _club_of(context, uid, command)
    held = load_club(context.store, code := parse_club_code(command.club))
    club, receipt = held.value, digest(f"{uid} {command.id}")
    if earlier := next((each for each in club.answers if each.digest == receipt), None):
        table_sync.sync_all(context, club)  # The first try may have stopped short of this.
        return _told(club.replace(link=earlier.link), uid)
    now = context.clock()
    if code != club.link and uid not in (*club.members, admin.deposed_admin(club, now)):
        raise no_such_club()
    if isinstance(command, commands.PeekClub | commands.ClubGames | commands.AskHeadToHead):
        return _read(context, club, uid, command)
    if isinstance(command, commands.LeaveClub) and uid not in club.members:
        return {}
    if not any(membership.is_invited(club, each.uid or "") for each in club.people):
        club = club.replace(first_table=None)
    club, along = _changed(context, club, uid, command, now)
    answers = (*club.answers, Answer(digest=receipt, link=club.link))[-_ANSWERS_KEPT:]
    club = membership.seen(club, [uid], now).replace(updated_at=now, answers=answers)
    context.store.commit([*club_writes(held, club), *along])
    table_sync.sync_all(context, club)
    for old in (each.uid for each in held.value.people if each.uid and not club.known_as(each.uid)):
        restore.pass_on_games(context, restore.job_key(club, old), _PAGES_RESTORED_AT_ONCE)
    return _told(club, uid)


def _create(context: CommandContext, uid: str, command: commands.CreateClub) -> Json:
    if earlier := repository.load_creation(context.store, uid, command.id):
        return earlier
    if command.table is None:
        return creation.create(context, uid, command, None)
    group = context.load(parse_code(command.table))
    group.table.require_welcome(uid)
    held = table_sync.club_of(context, group.table)
    table = synced(group.table, held.value if held else None, context.clock())
    permissions.require_allowed(table, uid, "create_club")
    if held is None:
        return creation.create(context, uid, command, group)
    return {"club": held.value.code}  # Someone else was quicker.


def _read(
    context: CommandContext,
    club: Club,
    uid: str,
    command: commands.PeekClub | commands.ClubGames | commands.AskHeadToHead,
) -> Json:
    if isinstance(command, commands.PeekClub):
        return ClubPreview(title=club.title, names=tuple(it.name for it in club.present)).to_json()
    club.member(uid)
    if isinstance(command, commands.ClubGames):
        games, position = indexes.games_of(context.store, club.code, command.before)
        return {"games": games, "next": position}
    if command.member not in club.members:
        raise admin.no_such_member()
    played = (game for game in club.boards.get("ever", {}) if command.game in (None, game))
    records = (load_head_to_head(context.store, club.code, game) for game in played)
    return rivals_of(club, command.member, command.period, records).to_json()


def _changed(
    context: CommandContext, club: Club, uid: str, command: commands.ClubChange, now: datetime
) -> tuple[Club, list[Write]]:
    match command:
        case commands.JoinClub():
            along = [] if uid in club.members else [creation.admission(context, uid)]
            return membership.join(club, uid, command, now), along
        case commands.LeaveClub():
            return membership.leave(club, uid), []
        case commands.MakeAdmin():
            return admin.make_admin(club, uid, command.member, now), []
        case commands.ClaimAdmin() | commands.ConfirmAdmin():
            return _recovery(context, club, uid, command, now)
    club.require_admin(uid)
    match command:
        case commands.ConfigureClub():
            return configured(club, uid, command.title, command.time_zone, command.rules), []
        case commands.RemoveMember():
            return membership.remove(club, command.member, now), []
        case commands.RestoreMember():
            return restore.restored(context, club, command.member, command.to, now)
        case commands.ReplaceLink():
            return membership.with_link(club, new_code(context.rng, CLUB_LENGTH)), []
        case commands.CloseSeason():
            return results.next_season(club, now), []
        case commands.SetRecoveryKey():
            return admin.with_key(club, command.key), []
        case commands.DismissClaims():
            return admin.without_claims(club), []
    return _strike(context, club, command)


def _recovery(
    context: CommandContext,
    club: Club,
    uid: str,
    command: commands.ClaimAdmin | commands.ConfirmAdmin,
    now: datetime,
) -> tuple[Club, list[Write]]:
    """A claim brings the admin's record too. The regulars may be wrong, so theirs can be undone."""
    club.member(uid)
    if isinstance(command, commands.ConfirmAdmin):
        club, claimant = admin.confirm(club, uid, command.member, now), command.member
        if admin.confirmations_missing(club, club.member(claimant), now):
            return club, []
    elif command.key is None:
        return admin.claim(club, uid, now), []
    else:
        admin.require_another_member(club, claimant := uid)
        admin.require_key(club, command.key)
    lost, club = club.admin or "", admin.handed_to(club, claimant)
    along: list[Write] = []
    with suppress(restore.PlayedTogether):
        club, along = restore.restored(context, club, lost, claimant, now)
    is_proved = isinstance(command, commands.ClaimAdmin)
    return club if is_proved else admin.with_deposed(club, lost, now), along


def _strike(
    context: CommandContext, club: Club, command: commands.StrikeGame
) -> tuple[Club, list[Write]]:
    if (before := find_game(context.store, club.code, parse_code(command.table))) is None:
        raise no_such_table()
    after = before.replace(struck=command.struck)
    stored = indexes.every_game_of(context.store, club.code)
    games = (after if each.table == after.table else each for each in stored)
    club = results.with_latest(results.with_correction(club, before, after), [after], games)
    return club, game_writes(context.store, club, [(before, after)])


def _club_of(context: CommandContext, uid: str, command: commands.ClubOf) -> Json:
    held = table_sync.club_of(context, context.load(parse_code(command.table)).table)
    if held is None:
        raise Forbidden("not_in_club", "That table is no club's.")
    if not membership.is_invited(held.value, uid):
        held.value.member(uid)
    return {"club": held.value.code, "link": held.value.link}


def _told(club: Club, uid: str) -> Json:
    return {"club": club.code, "link": club.link} if uid in club.members else {}
