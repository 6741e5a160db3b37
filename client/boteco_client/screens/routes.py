"""Which screen an address means.

Each is imported only when it is opened: in a browser, every import delays the first screen.
"""

from urllib.parse import unquote, urlsplit

from boteco_client.shell import Screen, Shell


def screen_at(shell: Shell, route: str) -> Screen:
    match unquote(urlsplit(route).path).strip("/").split("/"):
        case ["t", code]:
            from boteco_client.screens.table import TableScreen

            return TableScreen(shell, code)
        case ["settings"]:
            from boteco_client.screens.settings import Settings

            return Settings(shell)
        case ["history"]:
            from boteco_client.screens.my_tables import History

            return History(shell)
        case ["device", ticket]:
            from boteco_client.screens.arrival import Arrival

            return Arrival(shell, ticket)
        case _:
            from boteco_client.screens.home import Home

            return Home(shell)
