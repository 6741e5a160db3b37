"""Giving a member's record, and their games, to the same person in a new browser."""

from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from boteco.clubs import admin, membership, results
from boteco.clubs.model import Club, ClubGame, Member
from boteco.clubs.repository import all_games, game_writes
from boteco.clubs.sheets import ENTERED_WITHIN
from boteco.clubs.tables import LoadedClub
from boteco.core.errors import Refusal
from boteco.storage.documents import Job, job_write, load_job
from boteco.storage.store import Write
from boteco.tables.context import CommandContext
from boteco.tables.handlers import commit_synced
from boteco.tables.repository import LoadedTable, open_tables_of, tables_naming


class PlayedTogether(Refusal):
    """The two records cannot be merged, as they are of two people."""


def merge_records(
    context: CommandContext, club: Club, old_uid: str, new_uid: str, now: datetime
) -> tuple[Club, list[Write]]:
    old = club.find_person(old_uid)
    is_another = old_uid not in (new_uid, club.admin) and new_uid in club.members
    if old is None or old.is_invited or not is_another:
        raise admin.no_such_member()
    admin.require_unprotected(club, old_uid, now)
    return give_record(context, club, old, new_uid, now)


def give_record(
    context: CommandContext, club: Club, old: Member, new_uid: str, now: datetime
) -> tuple[Club, list[Write]]:
    """The caller has checked that they are one person. Any record of the new uid is added in."""
    assert old.uid is not None
    job = Job(uid=old.uid, club=club.code, new_uid=new_uid, updated_at=now)
    passing_on = job_write("restores", job_key(club, old.uid), job)
    if (new := club.find_person(new_uid)) is None:
        return membership.with_new_uid(club, old, new_uid), [passing_on]
    shared = _games_in_one_seat(context, club, old, new)
    club = membership.merge(club, old, new)
    corrected = {it.table: it.replace(lines=results.award_points(club, it.lines)) for it in shared}
    for game in shared:
        club = results.replace_game(club, game, corrected[game.table])
    games = (corrected.get(it.table, it) for it in all_games(context.store, club.code))
    club = results.rebuild_form(club, shared, games)
    changes = [(it, corrected[it.table]) for it in shared]
    return club, [passing_on, *game_writes(context.store, club, changes)]


def job_key(club: Club, old_uid: str) -> str:
    return f"{club.code}-{old_uid}"


def pass_on_games(context: CommandContext, key: str, pages: int) -> None:
    """Lets the new uid read the old one's club games. It goes through at most `pages` pages."""
    job = load_job(context.store, "restores", key)
    club = LoadedClub.find(context.store, job.club) if job and job.club else None
    for _ in range(pages):
        if job is None:
            return
        games, before = tables_naming(context.store, job.uid, job.before)
        for loaded in filter(None, (context.tables.find(each["table"]) for each in games)):
            if club and loaded.table.club and loaded.table.club.code == job.club:
                _pass_on(context, loaded, club, job)
        job = job.replace(before=before) if before else None
        context.store.commit([job_write("restores", key, job)])


def _pass_on(context: CommandContext, loaded: LoadedTable, club: LoadedClub, job: Job) -> None:
    """Deleting the new uid's account must also erase what the old uid typed at the table."""
    table = loaded.table
    if job.new_uid and club.member_number(job.new_uid):
        former = table.uids_of(job.uid).union(table.former_uids.get(job.new_uid, ()))
        table = replace(table, former_uids=table.former_uids | {job.new_uid: tuple(sorted(former))})
    commit_synced(context, loaded, club, table)


def _games_in_one_seat(
    context: CommandContext, club: Club, old: Member, new: Member
) -> list[ClubGame]:
    """Returns the games in which one took over the other's seat, as after a lost browser.

    Two who have had different seats in one game are two people, and are refused. A sheet that the
    admin has struck out proves no such thing, as any member could have made it up.
    """

    def is_shared(seats: list[tuple[int | None, int | None]], *, is_proof: bool = True) -> bool:
        """`seats` are pairs of a member's number and their seat."""
        own = [(club.current_number(number), seat) for number, seat in seats]
        both = [each for each in own if each[0] in (old.number, new.number)]
        if len({number for number, _ in both}) < 2:
            return False
        if is_proof and (both[0][1] is None or len({seat for _, seat in both}) > 1):
            raise PlayedTogether("played_together", "Those two have played in the same game.")
        return True

    for loaded in filter(None, map(context.tables.find, open_tables_of(context.store, club.code))):
        holders = loaded.table.match.holders if loaded.table.match else ()
        here = (it for it in holders if it.has_moved or it.seat not in loaded.table.away_seats)
        is_shared([(each.member, each.seat) for each in here])
    games = all_games(context.store, club.code)
    if old.joined_at and new.joined_at:
        since = max(old.joined_at, new.joined_at) - ENTERED_WITHIN
        games = takewhile(lambda game: game.finished_at >= since, games)
    return [
        game
        for game in games
        if is_shared(
            [(it.number, it.seat) for it in game.lines],
            is_proof=not (game.real_pack and game.struck),
        )
    ]
