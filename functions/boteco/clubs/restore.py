"""Giving a member's record, and their games, to the same person in a new browser."""

from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from boteco.clubs import admin, membership, results, table_sync
from boteco.clubs.entry import Member
from boteco.clubs.model import Club, ClubGame
from boteco.clubs.repository import find_club, game_writes
from boteco.core.errors import Refusal
from boteco.storage import indexes
from boteco.storage.jobs import Job, job_write, load_job
from boteco.storage.store import Write
from boteco.tables.context import CommandContext
from boteco.tables.repository import LoadedTable


class PlayedTogether(Refusal):
    """The two records are of two people."""


def restored(
    context: CommandContext, club: Club, old_uid: str, new_uid: str, now: datetime
) -> tuple[Club, list[Write]]:
    old = club.known_as(old_uid)
    is_another = old_uid not in (new_uid, club.admin) and new_uid in club.members
    if old is None or old.is_invited or not is_another:
        raise admin.no_such_member()
    admin.require_unprotected(club, old_uid, now)
    new = club.member(new_uid)
    shared = _games_in_one_seat(context, club, old, new)
    club = membership.merged(club, old, new)
    corrected = {it.table: it.replace(lines=results.with_points(club, it.lines)) for it in shared}
    for game in shared:
        club = results.with_correction(club, game, corrected[game.table])
    games = (corrected.get(it.table, it) for it in indexes.every_game_of(context.store, club.code))
    club = results.with_latest(club, shared, games)
    job = job_write(
        "restores",
        job_key(club, old_uid),
        Job(uid=old_uid, club=club.code, new_uid=new_uid, updated_at=now),
    )
    return club, [
        job,
        *game_writes(context.store, club, [(it, corrected[it.table]) for it in shared]),
    ]


def job_key(club: Club, old_uid: str) -> str:
    return f"{club.code}-{old_uid}"


def pass_on_games(context: CommandContext, key: str, pages: int) -> None:
    """Opens the old uid's club games to the new one, so many pages of them at most."""
    job = load_job(context.store, "restores", key)
    held = find_club(context.store, job.club) if job and job.club else None
    for _ in range(pages):
        if job is None:
            return
        games, before = indexes.tables_naming(context.store, job.uid, job.before)
        for loaded in filter(None, (context.find(each["table"]) for each in games)):
            if held and loaded.table.club and loaded.table.club.code == job.club:
                _pass_on(context, loaded, held.value, job)
        job = job.replace(before=before) if before else None
        context.store.commit([job_write("restores", key, job)])


def _pass_on(context: CommandContext, loaded: LoadedTable, club: Club, job: Job) -> None:
    """What the old uid typed there is to go with the new one's account too."""
    table = loaded.table
    if job.new_uid and club.known_as(job.new_uid):
        former = {
            job.uid,
            *table.former_uids.get(job.uid, ()),
            *table.former_uids.get(job.new_uid, ()),
        }
        table = replace(table, former_uids=table.former_uids | {job.new_uid: tuple(sorted(former))})
    table_sync.sync(context, loaded, club, table)


def _games_in_one_seat(
    context: CommandContext, club: Club, old: Member, new: Member
) -> list[ClubGame]:
    """Returns the games in which one took over the other's seat, as after a lost browser.

    Two who have had different seats in one game are two people, and are refused.
    """

    def is_shared(seats: list[tuple[int | None, int | None]]) -> bool:
        """`seats` are pairs of a member's number and their seat."""
        own = [(club.owner_of(number), seat) for number, seat in seats]
        both = [each for each in own if each[0] in (old.number, new.number)]
        if len({number for number, _ in both}) < 2:
            return False
        if both[0][1] is None or len({seat for _, seat in both}) > 1:
            raise PlayedTogether("played_together", "Those two have played in the same game.")
        return True

    for loaded in filter(None, map(context.find, indexes.open_tables_of(context.store, club.code))):
        holders = loaded.table.match.holders if loaded.table.match else ()
        here = (it for it in holders if it.has_moved or it.seat not in loaded.table.away_seats)
        is_shared([(each.member, each.seat) for each in here])
    games = indexes.every_game_of(context.store, club.code)
    if old.joined_at and new.joined_at:
        since = max(old.joined_at, new.joined_at)
        games = takewhile(lambda game: game.finished_at >= since, games)
    return [game for game in games if is_shared([(it.number, it.seat) for it in game.lines])]
