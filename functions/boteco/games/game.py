"""All that tables, records and bots know about a game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Input, Json, Model, describe_error
from boteco.games.cards import Cards
from boteco.games.scoring import Scoring
from boteco.games.seating import CARDS, PARTY, Seating
from boteco.games.shuffles import Shuffle


class PublicView(Model):
    """What everyone may see. Built from named fields, never by trimming the state."""

    phase: str
    turn: tuple[int, ...]
    winners: tuple[int, ...]


class PrivateView(Model):
    """What one seat alone may see."""

    seat: int
    cards: Cards


class Event(Model):
    """Something that everyone saw happen."""

    type: str


Options = TypeVar("Options", bound=Input)
State = TypeVar("State")
Move = TypeVar("Move", bound=Input)


@dataclass(frozen=True)
class Choice(Generic[Move]):
    """A move that a player could reasonably think of making now."""

    move: Move
    barred: str | None = None
    """The code of the refusal that it would meet."""
    is_one_of_many: bool = False
    """Whether it stands for more moves of its type than can be listed, as any batch of cards."""


@dataclass(frozen=True, kw_only=True)
class OutOfTurnRule(Generic[State]):
    """A move made out of turn. So that it is fair online, the table holds a window open for it."""

    move: str
    ended_by: str
    """The move in turn that ends the chance, and so has to wait for the window."""
    seats: Callable[[State], list[int]]
    """Who could make it now."""
    seconds: Callable[[State], int]


@dataclass(frozen=True, kw_only=True)
class Party(Generic[State]):
    """What a game needs if names are to come and go while it runs."""

    seat_moves: tuple[type[Input], ...]
    """The moves that tell it so. The table makes them, so that a record has them."""
    sit: Callable[[str], Input]
    leave: Input
    step_out: Input
    step_in: Input
    names: Callable[[State], tuple[str, ...]]
    absent: Callable[[State], Collection[int]]
    """The seats that have stepped out."""


@dataclass(frozen=True, kw_only=True)
class Secrets(Generic[Options, State]):
    """Options that hold more than a game shows, as a deck does."""

    names: tuple[str, ...]
    shown_in: Callable[[Options, Iterable[State]], Options]
    """Options that replay these positions, and tell nothing more."""
    blanked: Callable[[Options], Options]
    """Options that replay any position, with nothing in them that a person typed."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Options, State, Move]):
    name: str
    version: int = 1
    """Of its rules. It is raised by any change after which an old record would play differently."""
    earlier_versions: tuple[Self, ...] = ()
    """The rules that running games and old records were dealt under."""
    players: range
    default_seats: int | None = None
    """If set, a table has this many seats unless told otherwise, and starts when they are full."""
    options_type: type[Options]
    state_type: TypeAdapter[State]
    """A frozen dataclass with an `options` field."""
    move_type: TypeAdapter[Move]

    start: Callable[[Sequence[str], Options, int, Shuffle], State]
    """(names, options, first seat, shuffle)"""

    apply: Callable[[State, int, Move, Shuffle], Iterable[tuple[Event, State]]]
    """(state, seat, move, shuffle): each thing that happens, and the state just after it.

    Raises a `Refusal` that depends on nothing hidden from that seat.
    """

    turn: Callable[[State], tuple[int, ...]]
    """The seats that the game waits for; none once it is over."""

    public: Callable[[State], PublicView]
    private: Callable[[State, int], PrivateView]

    public_type: type[PublicView] = PublicView
    private_type: type[PrivateView] = PrivateView
    choices: Callable[[Any, Any], Sequence[Choice[Any]]] = lambda _public, _private: ()
    """(public view, private view): every legal move, and the near misses with their reasons."""

    out_of_turn: OutOfTurnRule[State] | None = None
    party: Party[State] | None = None
    scoring: Scoring | None = None
    secrets: Secrets[Options, State] | None = None

    players_needed: Callable[[Options], int] = lambda _: 0
    """The fewest with whom these options make a game, if that is more than usual."""
    is_between_deals: Callable[[State], bool] | None = None
    """Whether no hand is in play, so that a seat may pass on. None in a game of one deal."""

    is_out: Callable[[State, int], bool] = lambda _state, _seat: False
    """Whether a seat has no further part in the game."""

    hands: Callable[[State], tuple[Cards, ...]] = lambda _: ()
    """Every hand, for the replay of a finished game."""

    public_options: Callable[[Options], Json] = Input.to_json
    """The options, less anything in them that is secret."""

    recall: Callable[[State, int], PrivateView] | None = None
    """For bots: the private view, with what a player in that seat could have remembered."""

    @property
    def seating(self) -> Seating:
        return PARTY if self.party else CARDS

    def at_version(self, version: int) -> Self:
        for game in (self, *self.earlier_versions):
            if game.version == version:
                return game
        raise Refusal("newer_format", f"This needs version {version} of the rules; update Boteco.")

    def known_to(self, state: State, seat: int) -> PrivateView:
        return (self.recall or self.private)(state, seat)

    def is_out_of_turn(self, move: Json) -> bool:
        return self.out_of_turn is not None and move.get("type") == self.out_of_turn.move

    def dump_state(self, state: State) -> Json:
        """Without its options, which the table keeps."""
        dumped: Json = self.state_type.dump_python(state, mode="json", exclude={"options"})
        return dumped

    def load_state(self, dumped: Json, options: Options) -> State:
        return self.state_type.validate_python(dumped | {"options": options})

    def parse_options(self, raw: object) -> Options:
        try:
            return self.options_type.model_validate(raw)
        except ValidationError as error:
            raise Malformed("bad_options", describe_error(error)) from None

    def parse_move(self, raw: object) -> Move:
        try:
            return self.move_type.validate_python(raw)
        except ValidationError as error:
            raise Malformed("bad_move", describe_error(error)) from None

    def require_players(self, count: int) -> None:
        if count not in self.players:
            fewest, most = self.players[0], self.players[-1]
            raise Malformed("bad_seats", f"{self.name} is for {fewest} to {most} players.")


AnyGame = Game[Any, Any, Any]
