"""Deleting an account. Once it has begun it is finished, by its sender or by the chores."""

from datetime import timedelta

from boteco.clubs import membership, table_sync
from boteco.clubs.repository import club_writes, delete_club, load_club, load_player, player_write
from boteco.migrations import upgrade_some
from boteco.storage import indexes
from boteco.storage.jobs import Job, job_write, load_job
from boteco.tables import repository
from boteco.tables.commands import Leave
from boteco.tables.context import CommandContext
from boteco.tables.erasure import erased, is_deserted, with_inherited_text
from boteco.tables.transitions import stamped

# Long past the hour for which its token may still be valid.
REMEMBERED_FOR = timedelta(days=1)
UPGRADES_A_CALL = 60
_CLUBS_A_CALL = 20


def delete_account(context: CommandContext, uid: str) -> bool:
    """Does a bounded share of the work, and returns whether none is left."""
    job = load_job(context.store, "deletions", uid)
    if job is None:
        job = Job(uid=uid, updated_at=context.clock())
        context.store.commit([job_write("deletions", uid, job)])
    if not _erase_some(context, uid):
        return False
    if not job.is_done:
        done = job.replace(is_done=True, updated_at=context.clock())
        context.store.commit([job_write("deletions", uid, done)])
    return True


def finish(context: CommandContext, uid: str, shares: int) -> None:
    """Goes on where the sender stopped. After a day it looks once more, and forgets the uid."""
    job = load_job(context.store, "deletions", uid)
    if job is None or (job.is_done and context.clock() < job.updated_at + REMEMBERED_FOR):
        return
    if any(delete_account(context, uid) for _ in range(shares)) and job.is_done:
        context.store.commit([job_write("deletions", uid, None)])


def _erase_some(context: CommandContext, uid: str) -> bool:
    # Earlier formats are not filed under everyone whom they name.
    if upgrade_some(context.store, UPGRADES_A_CALL):
        return False
    # Clubs go first, or a table could take the person up again from its club.
    clubs = indexes.clubs_of(context.store, uid, _CLUBS_A_CALL, past_too=True)
    for code in clubs:
        _erase_from_club(context, uid, code)
    if len(clubs) == _CLUBS_A_CALL:
        return False
    for each in indexes.tables_naming(context.store, uid)[0]:
        _erase_from_table(context, uid, each["table"])
    if indexes.tables_naming(context.store, uid)[0]:
        return False
    player = load_player(context.store, uid)
    context.store.commit([player_write(uid, player, None), repository.hosting_deletion(uid)])
    context.delete_user(uid)
    return True


def _erase_from_club(context: CommandContext, uid: str, code: str) -> None:
    held = load_club(context.store, code)
    club = membership.erase(held.value, uid)
    if club.members:
        context.store.commit(club_writes(held, club))
    else:
        delete_club(context.store, held)


def _erase_from_table(context: CommandContext, uid: str, code: str) -> None:
    loaded = context.load(code)
    if sequel := context.find(loaded.table.rematch):
        context.commit(sequel, with_inherited_text(sequel.table, loaded.table, uid))
    if loaded.table.club:
        held = table_sync.club_of(context, loaded.table)
        table_sync.sync(context, loaded, held.value if held else None)
        loaded = context.load(code)
    if uid in loaded.table.members:
        leave = Leave(op="forget", id=f"deleted at {loaded.table.version}", table=code)
        table_sync.apply(context, loaded, uid, leave)
        loaded = context.load(code)
    pages, now = repository.load_pages(context.store, loaded.table), context.clock()
    after, clean = erased(loaded.table, uid, pages, now)
    if is_deserted(after):
        repository.delete_table(context.store, loaded)
        return
    writes = (
        repository.page_write(code, n, page) for n, page in enumerate(clean) if page != pages[n]
    )
    context.commit(loaded, stamped(after, now), *writes)
