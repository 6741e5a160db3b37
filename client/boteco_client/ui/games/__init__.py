"""One table layout a game: a package of the game's name, whose `layout.LAYOUT` makes one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

import flet as ft

from boteco.core.models import Input, Json
from boteco.games.game import PrivateView, PublicView
from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate, shorten_name
from boteco_client.state.action import Action, Handler, NamedAction
from boteco_client.state.table.speech import Mood
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box, Viewport

Statistics = Mapping[str, int]
Public = TypeVar("Public", bound=PublicView)
Private = TypeVar("Private", bound=PrivateView)


def _nothing(*_: object) -> None:
    """In a replay, the table does not answer."""


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[Public, Private]):
    """All that a layout may know: the views on show, and what a tap can do."""

    t: Translator
    game: str
    viewport: Viewport
    seats: tuple[SeatView, ...]
    me: int | None
    """None for a spectator."""
    order: tuple[int, ...]
    """The seats from the bottom, up the left, along the top and down the right."""
    public: Public
    private: Private
    event: Json
    """The event that led to these views."""
    can_move: bool = False
    """Not while events are still to be shown, or my last move is on its way."""
    acts_for_turn: bool = False
    """Whether the seat on turn is mine to move."""
    move: Callable[[Input], None] = _nothing
    """Makes it, or says why not."""
    refuse: Callable[[str], None] = _nothing
    """Says the refusal of this code."""
    sent: Input | None = None
    """My move that is on its way, which a layout may show as made."""
    take_back: Handler | None = None
    """While that move is waiting for the window to close."""
    seconds_to_interject: float | None = None
    """What is left of the window for moves out of turn."""
    wave: Handler | None = None
    """Lets that window go by, if it is waiting for me."""
    wait_action: NamedAction | None = None
    """Out of a wait: to take my seat back, or to go on without someone."""
    show_scores: Handler | None = None
    call_winner: Callable[[int], object] | None = None
    """While I am out, and have yet to."""
    notes: Json = field(default_factory=dict)
    """What the layout last gave to `keep`, which outlasts a reload on this device."""
    save_notes: Callable[[Json], None] = _nothing

    def move_action(self, move: Input) -> Handler:
        return Action(self.move, move)

    @property
    def is_my_turn(self) -> bool:
        return self.can_move and self.me in self.public.turn

    @property
    def bottom(self) -> int:
        """The seat that the table is seen from."""
        return self.order[0]

    @property
    def narration(self) -> str:
        """With long names cut, so that what happened still fits on its line."""
        names = [shorten_name(name) for name in self.event.get("names", self.names)]
        return narrate(self.t, self.game, self.event | {"names": names}, names)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


class Layout(Generic[Public, Private]):
    """One is made for each table on show, so it may remember what the player has selected."""

    pauses: Mapping[str, float] = {}
    """How many seconds each type of event stays on show before the next."""
    opens_round: str | None = None
    """The type of event that a replay jumps between."""
    scoring_events: tuple[str, ...] = ()
    """The types of event that `scores` needs, besides the public view. The last ends a round."""
    awards: Mapping[str, Callable[[Statistics], float]] = {}
    """Each goes to the one player with the most of it."""

    def follow(self, scene: Scene[Public, Private]) -> None:
        """Is told of every change, whether or not the table is in sight."""

    def draw(self, scene: Scene[Public, Private]) -> list[Piece]:
        """The table's pieces, each in a box of the room and with a key, bottom first."""
        raise NotImplementedError

    def draw_felt(self, scene: Scene[Public, Private], box: Box) -> list[Piece]:
        """Only what everyone sees, for a replay."""
        raise NotImplementedError

    def forced_move(self, scene: Scene[Public, Private]) -> Input | None:
        """On my turn, my only card."""
        return None

    def tip_name(self, scene: Scene[Public, Private]) -> str:
        """A name for what is on show, which `GAME.first` may explain."""
        return str(scene.event["type"])

    def moods(self, scene: Scene[Public, Private]) -> Mapping[int, Mood]:
        """The seats that have reason to say something about the event on show."""
        return {}

    def scores(self, scene: Scene[Public, Private], events: list[Json]) -> ft.Control | None:
        """The score sheet, if the game keeps one."""
        return None

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        """A few words on how a seat ended the game."""
        return ""

    def summary(self, t: Translator, statistics: Statistics) -> str:
        """A few more on how it played."""
        return ""


@dataclass(frozen=True)
class Guide:
    """A first game, in which every card and move is known. The learner has seat 0."""

    rivals: tuple[str, ...]
    options: Json
    first: int
    shuffles: tuple[str, ...]
    script: tuple[str | tuple[int, Input], ...]
    """Moves by seat, and between them the names of what to say, under `GAME.guide`."""


def layout_for(game: str) -> Layout[Any, Any]:
    layout: Layout[Any, Any] = import_module(f"{__name__}.{game}.layout").LAYOUT()
    return layout


def emblem_for(game: str) -> tuple[str, ...]:
    """The three cards that stand for it on the home screen."""
    cards: tuple[str, ...] = import_module(f"{__name__}.{game}").EMBLEM
    return cards


def guide_for(game: str) -> Guide:
    guide: Guide = import_module(f"{__name__}.{game}.guide").GUIDE
    return guide


def has_guide(game: str) -> bool:
    """Without importing it, which the home screen would wait for."""
    return find_spec(f"{__name__}.{game}.guide") is not None


def lessons_for(game: str) -> dict[str, str]:
    """Its rules in a few pictures, each under the key of its caption."""
    pictures: Mapping[str, str] = import_module(f"{__name__}.{game}").LESSONS
    return {f"{game}.lesson.{name}": picture for name, picture in pictures.items()}


def terms_for(game: str) -> list[str]:
    """The keys of its words, each of which reads "word: meaning"."""
    return [f"{game}.word.{name}" for name in import_module(f"{__name__}.{game}").WORDS]
