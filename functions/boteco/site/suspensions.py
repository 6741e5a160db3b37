"""The users whom the maintainer has suspended."""

from datetime import datetime

from boteco.core.errors import Forbidden
from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.storage.documents import load_document
from boteco.storage.store import Store, Write

SUSPENSIONS = "suspensions"
# A suspended user may finish a game, so that it is not spoilt for the others, and may read and
# leave. None of these shows anyone their words. So a move needs no read to look for a suspension.
ALLOWED_OPS = frozenset(
    {
        *("move", "wave", "tick", "play_out", "resume", "unpause"),
        *("clock", "site", "peek", "hint", "events", "record", "history", "my_data", "push_key"),
        *("peek_club", "watch_club", "peek_claim", "club_of"),
        *("club_games", "head_to_head", "score_sheet"),
        *("leave", "forget", "leave_club", "set_muted", "unsubscribe", "delete_account"),
    }
)


class Suspension(Model):
    format: int = FORMAT
    updated_at: datetime


def suspension_path(uid: str) -> str:
    return f"{SUSPENSIONS}/{uid}"


def suspended_at(store: Store, uid: str) -> datetime | None:
    stored = load_document(store, suspension_path(uid))
    return Suspension.model_validate(stored.data).updated_at if stored else None


def suspend(store: Store, uid: str, now: datetime) -> None:
    if suspended_at(store, uid) is None:
        store.commit([Write(suspension_path(uid), Suspension(updated_at=now).model_dump())])


def unsuspend(store: Store, uid: str) -> None:
    store.commit([Write(suspension_path(uid), None)])


def require_allowed(store: Store, uid: str, op: str) -> None:
    if op not in ALLOWED_OPS and suspended_at(store, uid):
        raise Forbidden("suspended", "Whoever runs this site has suspended your account.")
