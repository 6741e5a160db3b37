"""Secret documents, each one string: Firestore cannot nest arrays, and would index each field."""

import json
from dataclasses import replace

from pydantic import TypeAdapter

from boteco.core.formats import FORMAT, require_known_format
from boteco.core.models import Input, Json
from boteco.tables.log import Page
from boteco.tables.migrations import upgraded
from boteco.tables.model import Table

_TABLE = TypeAdapter(Table)
_PAGE = TypeAdapter(Page)


def pack_table(table: Table, *, with_options: bool) -> Json:
    match = table.match and replace(table.match, state=table.rules.dump_state(table.state))
    plain = replace(table, options=table.options.to_json() if with_options else {}, match=match)
    return _packed(_TABLE.dump_json(plain).decode())


def unpack_table(data: Json) -> Table:
    """Its options and its game's state are still plain JSON: see `revived`."""
    is_current = data["format"] >= FORMAT
    return _TABLE.validate_json(_text(data) if is_current else json.dumps(upgraded_json(data)))


def upgraded_json(data: Json) -> Json:
    return upgraded(json.loads(_text(data)), data["format"])


def revived(plain: Table, options: Input) -> Table:
    match = plain.match and replace(plain.match, state=plain.rules.load_state(plain.state, options))
    return replace(plain, options=options, match=match)


def pack_options(options: Input) -> Json:
    return _packed(options.model_dump_json())


def unpack_options(data: Json) -> object:
    return json.loads(_text(data))


def pack_page(page: Page) -> Json:
    return _packed(_PAGE.dump_json(page).decode())


def unpack_page(data: Json) -> Page:
    return _PAGE.validate_json(_text(data))


def _packed(text: str) -> Json:
    return {"format": FORMAT, "json": text}


def _text(data: Json) -> str:
    require_known_format(data)
    return str(data["json"])
