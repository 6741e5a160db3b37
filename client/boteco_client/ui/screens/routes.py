"""Which screen an address means.

Each is imported only when it is opened: in a browser, every import delays the first screen.
"""

from boteco.games.registry import GAMES
from boteco_client.state.context import Shell
from boteco_client.state.navigation import Route
from boteco_client.ui.games import has_guide
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.table_settings import takes_bots


def shell_at(shell: Shell, route: Route) -> Shell:
    """With the connection that the screen depends on."""
    return shell.alone if route.place[0] in ("here", "bots") else shell


def screen_at(shell: Shell, route: Route) -> Screen:
    shell = shell_at(shell, route)
    match route.place:
        case ["t" | "here", code]:
            from boteco_client.ui.screens.table.screen import TableScreen

            return TableScreen(shell, code)
        case ["c", code]:
            from boteco_client.ui.screens.club.screen import ClubScreen

            return ClubScreen(shell, code)
        case ["new", "club"]:
            from boteco_client.ui.screens.club.new_club import NewClub

            return NewClub(shell)
        case ["new", game] if game in GAMES:
            from boteco_client.ui.screens.home.new_table import NewTable

            return NewTable(shell, game)
        case ["bots", game] if game in GAMES and takes_bots(game):
            from boteco_client.ui.screens.home.against_bots import AgainstBots

            return AgainstBots(shell, game)
        case ["rules", game] if game in GAMES:
            from boteco_client.ui.screens.learn.rules import HowToPlay

            return HowToPlay(shell, game)
        case ["guided", game] if game in GAMES and has_guide(game):
            from boteco_client.ui.screens.learn.guided import Guided

            return Guided(shell, game)
        case ["history"]:
            from boteco_client.ui.screens.home.history import History

            return History(shell)
        case ["settings"]:
            from boteco_client.ui.screens.settings.screen import Settings

            return Settings(shell)
        case ["account"]:
            from boteco_client.ui.screens.settings.screen import Account

            return Account(shell)
        case ["device", ticket]:
            from boteco_client.ui.screens.settings.account import Arrival

            return Arrival(shell, ticket)
        case _:
            from boteco_client.ui.screens.home.screen import Home

            return Home(shell)
