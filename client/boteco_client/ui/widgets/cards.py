"""Card sprites and their animations."""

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
_DROP = ft.Animation(1300, ft.AnimationCurve.EASE_IN_BACK)
_DROP_AWAY = ft.Animation(1300, ft.AnimationCurve.EASE_IN_EXPO)
_SHOW = ft.Animation(60)
_ANIMATION_START_SECONDS = 0.05
_RAISED_BY = 10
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
    """Whether it turns over from edge-on when it first appears."""
    lit: bool = False
    opacity: float = 1
    badge: str = ""
    is_selected: bool | None = None
    on_drop: OnDrop | None = None
    """A card that others can be dropped on can itself be dragged."""
    art: str | None = None
    """An SVG that replaces the card's face."""
    is_manilha: bool = False
    is_slow: bool = False
    """Whether it falls slowly, as a lost life does."""


class NewLayer:
    """Starts a new stack, so that Flutter need not rebuild the one below as cards come and go.

    A piece must always stay on the same side of it.
    """


Piece = ft.Control | Sprite | Anchor | NewLayer


def table_stack(pieces: Sequence[Piece], viewport: Viewport) -> ft.Control:
    """Stacks the pieces. A new sprite is drawn at its origin, and moves at the next paint."""
    context = RENDER_CONTEXT.get()
    sprites = [piece for piece in pieces if isinstance(piece, Sprite)]
    context.sprites = {sprite.key for sprite in sprites}
    arriving = {}
    if context.last_sprites is not None and theme.DISPLAY_OPTIONS.get().animates:
        new = (each for each in sprites if each.key not in context.last_sprites)
        arriving = {each.key: _before_arrival(each) for each in new if each.origin or each.flips}
    if arriving:
        repaint_in(_ANIMATION_START_SECONDS)
    layers: list[list[ft.Control]] = [[]]
    for piece in pieces:
        if isinstance(piece, NewLayer):
            layers.append([])
        elif isinstance(piece, Sprite):
            layers[-1].append(_draw(arriving.get(piece.key, piece)))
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


def _stack(key: str, viewport: Viewport, controls: list[ft.Control]) -> ft.Control:
    unclipped = ft.ClipBehavior.NONE
    return ft.Stack(
        controls, key=key, width=viewport.width, height=viewport.height, clip_behavior=unclipped
    )


def _before_arrival(sprite: Sprite) -> Sprite:
    start = Box.around(*(sprite.origin or sprite.box).center, sprite.box.width, sprite.box.height)
    box = start.inset(start.width / 2 - 1, 0) if sprite.flips else start
    return sprite._replace(box=box, opacity=1)


@memoized
def _draw(sprite: Sprite) -> ft.Control:
    """The face is memoized separately, so that a card can move without being rebuilt."""
    box, animates = sprite.box, theme.DISPLAY_OPTIONS.get().animates
    flight, fade = (_DROP, _DROP_AWAY) if sprite.is_slow else (_FLIGHT, _FADE)
    anywhere = sprite._replace(box=Box(0, 0, box.width, box.height), origin=None, opacity=1)
    return ft.Stack(
        [_face(anywhere)],
        key=sprite.key,
        left=box.left,
        top=box.top,
        # Changing `top` instead would make the tap guard ignore the second tap.
        offset=ft.Offset(0, -_RAISED_BY / box.height) if sprite.is_selected else _NO_OFFSET,
        animate_offset=_FLIGHT if animates and sprite.is_selected is not None else None,
        width=box.width,
        height=box.height,
        clip_behavior=ft.ClipBehavior.NONE,
        opacity=sprite.opacity,
        animate_position=flight if animates else None,
        animate_opacity=(_SHOW if sprite.opacity == 1 else fade) if animates else None,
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
    if sprite.on_drop is not None:
        carried = card_image(sprite.card, box.width)
        face = drop_zone(
            ft.Draggable(face, content_feedback=carried, data=sprite.key), sprite.on_drop
        )
    return ft.Container(
        face,
        width=box.width,
        height=box.height,
        border_radius=radius,
        clip_behavior=ft.ClipBehavior.NONE,
        shadow=theme.LIT if sprite.lit else None if sprite.art else theme.RAISED,
        ignore_interactions=sprite.name is None,
        animate=_FLIGHT if animates and sprite.flips else None,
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
