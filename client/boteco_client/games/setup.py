"""Choosing a game's options. A game that needs more than a form has a `setup.SETUP` of its own."""

from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco_client.shell import Shell
from boteco_client.widgets.options import Choose, options_form


class Setup(Protocol):
    async def suggested(self) -> Json:
        """The options that a new table starts from."""

    def form(self, values: Json, choose: Choose | None) -> ft.Control:
        """Without `choose` it can only be read."""

    def page(self) -> ft.Control | None:
        """A whole screen that the form has opened."""


class _FromSchema:
    def __init__(self, shell: Shell, game: str) -> None:
        self._shell, self._game = shell, game

    async def suggested(self) -> Json:
        defaults: Json = game_named(self._game).parse_options({}).to_json()
        return defaults

    def form(self, values: Json, choose: Choose | None) -> ft.Control:
        return options_form(self._shell.t, self._game, values, choose)

    def page(self) -> None:
        return None


def setup_for(shell: Shell, game: str) -> Setup:
    own = f"boteco_client.games.{game}.setup"
    setup: Setup = (import_module(own).SETUP if find_spec(own) else _FromSchema)(shell, game)
    return setup
