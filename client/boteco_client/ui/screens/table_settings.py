"""What a host chooses about the table itself, whatever the game."""

import flet as ft

from boteco.core.links import has_link
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.tables.views import TableDocument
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


def table_settings(
    ctx: AppContext,
    game: str,
    values: Json,
    choose: Choose | None,
    table: TableDocument | None = None,
) -> ft.Control:
    t = ctx.t
    return panel(
        heading(t("lobby.settings")),
        *clock_setting(t, game, values["turn_seconds"], choose),
        *_listed_setting(ctx, values, choose, table),
        *([_flag(t, "hints", values, choose)] if takes_bots(game) else []),
    )


def _listed_setting(
    ctx: AppContext, values: Json, choose: Choose | None, table: TableDocument | None
) -> list[ft.Control]:
    """Where the service would refuse to list the table, the switch is absent, or says why."""
    t = ctx.t
    if ctx.is_on_device or not (values["listed"] or ctx.connection.site.has_public_tables):
        return []
    if table and table.listing_block:
        why = t(f"moderation.listing.{table.listing_block}")
    elif table and not values["listed"] and has_link(table.title):
        why = t("refusal.link_in_title")
    else:
        return [_flag(t, "listed", values, choose)]
    return [switch(t("lobby.listed"), why, None, is_on=False)]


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
