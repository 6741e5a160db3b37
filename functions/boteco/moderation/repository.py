"""Loading and storing reports, and the lists that they are in."""

from collections.abc import Iterator
from datetime import datetime

from boteco.moderation.model import Report
from boteco.storage.documents import Versioned, load_document, position_at, query_all
from boteco.storage.store import Expect, IndexEntry, Store, Stored, Write

_COLLECTION = "reports"


def find_report(store: Store, report_id: str) -> Versioned[Report] | None:
    stored = load_document(store, f"{_COLLECTION}/{report_id}")
    return Versioned(Report.model_validate(stored.data), stored) if stored else None


def report_write(report_id: str, report: Report | None, over: Stored | Expect) -> Write:
    data = report.model_dump() | _index_fields(report) if report else None
    return Write(f"{_COLLECTION}/{report_id}", data, over)


def all_reports(store: Store, before: datetime | None = None) -> Iterator[Versioned[Report]]:
    return _filed_under(store, "all", position_at(before, "") if before else None)


def open_reports(store: Store, code: str | None = None) -> Iterator[Versioned[Report]]:
    return _filed_under(store, f"open:{code}" if code else "open")


def reports_naming(store: Store, uid: str) -> Iterator[Versioned[Report]]:
    return _filed_under(store, f"named:{uid}")


def count_hiding_reports(store: Store, code: str, limit: int) -> int:
    return len(store.query_index(_COLLECTION, f"hides:{code}", None, limit))


def _filed_under(store: Store, key: str, before: str | None = None) -> Iterator[Versioned[Report]]:
    """Yields the latest first."""
    entries = query_all(store, _COLLECTION, key, before)
    return filter(None, (find_report(store, each.summary["id"]) for each in entries))


def _index_fields(report: Report) -> dict[str, object]:
    keys = ["all", *(f"named:{uid}" for uid in report.uids)]
    if not report.is_reviewed:
        keys += ["open", f"open:{report.table}"]
        keys += [f"hides:{report.table}"] if report.hides_listing else []
    return IndexEntry(position_at(report.updated_at, report.id), {"id": report.id}).fields(keys)
