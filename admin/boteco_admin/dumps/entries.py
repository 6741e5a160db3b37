"""A document as a backup holds it: plain JSON, and where Firestore has a type that JSON lacks."""

import base64
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, Self

from pydantic_core import to_json, to_jsonable_python

from boteco.core.errors import Refusal
from boteco.core.models import Json, Model

FieldPath = tuple[str | int, ...]

_TIME_FIELD = re.compile(r"at|until|\w+_(at|since|until)")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
# Firestore takes 10 MiB in a commit, but this much goes up a slow line before the commit times out.
_BATCH_BYTES, _BATCH_DOCUMENTS = 1024 * 1024, 400


class Entry(Model):
    path: str
    data: Json
    timestamps: tuple[FieldPath, ...] = ()
    """The fields that are times, which `data` has in ISO 8601."""
    binaries: tuple[FieldPath, ...] = ()
    """The fields that are bytes, which `data` has in Base64."""

    @classmethod
    def from_firestore(cls, path: str, data: Json) -> Self:
        timestamps, binaries = list[FieldPath](), list[FieldPath]()

        def as_json(value: object, field: FieldPath) -> object:
            if isinstance(value, datetime):
                timestamps.append(field)
                return to_jsonable_python(value)
            if isinstance(value, bytes):
                binaries.append(field)
                return base64.b64encode(value).decode()
            if isinstance(value, str | int | float | None):
                return value
            message = f"{path} holds a {type(value).__name__}, so it is not Boteco's. Move it out."
            raise Refusal("foreign_document", message)

        plain = _map_values(data, as_json)
        return cls(path=path, data=plain, timestamps=tuple(timestamps), binaries=tuple(binaries))

    @classmethod
    def from_sqlite(cls, path: str, data: Json) -> Self:
        """SQLite has no type for a time, and Firestore's lists are ordered by real timestamps.

        A time is known by its field's name, so nothing that a player typed is taken for one.
        A `summary` is sent to clients as it is stored, so both stores keep its times as text.
        """
        fields = {name: value for name, value in data.items() if name != "summary"}
        return cls(path=path, data=data, timestamps=tuple(_time_fields(fields)))

    @property
    def root(self) -> str:
        """The path of the top-level document that this one is, or is under."""
        return "/".join(self.path.split("/")[:2])

    def typed_data(self) -> Json:
        def as_typed(value: Any, field: FieldPath) -> object:
            if field in timestamps:
                return datetime.fromisoformat(value)
            return base64.b64decode(value) if field in self.binaries else value

        timestamps = set(self.timestamps)
        return dict(_map_values(self.data, as_typed))


def batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Groups entries for one commit each."""
    batch, size = list[Entry](), 0
    for entry in entries:
        batch.append(entry)
        size += len(to_json(entry.data))
        if size >= _BATCH_BYTES or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _map_values(value: Any, change: Callable[[Any, FieldPath], object], at: FieldPath = ()) -> Any:
    if isinstance(value, dict):
        return {key: _map_values(each, change, (*at, key)) for key, each in value.items()}
    if isinstance(value, list):
        return [_map_values(each, change, (*at, n)) for n, each in enumerate(value)]
    return change(value, at)


def _time_fields(nest: Json | list[Any], at: FieldPath = ()) -> Iterator[FieldPath]:
    for key, value in nest.items() if isinstance(nest, dict) else enumerate(nest):
        if isinstance(value, dict | list):
            yield from _time_fields(value, (*at, key))
        elif isinstance(value, str) and _TIME.fullmatch(value) and _TIME_FIELD.fullmatch(str(key)):
            yield *at, key
