"""Card sprites and their animations."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from boteco.games.cards import Card
from boteco_client.state.action import Action, Handler
from boteco_client.ui.widgets import card_art, theme
from boteco_client.ui.widgets.controls import pressable, with_tap_overlay
from boteco_client.ui.widgets.geometry import Anchor, Box, Viewport
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import RENDER_CONTEXT, memoized, repaint_in
from boteco_client.ui.widgets.text import semantics, text

_FLIGHT = ft.Animation(300, ft.AnimationCurve.EASE_OUT_CUBIC)
_FADE = ft.Animation(450, ft.AnimationCurve.EASE_IN_CUBIC)
_SHOW, _TURN = ft.Animation(60), ft.Animation(120)
# A new sprite sets off, then turns edge-on, and then shows its face, at these ages in seconds.
_SETS_OFF, _TURNS, _SHOWS_FACE = 0.05, 0.4, 0.52
LIFT = 0.14
"""How far a selected card rises, as a share of its height."""
_NO_OFFSET = ft.Offset(0, 0)

OnDrop = Callable[[str], object]
"""Receives the key of the sprite that was dropped."""


class Sprite(NamedTuple):
    """A card at a table. One that keeps its key animates from its old box to its new one."""

    key: str
    card: Card | None
    """None shows the back."""
    box: Box
    name: str | None = None
    """The screen reader's label. Only a card with one can be pressed."""
    on_click: Handler | None = None
    origin: Box | None = None
    """Where it flies in from when it first appears."""
    flips: bool = False
    """Whether it arrives face down, and then turns over."""
    lit: bool = False
    opacity: float = 1
    badge: str = ""
    is_selected: bool | None = None
    on_drop: OnDrop | None = None
    """A card that others can be dropped on can itself be dragged."""
    art: str | None = None
    """An SVG that replaces the card's face."""
    is_manilha: bool = False
    is_draggable: bool = False
    scale: float = 1
    is_edge_on: bool = False


class NewLayer:
    """Starts a new stack, so that Flutter need not rebuild the one below as cards come and go.

    A piece must always stay on the same side of it.
    """


Piece = ft.Control | Sprite | Anchor | NewLayer


def table_stack(pieces: Sequence[Piece], viewport: Viewport) -> ft.Control:
    """Stacks the pieces. A new sprite is drawn at its origin, and moves at later paints."""
    context, now = RENDER_CONTEXT.get(), time.monotonic()
    before = context.last_sprites
    born = now if before is not None and theme.DISPLAY_OPTIONS.get().animates else -math.inf
    keys = (piece.key for piece in pieces if isinstance(piece, Sprite))
    context.sprites = since = {key: (before or {}).get(key, born) for key in keys}
    layers: list[list[ft.Control]] = [[]]
    for piece in pieces:
        if isinstance(piece, NewLayer):
            layers.append([])
        elif isinstance(piece, Sprite):
            layers[-1].append(_draw(_at_age(piece, now - since[piece.key])))
        elif not isinstance(piece, Anchor):
            layers[-1].append(piece)
    return _stack(
        "stage", viewport, [_stack(f"tier-{n}", viewport, it) for n, it in enumerate(layers)]
    )


def passing_card(key: str, card: Card | None, origin: Box, to: Box, width: float) -> Sprite:
    """A card that crosses the table and fades out."""
    return Sprite(key, card, to.card(width), origin=origin, opacity=0)


def card_image(card: Card | None, width: float, *, is_manilha: bool = False) -> ft.Control:
    size, four = card_art.size_for(width), theme.DISPLAY_OPTIONS.get().four_colors
    if card:
        art = card_art.face(card, size, four_colors=four, is_manilha=is_manilha)
    else:
        art = card_art.back(size)
    return svg_image(art, width, width * card_art.ASPECT, stretched=True)


def card_strip(cards: tuple[Card, ...], height: float) -> ft.Control:
    art = card_art.corners(cards, four_colors=theme.DISPLAY_OPTIONS.get().four_colors)
    return svg_image(art, height * card_art.CORNER_ASPECT * len(cards), height, stretched=True)


def drop_zone(content: ft.Control, on_drop: OnDrop) -> ft.DragTarget:
    run = RENDER_CONTEXT.get().run
    return ft.DragTarget(content, on_accept=lambda event: run(Action(on_drop, event.src.data)))


@memoized
def drop_area(key: str, box: Box, on_drop: OnDrop) -> ft.Control:
    """Takes a card that is dropped anywhere in the box, and lets taps through."""
    area = ft.Container(width=box.width, height=box.height, ignore_interactions=True)
    return ft.Stack([drop_zone(area, on_drop)], key=key, left=box.left, top=box.top)


def _stack(key: str, viewport: Viewport, controls: list[ft.Control]) -> ft.Control:
    unclipped = ft.ClipBehavior.NONE
    return ft.Stack(
        controls, key=key, width=viewport.width, height=viewport.height, clip_behavior=unclipped
    )


def _at_age(sprite: Sprite, age: float) -> Sprite:
    """Returns a sprite as it looks this long after its first paint."""
    face_down = sprite._replace(card=None, lit=False, badge="") if sprite.flips else sprite
    if sprite.origin and not age:
        repaint_in(_SETS_OFF)
        start = Box.around(*sprite.origin.center, sprite.box.width, sprite.box.height)
        scale = min(1, sprite.origin.width / start.width)
        return face_down._replace(box=start, scale=scale, opacity=1)
    if sprite.flips and age < _SHOWS_FACE:
        repaint_in((_TURNS if age < _TURNS else _SHOWS_FACE) - age + 0.001)
        return face_down._replace(is_edge_on=age >= _TURNS)
    return sprite


@memoized
def _draw(sprite: Sprite) -> ft.Control:
    """The face is memoized separately, so that a card can move without being rebuilt."""
    box, flight = sprite.box, _FLIGHT if theme.DISPLAY_OPTIONS.get().animates else None
    anywhere = Box(0, 0, box.width, box.height)
    return ft.Stack(
        [_face(sprite._replace(box=anywhere, origin=None, opacity=1, scale=1))],
        key=sprite.key,
        left=box.left,
        top=box.top,
        # Changing `top` instead would make the tap guard ignore the second tap.
        offset=ft.Offset(0, -LIFT) if sprite.is_selected else _NO_OFFSET,
        animate_offset=flight if sprite.is_selected is not None else None,
        width=box.width,
        height=box.height,
        alignment=ft.Alignment.CENTER,
        clip_behavior=ft.ClipBehavior.NONE,
        opacity=sprite.opacity,
        scale=sprite.scale,
        animate_position=flight,
        animate_scale=flight,
        animate_opacity=flight and (_SHOW if sprite.opacity == 1 else _FADE),
    )


@memoized
def _face(sprite: Sprite) -> ft.Control:
    box = sprite.box
    radius = sprite.box.width * 0.08
    animates = theme.DISPLAY_OPTIONS.get().animates
    face: ft.Control = (
        svg_image(sprite.art, box.width, box.height)
        if sprite.art
        else card_image(sprite.card, box.height / card_art.ASPECT, is_manilha=sprite.is_manilha)
    )
    if sprite.badge:
        face = ft.Stack([face, _badge(sprite.badge)])
    if sprite.name is not None and sprite.on_click is not None:
        face = pressable(
            face,
            sprite.name,
            sprite.on_click,
            radius=radius,
            is_selected=sprite.is_selected,
            subject=sprite.key,
        )
        face = with_tap_overlay(face, sprite.on_click, sprite.key)
    elif sprite.name is not None:
        face = semantics(sprite.name, face)
    if sprite.is_draggable or sprite.on_drop:
        face = ft.Draggable(
            face,
            content_feedback=card_image(sprite.card, box.width, is_manilha=sprite.is_manilha),
            content_when_dragging=ft.Container(bgcolor=theme.WOOD, border_radius=radius),
            data=sprite.key,
        )
    if sprite.on_drop:
        face = drop_zone(face, sprite.on_drop)
    return ft.Container(
        face,
        width=2 if sprite.is_edge_on else box.width,
        height=box.height,
        border_radius=radius,
        clip_behavior=ft.ClipBehavior.NONE,
        shadow=theme.LIT if sprite.lit else None if sprite.art else theme.RAISED,
        ignore_interactions=sprite.name is None,
        animate=_TURN if animates and sprite.flips else None,
    )


def _badge(words: str) -> ft.Control:
    return ft.Container(
        text(words, theme.SMALL, theme.NIGHT, bold=True),
        left=22,
        top=3,
        padding=ft.Padding.symmetric(horizontal=3),
        bgcolor=theme.ACCENT,
        border_radius=6,
    )
