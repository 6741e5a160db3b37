"""Documents to and from Firestore's protobuf `Value`s, for the function and for listeners."""

from datetime import UTC, datetime
from typing import Any

from boteco.core.models import Json


def encode_fields(data: Json, fields: Any) -> None:
    for name, item in data.items():
        _encode(item, fields[name])


def decode_fields(fields: Any) -> Json:
    return {name: _decode(value) for name, value in fields.items()}


def _encode(item: object, value: Any) -> None:
    match item:
        case str():
            value.string_value = item
        case bool():
            value.boolean_value = item
        case int():
            value.integer_value = item
        case None:
            value.null_value = 0
        case dict():
            value.map_value.SetInParent()
            encode_fields(item, value.map_value.fields)
        case list() | tuple():
            value.array_value.SetInParent()
            for each in item:
                _encode(each, value.array_value.values.add())
        case datetime():
            value.timestamp_value.FromDatetime(item)
        case _:
            value.double_value = item


def _decode(value: Any) -> object:
    match kind := value.WhichOneof("value_type"):
        case "map_value":
            return decode_fields(value.map_value.fields)
        case "array_value":
            return [_decode(each) for each in value.array_value.values]
        case "timestamp_value":
            return value.timestamp_value.ToDatetime(UTC)
        case "null_value":
            return None
    return getattr(value, kind)
