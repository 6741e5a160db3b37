"""Choosing a game's options. A game that needs more than a form has a `setup.SETUP` of its own."""

from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

import flet as ft

from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco_client.state.context import AppContext
from boteco_client.ui.widgets.options import Choose, options_form


class PlayerCount(NamedTuple):
    """Who is expected to play."""

    people: int
    bots: int = 0


class Setup:
    def __init__(self, ctx: AppContext, game: str) -> None:
        self._ctx, self._game = ctx, game
        self.problem = ""
        """Why `suggested` is not what the link asked for."""

    async def load(self) -> None:
        """Reads what the form needs from the device."""

    async def suggested(self) -> Json:
        """Returns the options that a new table starts from."""
        defaults: Json = get_game(self._game).parse_options({}).to_json()
        return defaults

    def form(self, values: Json, choose: Choose | None, player_count: PlayerCount) -> ft.Control:
        """The form is read-only without `choose`."""
        return options_form(self._ctx.t, self._game, values, choose)

    def house_rules(
        self, values: Json, choose: Choose | None, player_count: PlayerCount
    ) -> ft.Control:
        """Returns the part of the form that a club can store, which excludes secret options."""
        return self.form(values, choose, player_count)

    def sheet(self, choose: Choose) -> ft.Control | None:
        """Returns the sheet that the form has opened, if any."""
        return None


def setup_for(ctx: AppContext, game: str) -> Setup:
    own = f"boteco_client.ui.games.{game}.setup"
    setup: Setup = (import_module(own).SETUP if find_spec(own) else Setup)(ctx, game)
    return setup
