"""The handlers of commands about a club."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from boteco.clubs import (
    admin,
    commands,
    imports,
    membership,
    repository,
    restore,
    results,
    screens,
    sheets,
)
from boteco.clubs.head_to_head import rivals_of
from boteco.clubs.model import ClaimPreview, Club, ClubPreview, Receipt, Tally
from boteco.clubs.tables import game_for_screen, sync_tables
from boteco.core.codes import new_code, no_such_club, no_such_table, parse_club_code, parse_code
from boteco.core.commands import Request, creation_receipt, digest
from boteco.core.errors import Forbidden, NotFound, Refusal
from boteco.core.models import Json
from boteco.storage.documents import find_creation
from boteco.storage.store import Write
from boteco.tables.commands import Peek
from boteco.tables.context import CommandContext
from boteco.tables.handlers import commit_synced
from boteco.tables.handlers import peek as peek_table

_RECEIPTS_KEPT = 64
_PAGES_RESTORED_AT_ONCE = 3

_Command = TypeVar("_Command", bound=commands.AtClub)
Changed = tuple[Club, list[Write]]
"""A club after a command, and the other writes to commit with it."""


@dataclass(frozen=True)
class ClubTransaction(Generic[_Command]):
    """The handler of a command that changes a club, and may read and write other documents."""

    change: Callable[[CommandContext, Club, _Command, Request], Changed]
    is_free: bool = False
    """Whether no quota refuses it, as it only undoes what was itself counted."""

    def __call__(self, context: CommandContext, uid: str, command: _Command) -> Json:
        loaded = repository.load_club(context.store, parse_club_code(command.club))
        club, request, key = loaded.value, context.request(uid), digest(f"{uid} {command.id}")
        if earlier := next((each for each in club.answers if each.digest == key), None):
            sync_tables(context, club)  # The first try may have stopped short of this.
            return _answer(club.replace(link=earlier.link), uid)
        if (answer := context.unchanged.get((uid, command.id, club.code))) is not None:
            return answer
        _require_link(club, command, request)
        if not any(membership.is_invited(club, each.uid or "") for each in club.people):
            club = club.replace(first_table=None)
        club, along = self.change(context, club, command, request)
        club = membership.note_seen(club, uid, request.now)
        has_already_left = uid not in (*loaded.value.members, *club.members)
        if has_already_left or (not along and _differs_only_in_seen_at(loaded.value, club, uid)):
            return context.unchanged.put((uid, command.id, club.code), _answer(club, uid))
        answers = (*club.answers, Receipt(digest=key, link=club.link))[-_RECEIPTS_KEPT:]
        club = club.replace(updated_at=request.now, answers=answers)
        along += context.charge(uid, changes=0 if self.is_free else 1)
        context.store.commit([*repository.club_writes(loaded, club), *along])
        sync_tables(context, club)
        for merged in (
            it.uid for it in loaded.value.people if it.uid and not club.find_person(it.uid)
        ):
            restore.pass_on_games(context, restore.job_key(club, merged), _PAGES_RESTORED_AT_ONCE)
        return _answer(club, uid)


def club_change(
    change: Callable[[Club, _Command, Request], Club], *, is_free: bool = False
) -> ClubTransaction[_Command]:
    """Returns the handler of a command that changes only the club, through a pure function."""
    return ClubTransaction(
        lambda _, club, command, request: (change(club, command, request), []), is_free
    )


def join(
    context: CommandContext, club: Club, command: commands.JoinClub, request: Request
) -> Changed:
    along = _admission_writes(context, club, request.uid)
    return membership.join(club, command, request), along


def admit_visitor(context: CommandContext, uid: str, command: commands.AdmitVisitor) -> Json:
    """Any member may admit someone who has asked, as any member could give them the link."""
    table = context.tables.load(parse_code(command.table)).table
    table.require_member(uid)
    if table.club is None or uid not in table.club.members:
        raise Forbidden("not_in_club", "That is for members of the table's club.")

    def admit(context: CommandContext, club: Club, _: commands.AtClub, request: Request) -> Changed:
        club.require_member(uid)
        if command.member in club.members:  # Another member was quicker.
            return club, []
        if command.member not in table.visitors_asking:
            raise Refusal("no_such_request", "That person has not asked to join the club.")
        who = table.spectator(command.member) or table.seats[table.seat_of(command.member)]
        joining = commands.JoinClub(
            club=club.code, name=who.name, color=who.color or None, avatar=who.avatar
        )
        return join(context, club, joining, request._replace(uid=command.member))

    answer = ClubTransaction(admit)(
        context, uid, commands.AtClub(id=command.id, club=table.club.code)
    )
    commit_synced(context, context.tables.load(table.code), context.tables.club_of(table))
    return answer


def claim_admin(
    context: CommandContext, club: Club, command: commands.ClaimAdmin, request: Request
) -> Changed:
    """The recovery key proves a claim at once. Without it, the regulars have to confirm."""
    club.require_member(request.uid)
    if command.key is None:
        return admin.claim(club, request.uid, request.now), []
    admin.require_another_member(club, request.uid)
    admin.require_key(club, command.key)
    return _recover_admin(context, club, request.uid, request)


def confirm_admin(
    context: CommandContext, club: Club, command: commands.ConfirmAdmin, request: Request
) -> Changed:
    club.require_member(request.uid)
    club = admin.confirm(club, request.uid, command.member, request.now)
    if admin.confirmations_missing(club, club.member(command.member), request.now):
        return club, []
    after, along = _recover_admin(context, club, command.member, request)
    # The regulars may be wrong, so the earlier admin can still take the role back.
    return admin.with_deposed(after, club.admin or "", request.now), along


def restore_member(
    context: CommandContext, club: Club, command: commands.RestoreMember, request: Request
) -> Changed:
    club.require_admin(request.uid)
    return restore.merge_records(context, club, command.member, command.to, request.now)


def claim_record(
    context: CommandContext, club: Club, command: commands.ClaimRecord, request: Request
) -> Changed:
    uid, now, _ = request
    holder = imports.record_to_claim(club, uid, command.key, now)
    if holder.uid == uid:  # Their sign-in came along with the club.
        return club.with_people(holder.replace(key_hash=None)), []
    along = _admission_writes(context, club, uid)
    club, writes = restore.give_record(context, club, holder, uid, now)
    return imports.with_roles_passed(club, holder.uid or "", uid), [*along, *writes]


def peek_claim(context: CommandContext, uid: str, command: commands.PeekClaim) -> Json:
    club = _load_by_link(context, uid, command)
    holder = imports.record_to_claim(club, uid, command.key, context.clock())
    return ClaimPreview(
        title=club.title,
        name=holder.name,
        color=holder.color,
        avatar=holder.avatar,
        is_admin=holder.uid == club.admin,
        games=club.tallies("ever").get(str(holder.number), Tally()).games,
    ).to_json()


def strike_game(
    context: CommandContext, club: Club, command: commands.StrikeGame, request: Request
) -> Changed:
    club.require_admin(request.uid)
    before = repository.find_game(context.store, club.code, parse_code(command.table))
    if before is None:
        raise no_such_table()
    if before.struck == command.struck:
        return club, []
    after, stored = (
        before.replace(struck=command.struck),
        repository.all_games(context.store, club.code),
    )
    games = (after if each.table == after.table else each for each in stored)
    club = results.rebuild_form(results.replace_game(club, before, after), [after], games)
    writes = repository.game_writes(context.store, club, [(before, after)])
    loaded = context.tables.find(after.table) if after.real_pack else None
    if loaded and loaded.table.real_pack:
        real_pack = replace(loaded.table.real_pack, is_struck=after.struck)
        table = replace(loaded.table, real_pack=real_pack).bump_version(request.now)
        writes += context.tables.prepare(loaded, table)[2]
    return club, writes


def record_game(context: CommandContext, uid: str, command: commands.RecordGame) -> Json:
    """Its receipt lasts as long as the game. It is by member number, which outlasts a uid."""
    club = repository.load_club(context.store, parse_club_code(command.club)).value
    request, person = context.request(uid), club.find_person(uid)
    for number in club.numbers_of(person) if person else ():
        if earlier := find_creation(context.store, f"{club.code}/{number}", command.id):
            return earlier
    _require_link(club, command, request)
    table = sheets.finished_table(club, command, request, new_code(context.rng))
    assert table.result is not None
    answer = {"table": table.code, "places": list(table.result.by_seat.places)}
    receipt = creation_receipt(f"{club.code}/{club.member(uid).number}", command.id)
    table = replace(table, creation_receipts=(receipt,))
    context.tables.create_finished(table, answer, *context.charge(uid, tables=1))
    return answer


def get_score_sheet(context: CommandContext, uid: str, command: commands.ReadScoreSheet) -> Json:
    table = context.tables.load(parse_code(command.table)).table
    loaded = repository.find_club(context.store, table.club.code) if table.club else None
    return sheets.sheet_for(uid, table, loaded.value if loaded else None).to_json()


def peek(context: CommandContext, uid: str, command: commands.PeekClub) -> Json:
    club = _load_by_link(context, uid, command)
    seen = ClubPreview(title=club.title, names=tuple(it.name for it in club.present)).to_json()
    if not command.with_table:
        return seen
    table = None
    if uid in club.members and (code := club.open_table(context.clock())):
        with suppress(NotFound):
            table = {"code": code} | peek_table(context, uid, Peek(table=code, with_host=True))
    return seen | {"is_member": uid in club.members, "table": table}


def watch(context: CommandContext, uid: str, command: commands.WatchClub) -> Json:
    club = _load_by_link(context, uid, command)
    membership.require_not_removed(club, uid)
    playing = game_for_screen(context, club, uid)
    return screens.on_screen(club, playing, context.clock()).to_json()


def list_games(context: CommandContext, uid: str, command: commands.ClubGames) -> Json:
    club = _load_by_link(context, uid, command)
    club.require_member(uid)
    page = repository.games_page(context.store, club.code, command.before)
    return {"games": page.summaries, "next": page.next}


def get_head_to_head(context: CommandContext, uid: str, command: commands.AskHeadToHead) -> Json:
    club = _load_by_link(context, uid, command)
    club.require_member(uid)
    if command.member not in club.members:
        raise admin.no_such_member()
    played = (game for game in club.boards.get("ever", {}) if command.game in (None, game))
    records = (repository.load_head_to_head(context.store, club.code, game) for game in played)
    return rivals_of(club, command.member, command.period, records).to_json()


def get_club_of_table(context: CommandContext, uid: str, command: commands.ClubOf) -> Json:
    snapshot = context.tables.load(parse_code(command.table)).table.club
    loaded = repository.find_club(context.store, snapshot.code) if snapshot else None
    if loaded is None:
        raise Forbidden("not_in_club", "That table is no club's.")
    if not membership.is_invited(loaded.value, uid):
        loaded.value.require_member(uid)
    return {"club": loaded.value.code, "link": loaded.value.link}


def _admission_writes(context: CommandContext, club: Club, uid: str) -> list[Write]:
    if uid in club.members:
        return []
    context.require_account(uid)
    return [repository.club_limit_write(context.store, uid)]


def _recover_admin(context: CommandContext, club: Club, claimant: str, request: Request) -> Changed:
    """Gives the claimant the role, and the admin's record too unless they are two people."""
    lost, club = club.admin or "", admin.set_admin(club, claimant)
    with suppress(restore.PlayedTogether):
        return restore.merge_records(context, club, lost, claimant, request.now)
    return club, []


def _differs_only_in_seen_at(before: Club, after: Club, uid: str) -> bool:
    if uid in before.members and uid in after.members:
        after = after.with_people(after.member(uid).replace(seen_at=before.member(uid).seen_at))
    return after == before


def _load_by_link(context: CommandContext, uid: str, command: commands.AtClub) -> Club:
    club = repository.load_club(context.store, parse_club_code(command.club)).value
    _require_link(club, command, context.request(uid))
    return club


def _require_link(club: Club, command: commands.AtClub, request: Request) -> None:
    """A link that has been replaced still works for members, and for nobody else."""
    if isinstance(command, commands.WithMemberKey):
        return
    is_known = request.uid in (*club.members, admin.deposed_admin(club, request.now))
    if parse_club_code(command.club) != club.link and not is_known:
        raise no_such_club()


def _answer(club: Club, uid: str) -> Json:
    return {"club": club.code, "link": club.link} if uid in club.members else {}
