"""The base of everything that crosses an edge: commands, documents, views and records."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

Json = dict[str, Any]


class Model(BaseModel):
    """Data that Boteco writes. Readers pass over fields that a later release has added."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


class Input(Model):
    """Data that someone else wrote: a misspelt field or a `"1"` for a `1` is an error."""

    model_config = ConfigDict(strict=True, extra="forbid")


def first_problem(error: ValidationError) -> str:
    """One line that names the field at fault."""
    problem = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part) for part in problem["loc"])
    return (f"{field}: {problem['msg']}" if field else problem["msg"])[:200]
