"""Deleting an account. Once it has begun it is finished, by its sender or by a scheduled job."""

from boteco.clubs import membership
from boteco.clubs.repository import (
    club_limit_path,
    club_writes,
    clubs_naming,
    delete_club,
    load_club,
)
from boteco.core.retention import DELETION_REMEMBERED_FOR
from boteco.migrations import upgrade_batch
from boteco.moderation.handlers import erase_from_reports
from boteco.site.quotas import quota_path
from boteco.site.suspensions import suspension_path
from boteco.storage.documents import Job, job_write, load_job
from boteco.storage.store import Write
from boteco.tables.commands import Leave
from boteco.tables.context import CommandContext
from boteco.tables.erasure import attribute_inherited_text, erase_user, is_deserted
from boteco.tables.handlers import commit_synced, leave_one
from boteco.tables.repository import log_write, tables_naming
from boteco.users.repository import user_path

UPGRADES_PER_BATCH = 60
_CLUBS_PER_BATCH = 20


def delete_batch(context: CommandContext, uid: str) -> bool:
    """Does a bounded part of the deletion, and returns whether it is complete."""
    job = load_job(context.store, "deletions", uid)
    if job is None:
        job = Job(uid=uid, updated_at=context.clock())
        context.store.commit([job_write("deletions", uid, job)])
    if not _erase_batch(context, uid):
        return False
    if not job.is_done:
        done = job.replace(is_done=True, updated_at=context.clock())
        context.store.commit([job_write("deletions", uid, done)])
    return True


def finish_deletion(context: CommandContext, uid: str, batches: int) -> None:
    """Goes on where the sender stopped. A day later it checks once more, and drops the uid."""
    job = load_job(context.store, "deletions", uid)
    if job is None or (job.is_done and context.clock() < job.updated_at + DELETION_REMEMBERED_FOR):
        return
    if any(delete_batch(context, uid) for _ in range(batches)) and job.is_done:
        context.store.commit([job_write("deletions", uid, None)])


def _erase_batch(context: CommandContext, uid: str) -> bool:
    # Documents of earlier formats are not indexed under everyone whom they name.
    if upgrade_batch(context, UPGRADES_PER_BATCH):
        return False
    # Clubs go first, or a table could copy the person again from its club.
    clubs = clubs_naming(context.store, uid, _CLUBS_PER_BATCH)
    for code in clubs:
        _erase_from_club(context, uid, code)
    if len(clubs) == _CLUBS_PER_BATCH:
        return False
    for each in tables_naming(context.store, uid).summaries:
        _erase_from_table(context, uid, each["table"])
    if tables_naming(context.store, uid).summaries:
        return False
    if not erase_from_reports(context.store, uid):
        return False
    paths = (user_path(uid), quota_path(uid), club_limit_path(uid), suspension_path(uid))
    if writes := [Write(path, None) for path in paths if context.store.load(path)]:
        context.store.commit(writes)
    context.delete_user(uid)
    return True


def _erase_from_club(context: CommandContext, uid: str, code: str) -> None:
    loaded = load_club(context.store, code)
    club = membership.erase(loaded.value, uid)
    if club.members:
        context.store.commit(club_writes(loaded, club))
    else:
        delete_club(context.store, loaded)


def _erase_from_table(context: CommandContext, uid: str, code: str) -> None:
    tables = context.tables
    loaded = tables.load(code)
    if rematch := tables.find(loaded.table.rematch):
        tables.commit(rematch, attribute_inherited_text(rematch.table, loaded.table, uid))
    loaded = commit_synced(context, loaded, tables.club_of(loaded.table))
    if uid in loaded.table.members:
        leave = Leave(op="forget", id=f"deleted at {loaded.table.version}", table=code)
        leave_one.commit(context, loaded, uid, leave)
        loaded = tables.load(code)
    pages, now = tables.load_log(loaded.table), context.clock()
    after, clean = erase_user(loaded.table, uid, pages, now)
    if is_deserted(after):
        tables.delete(loaded)
    else:
        writes = (log_write(code, n, page) for n, page in enumerate(clean) if page != pages[n])
        tables.commit(loaded, after.bump_version(now), *writes)
