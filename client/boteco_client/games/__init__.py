"""One table layout a game: a package of the game's name, whose `layout.LAYOUT` makes one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Protocol

import flet as ft

from boteco.model import Input, Json
from boteco.tables.documents import SeatView
from boteco_client.locales import Words
from boteco_client.locales.narration import narrate
from boteco_client.widgets.cards import Sprite
from boteco_client.widgets.controls import Handler
from boteco_client.widgets.geometry import Room

_NAME_IN_A_LINE = 12
Piece = ft.Control | Sprite


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that a layout may know: the views on show, and how to move."""

    t: Words
    game: str
    room: Room
    seats: tuple[SeatView, ...]
    me: int | None
    """None for a spectator."""
    acts_for_turn: bool = False
    """Whether the seat on turn is mine to move."""
    public: Json
    private: Json | None
    event: Json
    """The event that led to these views."""
    move: Callable[[Input], None] | None = None
    """None while events are still to be shown, or my last move is on its way."""
    sent: Input | None = None
    """My move that is on its way, which a layout may show as made."""
    seconds_to_interject: float | None = None
    """What is left of the window for moves out of turn."""
    wave: Handler | None = None
    """Lets that window go by, if it is waiting for me."""
    notes: Json = field(default_factory=dict)
    """What the layout last gave to `keep`, which outlasts a reload on this device."""
    keep: Callable[[Json], None] = field(default=lambda _: None)
    repaint: Callable[[], None] = field(default=lambda: None)

    def sends(self, move: Input) -> Handler | None:
        return partial(self.move, move) if self.move else None

    @property
    def bottom(self) -> int:
        """The seat that the table is seen from."""
        return self.me or 0

    @property
    def narration(self) -> str:
        """With long names cut, so that what happened still fits on its line."""
        names = [
            name if len(name) <= _NAME_IN_A_LINE else f"{name[: _NAME_IN_A_LINE - 1]}…"
            for name in self.event.get("names", self.names)
        ]
        return narrate(self.t, self.game, self.event | {"names": names}, names)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


class Layout(Protocol):
    """One is made for each table on show, so it may remember what the player has selected."""

    pauses: Mapping[str, float]
    """How many seconds each type of event stays on show before the next."""

    def draw(self, scene: Scene) -> list[Piece]:
        """The table's pieces, each in a box of the room and with a key, bottom first."""

    def standing(self, t: Words, public: Json, seat: int) -> str:
        """A few words on how a seat ended the game."""


def layout_for(game: str) -> Layout:
    layout: Layout = import_module(f"{__name__}.{game}.layout").LAYOUT()
    return layout


def emblem_for(game: str) -> tuple[str, ...]:
    """The three cards that stand for it on the home screen."""
    cards: tuple[str, ...] = import_module(f"{__name__}.{game}").EMBLEM
    return cards
