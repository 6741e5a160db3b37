"""The worked example in docs/adding-a-game.md, run from the code that the page shows."""

import re
import runpy
import sys

import pytest

import boteco.games
from boteco.games import registry
from tests.support.games import final_view
from tests.support.processes import ROOT
from tests.support.tables import RecordedRandom, TableFixture, refused

PAGE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
PACKAGE = "boteco.games.highcard"


@pytest.fixture(autouse=True)
def install_example(tmp_path, monkeypatch):
    """Saves each Python block under the path in its first line, and registers the game."""
    for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        file = tmp_path / block.splitlines()[0].removeprefix("# ")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(block, encoding="utf-8")
    games = tmp_path / "functions" / "boteco" / "games"
    (games / "highcard" / "__init__.py").touch()
    monkeypatch.setattr(boteco.games, "__path__", [*boteco.games.__path__, str(games)])
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, "highcard"))
    yield
    registry._load.cache_clear()
    for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
        del sys.modules[name]


def deal(*cards):
    """Seats Ana, who moves first, and Bia, with these cards on top of the pack."""
    return TableFixture(RecordedRandom({"shuffles": [cards]})).open(
        "Ana", "Bia", game="highcard", seats=2
    )


def test_the_script_plays_a_whole_game_against_the_bot(tmp_path, capsys):
    script = runpy.run_path(tmp_path / "play.py")
    table = script["store"].load(f"tables/{script['code']}").data
    assert (table["status"], len(table["public"]["shown"])) == ("finished", 2)
    assert capsys.readouterr().out == f"{table['public']['shown']}\n"


def test_the_highest_card_after_swaps_wins_and_the_record_replays():
    table = deal("2d", "Qs", "Kh")
    with refused("not_your_turn"):
        table.send("Bia", "move", move={"type": "keep"})
    table.send("Ana", "move", move={"type": "swap"})
    table.send("Bia", "move", move={"type": "keep"})
    public = table.table["public"]
    assert (public["shown"], public["winners"]) == (["Kh", "Qs"], [0])
    assert table.table["result"]["places"] == [1, 2]
    assert final_view(table.send("Ana", "record")) == public


def test_a_card_is_seen_only_by_its_holder_until_the_end():
    table = deal("2d", "Qs", "Kh")
    table.send("Ana", "move", move={"type": "swap"})
    assert "'Kh'" in str(table.hand("Ana"))
    assert "'Kh'" not in str([table.table, table.hand("Bia")])


@pytest.mark.parametrize(("card", "move"), [("6d", "swap"), ("7d", "keep")])
def test_the_bot_swaps_only_a_low_card(card, move):
    assert deal(card).bot_move() == {"type": move}
