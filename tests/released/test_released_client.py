"""A page that was opened before a deploy goes on reading what it can, and otherwise reloads."""

import json
from importlib import import_module

import pytest
from jsonschema import Draft202012Validator
from pydantic_core import to_jsonable_python

from boteco.games.registry import GAMES
from boteco_client.backends.protocol import snapshot_of
from boteco_client.locales import Words
from boteco_client.locales.narration import narrate
from tests.support.released import FORMAT_1
from tests.support.tables import Bar, refused

RELEASED = json.loads(FORMAT_1.kept("client.json"))
SCHEMAS = {name: Draft202012Validator(schema) for name, schema in RELEASED["schemas"].items()}


def read_as_released(path, data):
    data = to_jsonable_python(data)
    assert data["format"] == 1
    kind = "listing" if "listings" in path else "hand" if "/hands/" in path else "table"
    SCHEMAS[kind].validate(data)
    if kind == "table" and data["public"]:
        SCHEMAS[data["game"]].validate(data["public"])
        for key in (f"{data['game']}.event.{event['type']}" for event in data["events"]):
            assert {key, f"{key}.other"} & {*RELEASED["events"]} or key.endswith("started")


@pytest.mark.parametrize("game", GAMES)
def test_a_table_that_uses_nothing_new_reads_as_it_did(game):
    bar = Bar().open("Ana", "Bia", "Caio", game=game, seats=4, listed=True)
    bar.send("Duda", "join", name="Ana")
    bar.send("Bia", "leave")
    bar.finish()
    for commit in bar.store.commits[:40] + bar.store.commits[-3:]:
        for write in commit:
            if write.data and "json" not in write.data and write.path.startswith(("tab", "list")):
                read_as_released(write.path, write.data)


@pytest.mark.parametrize("command", [{"op": "call_off"}, {"op": "remove", "seat": 1, "ban": True}])
def test_one_that_does_is_marked_as_newer(command):
    bar = Bar().open("Ana", "Bia", seats=2)
    bar.send("Ana", command["op"], **command)
    assert bar.table["format"] == 2


@pytest.mark.parametrize("game", ["fodinha", "onze"])
def test_this_client_passes_over_what_a_later_release_adds(game):
    bar = Bar().open("Ana", "Bia", game=game, seats=2)
    bar.send("Ana", "chat", text="Hello")
    later = bar.table | {"theme": "night"}
    later["chat"][0]["kind"] = "toast"
    later["public"]["options"] |= {"jokers": 2, "ties": "last_wins"}
    table = snapshot_of("tables/X", later)
    public = import_module(f"boteco.games.{game}.views").Public.model_validate(table.public)
    assert public.options == bar.state.options
    assert narrate(Words(), game, {"type": "toasted", "seat": 0}, ["Ana", "Bia"]) == ""


@pytest.mark.parametrize("change", [{"format": 99}, {"status": "paused"}, {"game": "truco"}])
def test_and_asks_for_a_reload_where_it_cannot(change):
    with refused("newer_format"):
        snapshot_of("tables/X", Bar().open("Ana").table | change)
