"""What a host chooses about the table itself, whatever the game."""

import flet as ft

from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import choice, switch
from boteco_client.ui.widgets.options import Choose
from boteco_client.ui.widgets.text import heading, muted, text

DEFAULTS = {"turn_seconds": 0, "listed": False, "hints": False}
_CLOCKS = (0, 20, 45, 90)


def takes_bots(game: str) -> bool:
    return get_game(game).seating.takes_bots


def _flag(t: Translator, name: str, values: Json, choose: Choose | None) -> ft.Control:
    toggle = choose and Action(choose, {name: not values[name]})
    return switch(t(f"lobby.{name}"), t(f"lobby.{name}_help"), toggle, is_on=values[name])


def table_settings(ctx: AppContext, game: str, values: Json, choose: Choose | None) -> ft.Control:
    t = ctx.t
    flags = [] if ctx.is_on_device else ["listed"]
    if takes_bots(game):
        flags.append("hints")
    return panel(
        heading(t("lobby.settings")),
        *clock_setting(t, game, values["turn_seconds"], choose),
        *(_flag(t, name, values, choose) for name in flags),
    )


def clock_setting(t: Translator, game: str, chosen: int, choose: Choose | None) -> list[ft.Control]:
    def clock(seconds: int) -> ft.Control:
        label = t("table.seconds", count=seconds) if seconds else t("option.off")
        pick = choose and Action(choose, {"turn_seconds": seconds})
        return choice(label, pick, chosen=seconds == chosen)

    return [
        text(t("lobby.clock"), bold=True),
        row(*map(clock, _CLOCKS if choose else [chosen]), gap=4),
        muted(t("lobby.clock_help" if takes_bots(game) else "lobby.clock_help_without_bots")),
    ]
