"""Cards on the screen, and their flights."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from boteco.games.cards import Card
from boteco_client.ui.widgets import card_art, theme
from boteco_client.ui.widgets.controls import graspable, pressable
from boteco_client.ui.widgets.drawing import drawing
from boteco_client.ui.widgets.geometry import Anchor, Box, Room
from boteco_client.ui.widgets.memo import CANVAS, Handler, again_in, kept
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import named, text

_FLIGHT = ft.Animation(300, ft.AnimationCurve.EASE_OUT_CUBIC)
_FADE = ft.Animation(450, ft.AnimationCurve.EASE_IN_CUBIC)
_DROP = ft.Animation(1300, ft.AnimationCurve.EASE_IN_BACK)
_DROP_AWAY = ft.Animation(1300, ft.AnimationCurve.EASE_IN_EXPO)
_SHOW = ft.Animation(60)
_TAKE_OFF_SECONDS = 0.05
_RAISED_BY = 10
_LYING = ft.Offset(0, 0)

OnDrop = Callable[[str], object]
"""Is told the key of the sprite that was dropped."""


class Sprite(NamedTuple):
    """A card at a table. One that keeps its key flies from its old box to its new one."""

    key: str
    card: Card | None
    """None for its back."""
    box: Box
    name: str | None = None
    """None if it is only for show. Only a card with a name can be pressed."""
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
    """A drawing of any shape, in place of the card's own."""
    is_manilha: bool = False
    is_slow: bool = False
    """Whether it drops, for all to watch, where a card would fly."""


class Above:
    """Starts a new stack, so that Flutter need not build the last again as cards come and go.

    A piece must always be on the same side of it.
    """


Piece = ft.Control | Sprite | Anchor | Above


def stage(pieces: Sequence[Piece], room: Room) -> ft.Control:
    """A new sprite is drawn at its origin first, and flies at the next paint."""
    canvas, sprites = CANVAS.get(), [piece for piece in pieces if isinstance(piece, Sprite)]
    canvas.sprites = {sprite.key for sprite in sprites}
    arriving = {}
    if canvas.last_sprites is not None and theme.LOOK.get().moves:
        new = (each for each in sprites if each.key not in canvas.last_sprites)
        arriving = {each.key: _before_arrival(each) for each in new if each.origin or each.flips}
    if arriving:
        again_in(_TAKE_OFF_SECONDS)
    tiers: list[list[ft.Control]] = [[]]
    for piece in pieces:
        if isinstance(piece, Above):
            tiers.append([])
        elif isinstance(piece, Sprite):
            tiers[-1].append(_draw(arriving.get(piece.key, piece)))
        elif not isinstance(piece, Anchor):
            tiers[-1].append(piece)
    return _stack("stage", room, [_stack(f"tier-{n}", room, it) for n, it in enumerate(tiers)])


def passing(key: str, card: Card | None, origin: Box, to: Box, width: float) -> Sprite:
    """A card that crosses the table, and is gone when it gets there."""
    return Sprite(key, card, to.card(width), origin=origin, opacity=0)


def picture(card: Card | None, width: float, *, is_manilha: bool = False) -> ft.Control:
    four = theme.LOOK.get().four_colors
    art = card_art.face(card, four_colors=four, is_manilha=is_manilha) if card else card_art.back()
    return drawing(art, width, width * card_art.ASPECT, stretched=True)


def strip(cards: tuple[Card, ...], height: float) -> ft.Control:
    """Cards as their corners alone, side by side."""
    art = card_art.corners(cards, four_colors=theme.LOOK.get().four_colors)
    return drawing(art, height * card_art.CORNER_ASPECT * len(cards), height, stretched=True)


def drop_zone(content: ft.Control, on_drop: OnDrop) -> ft.DragTarget:
    run = CANVAS.get().run
    return ft.DragTarget(content, on_accept=lambda event: run(Do(on_drop, event.src.data)))


def _stack(key: str, room: Room, controls: list[ft.Control]) -> ft.Control:
    unclipped = ft.ClipBehavior.NONE
    return ft.Stack(
        controls, key=key, width=room.width, height=room.height, clip_behavior=unclipped
    )


def _before_arrival(sprite: Sprite) -> Sprite:
    start = Box.around(*(sprite.origin or sprite.box).center, sprite.box.width, sprite.box.height)
    box = start.inset(start.width / 2 - 1, 0) if sprite.flips else start
    return sprite._replace(box=box, opacity=1)


@kept
def _draw(sprite: Sprite) -> ft.Control:
    """Its place is apart from its face, so that a hand can close up with no card drawn again."""
    box, moves = sprite.box, theme.LOOK.get().moves
    flight, fade = (_DROP, _DROP_AWAY) if sprite.is_slow else (_FLIGHT, _FADE)
    anywhere = sprite._replace(box=Box(0, 0, box.width, box.height), origin=None, opacity=1)
    return ft.Stack(
        [_face(anywhere)],
        key=sprite.key,
        left=box.left,
        top=box.top,
        # Not by `top`, as a card that I have raised myself has not moved from under my finger.
        offset=ft.Offset(0, -_RAISED_BY / box.height) if sprite.is_selected else _LYING,
        animate_offset=_FLIGHT if moves and sprite.is_selected is not None else None,
        width=box.width,
        height=box.height,
        clip_behavior=ft.ClipBehavior.NONE,
        opacity=sprite.opacity,
        animate_position=flight if moves else None,
        animate_opacity=(_SHOW if sprite.opacity == 1 else fade) if moves else None,
    )


@kept
def _face(sprite: Sprite) -> ft.Control:
    box, radius, moves = sprite.box, sprite.box.width * 0.08, theme.LOOK.get().moves
    face: ft.Control = (
        drawing(sprite.art, box.width, box.height)
        if sprite.art
        else picture(sprite.card, box.height / card_art.ASPECT, is_manilha=sprite.is_manilha)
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
        face = graspable(face, sprite.on_click, sprite.key)
    elif sprite.name is not None:
        face = named(sprite.name, face)
    if sprite.on_drop is not None:
        carried = picture(sprite.card, box.width)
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
        animate=_FLIGHT if moves and sprite.flips else None,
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
