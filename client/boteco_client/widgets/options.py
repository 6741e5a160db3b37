"""A game's house rules as a form, made from the schema of its options."""

from collections.abc import Callable
from functools import cache, partial

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.controls import (
    Handler,
    choice,
    column,
    heading,
    hint,
    icon_button,
    panel,
    row,
    text,
)

Choose = Callable[[str, object], object]


def options_form(t: Words, game: str, values: Json, choose: Choose | None) -> ft.Control:
    """Without `choose` it can only be read."""
    rows = (
        _option(t, f"{game}.option.{name}", schema, values[name], choose and partial(choose, name))
        for name, schema in _schemas(game).items()
    )
    return panel(heading(t("lobby.house_rules")), *rows)


@cache
def _schemas(game: str) -> dict[str, Json]:
    schemas: dict[str, Json] = game_named(game).options_type.model_json_schema()["properties"]
    return schemas


def _setting(t: Words, key: str, value: object) -> ft.Control:
    explained = f"{key}.{value}" if isinstance(value, str) else key
    if isinstance(value, bool):
        shown = t("option.on" if value else "option.off")
    else:
        shown = t(f"{explained}.label") if isinstance(value, str) else str(value)
    about = column(
        text(t(f"{key}.label"), bold=True), hint(t(f"{explained}.help")), gap=0, expand=True
    )
    return ft.MergeSemantics(
        row(about, text(shown, color=theme.ACCENT if value else theme.CHALK_DIM, bold=True))
    )


def _option(
    t: Words, key: str, schema: Json, value: object, choose: Callable[[object], object] | None
) -> ft.Control:
    def to(new: object) -> Handler | None:
        return choose and (lambda: choose(new))

    label = t(f"{key}.label")
    if choose is None:
        return _setting(t, key, value)
    if "enum" in schema:
        picks = (choice(t(f"{key}.{e}.label"), to(e), chosen=e == value) for e in schema["enum"])
        return column(text(label, bold=True), row(*picks, gap=4), hint(t(f"{key}.{value}.help")))
    about = column(text(label, bold=True), hint(t(f"{key}.help")), gap=0, expand=True)
    if isinstance(value, bool):
        switch = ft.Switch(value=value, on_change=to(not value))
        return ft.MergeSemantics(row(about, switch))
    assert isinstance(value, int)
    fewer = to(value - 1) if value > schema["minimum"] else None
    more = to(value + 1) if value < schema["maximum"] else None
    return row(
        about,
        icon_button(ft.Icons.REMOVE, t("lobby.fewer", option=label), fewer),
        heading(str(value), color=theme.ACCENT),
        icon_button(ft.Icons.ADD, t("lobby.more", option=label), more),
        gap=2,
    )
