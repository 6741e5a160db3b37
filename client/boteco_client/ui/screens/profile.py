"""The form for a name, an avatar and a colour."""

from collections.abc import Callable

import flet as ft

from boteco.core.models import Json
from boteco.core.text import COLORS, clean_name
from boteco.tables.commands import Join
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import ANIMALS, animal_art, animal_for
from boteco_client.ui.widgets.containers import column, panel, row, wrapped
from boteco_client.ui.widgets.controls import bare_button, field, pressable
from boteco_client.ui.widgets.images import svg_image

_FACE_SIZE = 48


def identity_form(ctx: AppContext, on_submit: Handler | None = None) -> ft.Control:
    return panel(*identity_fields(ctx, on_submit))


def identity_fields(ctx: AppContext, on_submit: Handler | None = None) -> list[ft.Control]:
    device, color = ctx.device, ctx.device.profile.color or "blue"
    animal = animal_for(device.profile.avatar, color)
    name = field(ctx.t("identity.name"), device.name, on_submit)
    parts: list[ft.Control] = [row(face_button(ctx, animal, color), name)]
    if "faces" in device.expanded:
        # Red is left out: at a table it marks the dealer.
        swatches = (_swatch(ctx, each) for each in COLORS if each != "red")
        parts += [faces(ctx, animal, color, Action(set_avatar, ctx)), wrapped(*swatches, gap=0)]
    return parts


def face_button(ctx: AppContext, animal: str, color: str) -> ft.Control:
    pencil = ft.Container(
        ft.Icon(ft.Icons.EDIT, size=12, color=theme.NIGHT),
        left=_FACE_SIZE - 18,
        top=_FACE_SIZE - 18,
        padding=3,
        bgcolor=theme.CHALK,
        border_radius=9,
    )
    face = ft.Stack([_face(animal, color), pencil], width=_FACE_SIZE, height=_FACE_SIZE)
    toggle = Action(ctx.device.toggle_expanded, "faces")
    return _round(pressable(face, ctx.t("identity.face"), toggle, radius=0))


def faces(ctx: AppContext, chosen: str, color: str, choose: Callable[[str], object]) -> ft.Control:
    def offer(animal: str) -> ft.Control:
        name, is_chosen = ctx.t(f"animal.{animal}"), animal == chosen
        face = pressable(_face(animal, color), name, Action(choose, animal), is_selected=is_chosen)
        return _round(face, is_lit=is_chosen)

    offers = list(map(offer, ANIMALS))
    return column(*(row(*offers[at : at + 4], gap=16, centered=True) for at in (0, 4)), gap=12)


def set_avatar(ctx: AppContext, animal: str) -> None:
    _change_appearance(ctx, avatar=animal)


def confirmed_name(ctx: AppContext) -> str:
    """Returns the player's name, or raises the refusal that a table would."""
    name = clean_name(ctx.device.name.text)
    ctx.account.sync_appearance()
    return name


def join_as(ctx: AppContext, name: str, code: str) -> Join:
    profile = ctx.device.profile
    return Join(table=code, name=name, color=profile.color, avatar=profile.avatar)


def appearance_fields(ctx: AppContext) -> Json:
    """Returns the fields for a command that creates or joins a table or club."""
    profile = ctx.device.profile
    return {"name": confirmed_name(ctx), "color": profile.color, "avatar": profile.avatar}


def _change_appearance(ctx: AppContext, **changes: str) -> None:
    ctx.device.update_profile(**changes)
    ctx.account.sync_appearance()


def _face(animal: str, color: str) -> ft.Control:
    return svg_image(animal_art(animal, color), _FACE_SIZE)


def _round(face: ft.Control, *, is_lit: bool = False) -> ft.Control:
    size, ring = _FACE_SIZE, ft.BoxShadow(4, 0, theme.CHALK) if is_lit else None
    return ft.Container(face, width=size, height=size, border_radius=size / 2, shadow=ring)


def _swatch(ctx: AppContext, color: str) -> ft.Control:
    chosen, name = color == ctx.device.profile.color, ctx.t(f"color.{color}")
    text_color = theme.NIGHT if chosen else theme.CLEAR
    dot = ft.Container(
        ft.Icon(ft.Icons.CHECK, size=18, color=text_color, semantics_label=name),
        width=30,
        height=30,
        bgcolor=theme.player_color(color),
        border_radius=15,
    )
    swatch = bare_button(dot, Action(_change_appearance, ctx, color=color), color)
    return ft.MergeSemantics(ft.Semantics(content=swatch, selected=chosen))
