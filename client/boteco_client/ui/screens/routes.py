"""Maps an address to its screen.

Each screen is imported only when it is opened, as in a browser every import delays the first.
"""

from boteco.games.registry import GAMES
from boteco_client.state.context import AppContext
from boteco_client.state.navigation import Route
from boteco_client.ui.games import has_guide
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.table_settings import takes_bots


def context_for(ctx: AppContext, route: Route) -> AppContext:
    """Returns the context whose connection the route's screen uses."""
    return ctx.local if route.screen[0] in ("here", "bots") else ctx


def screen_at(ctx: AppContext, route: Route) -> Screen:
    ctx = context_for(ctx, route)
    match route.screen:
        case ["t" | "here", code]:
            from boteco_client.ui.screens.table.screen import TableScreen

            return TableScreen(ctx, code)
        case ["c", code]:
            from boteco_client.ui.screens.club.screen import ClubScreen

            return ClubScreen(ctx, code)
        case ["tv", code]:
            from boteco_client.ui.screens.tv.screen import TvScreen

            return TvScreen(ctx, code)
        case ["tv"]:
            from boteco_client.ui.screens.tv.keypad import KeypadScreen

            return KeypadScreen(ctx)
        case ["claim", link]:
            from boteco_client.ui.screens.club.claim import ClaimScreen

            return ClaimScreen(ctx, link)
        case ["new", "club"]:
            from boteco_client.ui.screens.club.new_club import NewClubScreen

            return NewClubScreen(ctx)
        case ["new", game] if game in GAMES:
            from boteco_client.ui.screens.home.new_table import NewTableScreen

            return NewTableScreen(ctx, game)
        case ["bots", game] if game in GAMES and takes_bots(game):
            from boteco_client.ui.screens.home.against_bots import AgainstBotsScreen

            return AgainstBotsScreen(ctx, game)
        case ["rules", game] if game in GAMES:
            from boteco_client.ui.screens.learn.rules import HowToPlayScreen

            return HowToPlayScreen(ctx, game)
        case ["guided", game] if game in GAMES and has_guide(game):
            from boteco_client.ui.screens.learn.guided import GuidedGameScreen

            return GuidedGameScreen(ctx, game)
        case ["score"]:
            from boteco_client.ui.screens.scorekeeper.sheet_list import SheetListScreen

            return SheetListScreen(ctx)
        case ["score", sheet_id]:
            from boteco_client.ui.screens.scorekeeper.screen import ScorekeeperScreen

            return ScorekeeperScreen(ctx, sheet_id)
        case ["sheet", code]:
            from boteco_client.ui.screens.scorekeeper.entered import EnteredSheetScreen

            return EnteredSheetScreen(ctx, code)
        case ["history"]:
            from boteco_client.ui.screens.home.history import HistoryScreen

            return HistoryScreen(ctx)
        case ["settings"]:
            from boteco_client.ui.screens.settings.screen import SettingsScreen

            return SettingsScreen(ctx)
        case ["privacy"]:
            from boteco_client.ui.screens.settings.privacy import PrivacyScreen

            return PrivacyScreen(ctx)
        case ["account"]:
            from boteco_client.ui.screens.settings.screen import AccountScreen

            return AccountScreen(ctx)
        case ["device", ticket]:
            from boteco_client.ui.screens.settings.device_links import DeviceLinkScreen

            return DeviceLinkScreen(ctx, ticket)
        case ["device"]:
            from boteco_client.ui.screens.settings.device_links import PasteLinkScreen

            return PasteLinkScreen(ctx)
        case ["transfer", "home_screen" | "browser" as destination]:
            from boteco_client.ui.screens.settings.transfer import TransferScreen

            return TransferScreen(ctx, destination)
        case _:
            from boteco_client.ui.screens.home.screen import HomeScreen

            return HomeScreen(ctx)
