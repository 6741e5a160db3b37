"""Cards on the screen."""

from dataclasses import dataclass

import flet as ft

from boteco.games.cards import Card
from boteco_client.widgets import card_art, theme
from boteco_client.widgets.controls import Handler, button_style, listener
from boteco_client.widgets.geometry import Box

FLIGHT = ft.Animation(280, ft.AnimationCurve.EASE_OUT_CUBIC)


@dataclass(frozen=True)
class Sprite:
    """A card at a table. One that keeps its key flies from its old box to its new one."""

    key: str
    card: Card | None
    """None for its back."""
    box: Box
    name: str
    on_click: Handler | None = None
    lit: bool = False
    dimmed: bool = False


def picture(card: Card | None, width: float, name: str | None = None) -> ft.Image:
    return ft.Image(
        card_art.face(card) if card else card_art.back(),
        width=width,
        height=width * card_art.ASPECT,
        semantics_label=name,
        exclude_from_semantics=name is None,
    )


def draw_sprite(sprite: Sprite) -> ft.Control:
    box, radius = sprite.box, sprite.box.width * 0.08
    glow = ft.BoxShadow(3, 3, theme.ACCENT) if sprite.lit else ft.BoxShadow(0, 4, theme.SHADOW)
    return ft.Container(
        ft.TextButton(
            picture(sprite.card, box.width, sprite.name),
            on_click=listener(sprite.on_click),
            disabled=sprite.on_click is None,
            style=button_style(theme.CLEAR, radius=radius),
        ),
        key=sprite.key,
        left=box.left,
        top=box.top,
        width=box.width,
        height=box.height,
        border_radius=radius,
        shadow=glow,
        opacity=0.6 if sprite.dimmed else 1,
        animate_position=FLIGHT,
    )
