"""A page that was opened before a deploy goes on reading what it can, and otherwise reloads."""

from importlib import import_module

import pytest

from boteco_client.backends.protocol import snapshot_of
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate
from tests.support.tables import TableFixture, refused


@pytest.mark.parametrize("game", ["fodinha", "onze"])
def test_the_client_ignores_what_a_later_release_adds(game):
    fixture = TableFixture().open("Ana", "Bia", game=game, seats=2)
    fixture.send("Ana", "chat", text="Hello")
    later = fixture.table | {"theme": "night"}
    later["chat"][0]["kind"] = "toast"
    later["public"]["options"] |= {"jokers": 2, "ties": "last_wins"}
    table = snapshot_of("tables/X", later)
    public = import_module(f"boteco.games.{game}.views").Public.model_validate(table.public)
    assert public.options == fixture.state.options
    assert narrate(Translator(), game, {"type": "toasted", "seat": 0}, ["Ana", "Bia"]) == ""


@pytest.mark.parametrize("change", [{"format": 99}, {"status": "paused"}, {"game": "truco"}])
def test_the_client_asks_for_a_reload_when_it_cannot_read_a_table(change):
    with refused("newer_format"):
        snapshot_of("tables/X", TableFixture().open("Ana").table | change)
