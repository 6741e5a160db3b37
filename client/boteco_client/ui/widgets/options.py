"""A game's house rules as a form, made from the schema of its options."""

from collections.abc import Callable
from functools import cache

import flet as ft

from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.controls import choice, labelled, stepper, switch
from boteco_client.ui.widgets.text import heading, muted, text

Choose = Callable[[Json], object]
"""Receives the options that are to change."""


def set_one(choose: Choose, name: str, value: object) -> object:
    return choose({name: value})


def options_form(t: Translator, game: str, values: Json, choose: Choose | None) -> ft.Control:
    rows = (option_row(t, game, name, values, choose) for name in _schemas(game))
    return panel(heading(t("lobby.house_rules")), *rows)


def defaults_of(game: str) -> Json:
    return {name: schema["default"] for name, schema in _schemas(game).items()}


def option_row(
    t: Translator, game: str, name: str, values: Json, choose: Choose | None
) -> ft.Control:
    key, schema = f"{game}.option.{name}", _schemas(game)[name]
    label, value = t(f"{key}.label"), values.get(name, schema["default"])
    assert value is not None
    figure = t(zero) if not value and t.has(zero := f"{key}.zero") else str(value)
    if value not in schema.get("enum", [value]):  # A later release has added it.
        return labelled(label, t("refusal.newer_format"))
    about = t(f"{key}.{value}.help" if "enum" in schema else f"{key}.help")
    if choose is None:
        if isinstance(value, bool):
            shown = t("option.on") if value else t("option.off")
        else:
            shown = t(f"{key}.{value}.label") if "enum" in schema else figure
        text_color = theme.ACCENT if value else theme.CHALK_DIM
        return ft.MergeSemantics(
            row(labelled(label, about), text(shown, color=text_color, bold=True))
        )
    if "enum" in schema:
        picks = (
            choice(t(f"{key}.{e}.label"), Action(choose, {name: e}), chosen=e == value)
            for e in schema["enum"]
        )
        return column(text(label, bold=True), row(*picks, gap=4), muted(about))
    if isinstance(value, bool):
        return switch(label, about, Action(choose, {name: not value}), is_on=value)
    allowed = range(schema["minimum"], schema["maximum"] + 1)
    return stepper(t, label, about, value, allowed, Action(set_one, choose, name), figure)


@cache
def _schemas(game: str) -> dict[str, Json]:
    schemas: dict[str, Json] = get_game(game).options_type.model_json_schema()["properties"]
    return schemas
