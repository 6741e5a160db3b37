"""The base of everything that crosses an edge: commands, documents, views and records."""

import json
from typing import Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

Json = dict[str, Any]
MAX_DEPTH = 64


class Model(BaseModel):
    """Data that Boteco writes. Readers ignore fields that a later release has added."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def to_json(self) -> Json:
        return self.model_dump(mode="json")

    def replace(self, **changes: object) -> Self:
        """Returns a copy with these fields changed."""
        if unknown := changes.keys() - type(self).model_fields.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(unknown)}.")
        return self.model_copy(update=changes)


class Input(Model):
    """Data that someone else wrote: a misspelt field or a `"1"` for a `1` is an error."""

    model_config = ConfigDict(strict=True, extra="forbid")


def describe_error(error: ValidationError) -> str:
    """Returns one line that names the field at fault."""
    problem = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part) for part in problem["loc"])
    return (f"{field}: {problem['msg']}" if field else problem["msg"])[:200]


def encode_json(value: object) -> bytes:
    """Raises `ValueError` unless it is JSON, in valid Unicode, and at most `MAX_DEPTH` deep."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = (each for each in level if isinstance(each, dict | list | tuple))
        level = [e for nest in nests for e in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            break
    else:
        raise ValueError("nested too deeply")
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except TypeError as error:
        raise ValueError("not JSON") from error
    return text.encode()


def _drop_unknown(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(given)
    except ValidationError as error:
        if not isinstance(given, dict):
            raise
        unknown = {problem["loc"][0] for problem in error.errors()}
        return validate({name: value for name, value in given.items() if name not in unknown})


IGNORE_UNKNOWN = WrapValidator(_drop_unknown)
"""Marks an `Input` inside a view, where a later release may have added a field or a value."""
