"""Work that is too long for one command. A command starts it, and the chores finish it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.storage.store import Store, Write

Kind = Literal["deletions", "restores"]
_PAGE = 500


class Job(Model):
    format: int = FORMAT
    uid: str
    """The account that is being deleted, or the one whose club games are being passed on."""
    updated_at: datetime
    club: str | None = None
    new_uid: str | None = None
    before: str | None = None
    """The position that a restore has reached."""
    is_done: bool = False


def load_job(store: Store, kind: Kind, key: str) -> Job | None:
    stored = store.load(f"{kind}/{key}")
    return Job.model_validate(stored.data) if stored else None


def job_write(kind: Kind, key: str, job: Job | None) -> Write:
    return Write(f"{kind}/{key}", job.model_dump() if job else None)


def job_keys(store: Store, kind: Kind) -> Iterator[str]:
    after = ""
    while page := store.scan(kind, None, after, _PAGE):
        yield from (each.code for each in page)
        after = page[-1].code
