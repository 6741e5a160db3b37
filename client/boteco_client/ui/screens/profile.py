"""Asking for a name, a face and a colour."""

from collections.abc import Callable

import flet as ft

from boteco.core.models import Json
from boteco.core.text import COLORS, clean_name
from boteco.tables.commands import Join
from boteco_client.state.context import Shell
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import ANIMALS, animal_for, portrait
from boteco_client.ui.widgets.containers import column, panel, row, wrapped
from boteco_client.ui.widgets.controls import bare_button, field, pressable
from boteco_client.ui.widgets.drawing import drawing
from boteco_client.ui.widgets.memo import Handler
from boteco_client.ui.widgets.taps import Do

_FACE_SIZE = 48


def identity_form(shell: Shell, on_submit: Handler | None = None) -> ft.Control:
    device, color = shell.device, shell.device.profile.color or "blue"
    animal = animal_for(device.profile.avatar, color)
    name = field(shell.t("identity.name"), device.name, on_submit)
    parts: list[ft.Control] = [row(face_button(shell, animal, color), name)]
    if "faces" in device.unfolded:
        # Red is left out: at a table it marks the dealer.
        swatches = (_swatch(shell, each) for each in COLORS if each != "red")
        parts += [faces(shell, animal, color, Do(wear, shell)), wrapped(*swatches, gap=0)]
    return panel(*parts)


def face_button(shell: Shell, animal: str, color: str) -> ft.Control:
    """It unfolds the faces."""
    pencil = ft.Container(
        ft.Icon(ft.Icons.EDIT, size=12, color=theme.NIGHT),
        left=_FACE_SIZE - 18,
        top=_FACE_SIZE - 18,
        padding=3,
        bgcolor=theme.CHALK,
        border_radius=9,
    )
    face = ft.Stack([_face(animal, color), pencil], width=_FACE_SIZE, height=_FACE_SIZE)
    flip = Do(shell.device.flip_fold, "faces")
    return _round(pressable(face, shell.t("identity.face"), flip, radius=0))


def faces(shell: Shell, chosen: str, color: str, choose: Callable[[str], object]) -> ft.Control:
    def offer(animal: str) -> ft.Control:
        name, is_chosen = shell.t(f"animal.{animal}"), animal == chosen
        face = pressable(_face(animal, color), name, Do(choose, animal), is_selected=is_chosen)
        return _round(face, is_lit=is_chosen)

    offers = list(map(offer, ANIMALS))
    return column(*(row(*offers[at : at + 4], gap=16, centered=True) for at in (0, 4)), gap=12)


def wear(shell: Shell, animal: str) -> None:
    _change_looks(shell, avatar=animal)


def confirmed_name(shell: Shell) -> str:
    """Refuses one that a table would."""
    name = clean_name(shell.device.name.text)
    shell.account.share_looks()
    return name


def join_as(shell: Shell, name: str, code: str) -> Join:
    profile = shell.device.profile
    return Join(table=code, name=name, color=profile.color, avatar=profile.avatar)


def looks(shell: Shell) -> Json:
    """For a command that brings me somewhere."""
    profile = shell.device.profile
    return {"name": confirmed_name(shell), "color": profile.color, "avatar": profile.avatar}


def _change_looks(shell: Shell, **changes: str) -> None:
    shell.device.remember(**changes)
    shell.account.share_looks()


def _face(animal: str, color: str) -> ft.Control:
    return drawing(portrait(animal, theme.player_color(color)), _FACE_SIZE)


def _round(face: ft.Control, *, is_lit: bool = False) -> ft.Control:
    size, ring = _FACE_SIZE, ft.BoxShadow(4, 0, theme.CHALK) if is_lit else None
    return ft.Container(face, width=size, height=size, border_radius=size / 2, shadow=ring)


def _swatch(shell: Shell, color: str) -> ft.Control:
    chosen, name = color == shell.device.profile.color, shell.t(f"color.{color}")
    ink = theme.NIGHT if chosen else theme.CLEAR
    dot = ft.Container(
        ft.Icon(ft.Icons.CHECK, size=18, color=ink, semantics_label=name),
        width=30,
        height=30,
        bgcolor=theme.player_color(color),
        border_radius=15,
    )
    swatch = bare_button(dot, Do(_change_looks, shell, color=color), color)
    return ft.MergeSemantics(ft.Semantics(content=swatch, selected=chosen))
