"""In a browser, every import delays a reload in mid-game."""

import subprocess
import sys

LIST_MODULES = """
import sys
import boteco_client.ui.app, boteco_client.ui.screens.table.screen
import boteco_client.ui.games.fodinha.layout
print(*sys.modules)
"""
NOT_NEEDED = (
    "boteco.clubs.model",
    "boteco.service",
    "boteco.tables.model",
    "boteco_client.ui.games.onze",
    "boteco_client.ui.screens.club",
    "boteco_client.ui.screens.home",
    "boteco_client.ui.screens.settings.screen",
    "boteco_client.ui.screens.table.lobby",
    "boteco_client.ui.screens.table.replay",
    "boteco_client.ui.screens.tv",
)


def test_a_game_imports_no_other_screen_and_none_of_the_service():
    modules = subprocess.check_output([sys.executable, "-c", LIST_MODULES], text=True).split()
    assert "boteco.tables.views" in modules
    assert [name for name in modules if name.startswith(NOT_NEEDED)] == []
