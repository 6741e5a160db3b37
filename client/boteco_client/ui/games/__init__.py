"""The interface of a game's layout. Each game has a package here, with a `layout.LAYOUT` class."""

from collections.abc import Callable, Mapping, Sequence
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
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.event_lines import event_lines
from boteco_client.ui.widgets.geometry import Box, Viewport

_DEFAULT_PAUSE_SECONDS = 0.5
_HAND_ONLY_CARDS, _HAND_ONLY_BUTTON = 1.6, 56
Statistics = Mapping[str, int]
Public = TypeVar("Public", bound=PublicView)
Private = TypeVar("Private", bound=PrivateView)


def _nothing(*_: object) -> None:
    """The default handler, as a replay takes no input."""


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[Public, Private]):
    """Everything that a layout may know: the current views, and what a tap can do."""

    t: Translator
    game: str
    viewport: Viewport
    seats: tuple[SeatView, ...]
    me: int | None
    order: tuple[int, ...]
    """The seats from the bottom, up the left, along the top and down the right."""
    public: Public
    private: Private
    event: Json
    can_move: bool = False
    """It is False in a pause, while events remain to be shown, or a move is unanswered."""
    acts_for_turn: bool = False
    """Whether this player moves for the seat on turn, which may be a guest's."""
    is_hand_only: bool = False
    """Whether the player has left the felt to a shared screen."""
    one_tap: bool = False
    """Whether the player has chosen to play and bid with one tap, and not two."""
    move: Callable[[Input], None] = _nothing
    """Makes a move, or shows why it is not allowed."""
    refuse: Callable[[str], None] = _nothing
    """Shows the refusal with this code."""
    sent: Input | None = None
    """The player's unanswered move, which a layout may show as already made."""
    take_back: Handler | None = None
    """Withdraws that move, while it waits for the claim window to close."""
    seconds_to_interject: float | None = None
    """The time left in the claim window."""
    wave: Handler | None = None
    """Passes on the claim window, if it is waiting for this player."""
    wait_action: NamedAction | None = None
    """Ends a wait, for example by going on without an absent player."""
    show_scores: Handler | None = None
    call_winner: Callable[[int], object] | None = None
    """Lets a player who is out predict the winner, once."""
    notes: Json = field(default_factory=dict)
    """What the layout last passed to `save_notes`. It survives a reload."""
    save_notes: Callable[[Json], None] = _nothing

    def move_action(self, move: Input) -> Handler:
        return Action(self.move, move)

    @property
    def is_my_turn(self) -> bool:
        return self.can_move and self.me in self.public.turn

    @property
    def widest_card(self) -> float:
        return self.viewport.widest_card * (_HAND_ONLY_CARDS if self.is_hand_only else 1)

    @property
    def button_height(self) -> float:
        return _HAND_ONLY_BUTTON * self.viewport.scale if self.is_hand_only else theme.TOUCH

    @property
    def bottom(self) -> int:
        return self.order[0]

    @property
    def narration(self) -> str:
        """Describes the event, with long names shortened to fit one line."""
        names = [shorten_name(name) for name in self.event.get("names", self.names)]
        return narrate(self.t, self.game, self.event | {"names": names}, names, self.me)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


class Layout(Generic[Public, Private]):
    """Draws one game's table. Each open table has its own, so it may hold a selection."""

    pauses: Mapping[str, float] = {}
    """How many seconds each type of event is shown before the next."""
    opens_round: str | None = None
    """The type of event that a replay jumps between."""
    ends_round: str | None = None
    """The type of event after which looking back starts a new page."""
    scoring_events: tuple[str, ...] = ()
    """The types of event that `scores` needs, besides the public view."""
    awards: Mapping[str, Callable[[Statistics], float]] = {}
    """Each award goes to the one player with the highest score by its function."""
    tv_height: float = 390
    """The height at which a shared screen draws the game, before it magnifies it."""

    def on_update(self, scene: Scene[Public, Private]) -> None:
        """Is called at every change, even while a sheet covers the table."""

    def draw(self, scene: Scene[Public, Private]) -> list[Piece]:
        """Returns the table's pieces, bottom first. Each has a key and a position.

        If the scene `is_hand_only`, it should draw only the hand and whatever a move needs.
        """
        raise NotImplementedError

    def draw_felt(self, scene: Scene[Public, Private], box: Box) -> list[Piece]:
        """Returns only the public pieces, for a replay or a shared screen."""
        raise NotImplementedError

    def on_key(self, scene: Scene[Public, Private], key: str) -> str | None:
        """Handles a key. Returns the key of the piece that is to take the focus, if any."""
        return None

    def pause_after(self, event: Json, turn: Sequence[int]) -> float:
        """Returns how many seconds an event is shown. `turn` is as the event left it."""
        return self.pauses.get(event["type"], _DEFAULT_PAUSE_SECONDS)

    def commentary(self, scene: Scene[Public, Private]) -> str:
        """Says what has just happened."""
        return scene.narration

    def past_round(
        self, scene: Scene[Public, Private], events: list[Json], rounds_ago: int
    ) -> list[ft.Control]:
        """Shows one round's events, for looking back."""
        return event_lines(scene.t, scene.game, events, scene.seats, scene.me)

    def forced_move(self, scene: Scene[Public, Private]) -> Input | None:
        """Returns the move that plays the player's only card, if there is one."""
        return None

    def tip_name(self, scene: Scene[Public, Private]) -> str:
        """Names the current situation, which the string `GAME.first.NAME` may explain."""
        return str(scene.event["type"])

    def moods(self, scene: Scene[Public, Private]) -> Mapping[int, Mood]:
        """Returns the seats that have reason to comment on the current event."""
        return {}

    def scores(self, scene: Scene[Public, Private], events: list[Json]) -> ft.Control | None:
        """Returns the score sheet, if the game keeps one."""
        return None

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        """Says in a few words how a seat ended the game."""
        return ""

    def cost(self, t: Translator, public: Public, amount: float) -> str:
        """Gives a unit to what the coach says that a move cost."""
        return t("table.points", count=amount)

    def summary(self, t: Translator, statistics: Statistics) -> str:
        """Says in a few words how a seat played."""
        return ""


@dataclass(frozen=True)
class Guide:
    """A first game, in which every card and move is known. The learner has seat 0."""

    rivals: tuple[str, ...]
    options: Json
    first: int
    shuffles: tuple[str, ...]
    script: tuple[str | tuple[int, Input], ...]
    """Moves by seat, and between them the names of captions under `GAME.guide`."""


def layout_for(game: str) -> Layout[Any, Any]:
    layout: Layout[Any, Any] = import_module(f"{__name__}.{game}.layout").LAYOUT()
    return layout


def emblem_for(game: str) -> tuple[str, ...]:
    cards: tuple[str, ...] = import_module(f"{__name__}.{game}").EMBLEM
    return cards


def guide_for(game: str) -> Guide:
    guide: Guide = import_module(f"{__name__}.{game}.guide").GUIDE
    return guide


def has_guide(game: str) -> bool:
    """Does not import the guide, which would delay the home screen."""
    return find_spec(f"{__name__}.{game}.guide") is not None


def lessons_for(game: str) -> dict[str, str]:
    """Returns the pictures that teach the rules, by the key of each one's caption."""
    pictures: Mapping[str, str] = import_module(f"{__name__}.{game}").LESSONS
    return {f"{game}.lesson.{name}": picture for name, picture in pictures.items()}


def terms_for(game: str) -> list[str]:
    """Returns the keys of the game's terms, whose strings read "term: meaning"."""
    return [f"{game}.word.{name}" for name in import_module(f"{__name__}.{game}").WORDS]
