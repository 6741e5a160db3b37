"""A local copy of the documents that a Firestore listen stream reports."""

from collections.abc import Iterable
from datetime import UTC
from typing import Any

from google.cloud.firestore_v1.types import ListenResponse, TargetChange

from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.backends.protocol import not_a_member

_CHANGE = TargetChange.TargetChangeType
_PERMISSION_DENIED = 7


class Mirror:
    def __init__(self, target_ids: Iterable[int]) -> None:
        self._targets: dict[int, dict[str, Json]] = {number: {} for number in target_ids}
        self._current: set[int] = set()
        self._reported: dict[str, Json] | None = None

    def take(self, response: ListenResponse | None) -> dict[str, Json | None] | None:
        """Returns the changes by path once the stream is consistent. A deleted document is None."""
        if response is None:  # gRPC gives None for a message that it could not decode.
            raise Unavailable("unavailable", "Firestore's message was garbled.")
        if not self._apply(response):
            return None
        now = {path: data for held in self._targets.values() for path, data in held.items()}
        before, self._reported = self._reported, now
        paths = now | (before or {})
        changes = {p: now.get(p) for p in paths if before is None or now.get(p) != before.get(p)}
        return changes if changes or before is None else None

    def _apply(self, response: ListenResponse) -> bool:
        """Returns whether the documents are now a consistent snapshot."""
        message = ListenResponse.pb(response)
        match message.WhichOneof("response_type"):
            case "target_change":
                return self._change_targets(response.target_change)
            case "document_change":
                change = message.document_change
                for number in change.target_ids:
                    data = _decode_fields(change.document.fields)
                    self._targets[number][_path(change.document.name)] = data
                self._drop(change.document.name, change.removed_target_ids)
            case "document_delete" | "document_remove" as kind:
                gone = getattr(message, kind)
                self._drop(gone.document, gone.removed_target_ids or self._targets)
            case "filter" if message.filter.count != len(self._targets[message.filter.target_id]):
                # A removal was missed, and only a new stream can say which.
                raise Unavailable("unavailable", "The listener has fallen behind.")
        return False

    def _change_targets(self, change: TargetChange) -> bool:
        numbers = list(change.target_ids or self._targets)
        match change.target_change_type:
            case _CHANGE.CURRENT:
                self._current.update(numbers)
            case _CHANGE.RESET:
                self._current.difference_update(numbers)
                self._targets |= {number: {} for number in numbers}
            case _CHANGE.REMOVE if change.cause.code == _PERMISSION_DENIED:
                raise not_a_member()  # A denial arrives as a message, not as an error.
            case _CHANGE.REMOVE:
                raise Unavailable("server_busy", "Firestore ended the listener.")
            case _CHANGE.NO_CHANGE:
                return not change.target_ids and len(self._current) == len(self._targets)
        return False

    def _drop(self, name: str, target_ids: Iterable[int]) -> None:
        for number in target_ids:
            self._targets[number].pop(_path(name), None)


def _path(name: str) -> str:
    return name.partition("/documents/")[2]


def _decode_fields(fields: Any) -> Json:
    """Firestore's client has no public way to read the values of a raw listen stream."""
    return {name: _decode(value) for name, value in fields.items()}


def _decode(value: Any) -> object:
    match kind := value.WhichOneof("value_type"):
        case "map_value":
            return _decode_fields(value.map_value.fields)
        case "array_value":
            return [_decode(each) for each in value.array_value.values]
        case "timestamp_value":
            return value.timestamp_value.ToDatetime(UTC)
        case "null_value":
            return None
    return getattr(value, kind)
