"""The interface between a game's rules and the code that runs any game.

`docs/adding-a-game.md` builds a small game on it.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Input, Json, Model, describe_error
from boteco.games.cards import Cards
from boteco.games.scoring import Scoring
from boteco.games.seats import CARD_SEATING, PARTY_SEATING, Seating
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import LastRound, Sit


class PublicView(Model):
    """What everyone may see. It is built from named fields, never by trimming the state."""

    phase: str
    """Each game names its own phases, and generic code does not interpret them."""
    turn: tuple[int, ...]
    winners: tuple[int, ...]
    last_round: bool = False
    """Whether the players have agreed on a last round."""
    ended_early: bool = False
    """Whether that ended a game which would otherwise have gone on."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the game has ended. `turn` cannot tell: it may be empty in mid-move too."""

    @property
    def deal_move(self) -> Input | None:
        """The move that deals, if the game is waiting for it. A client may send it unasked."""
        return None


class PrivateView(Model):
    """What only one seat may see."""

    seat: int
    cards: Cards


class Event(Model):
    """Something that everyone saw happen."""

    type: str


class LastRoundAgreed(Event):
    type: Literal["last_round"] = "last_round"


class Sat(Event):
    """A latecomer took this seat. It holds no name, so that erasing one leaves events alone."""

    type: Literal["sat"] = "sat"
    seat: int


Options = TypeVar("Options", bound=Input)
State = TypeVar("State")
Move = TypeVar("Move", bound=Input)

Transition = tuple[Event, State]
"""An event, and the state just after it."""


@dataclass(frozen=True)
class Choice(Generic[Move]):
    """A move that a player might try now, whether or not it is legal."""

    move: Move
    refusal_code: str | None = None
    """Why the rules would refuse the move, or None if it is legal."""
    is_example: bool = False
    """Whether it stands for more moves of its type than can be listed, such as any set of cards."""


@dataclass(frozen=True, kw_only=True)
class OutOfTurnRule(Generic[State]):
    """A move that is made out of turn. The table pauses for it, so that it is fair online."""

    move: str
    """The move's type."""
    ended_by: str
    """The type of the move in turn that ends the opportunity, and so must wait for the pause."""
    seats: Callable[[State], list[int]]
    """Lists the seats that could make the move now."""
    seconds: Callable[[State], int]
    """Gives the length of the pause."""


@dataclass(frozen=True, kw_only=True)
class Party(Generic[State]):
    """How the table tells a party game that players have come or gone while it runs."""

    seat_moves: tuple[type[Input], ...]
    """The types of the four moves below. Only the table makes them, and records include them."""
    sit: Callable[[str], Input]
    leave: Input
    step_out: Input
    step_in: Input
    names: Callable[[State], tuple[str, ...]]
    absent: Callable[[State], Collection[int]]
    """Lists the seats that have stepped out."""


@dataclass(frozen=True, kw_only=True)
class LateJoin(Generic[State]):
    """How the table deals a newcomer into a card game that has started."""

    sit: Callable[[str], Input] = lambda name: Sit(name=name)
    """Takes a name, and returns the move that the table makes for the new seat, between deals."""
    is_allowed: Callable[[State], bool]
    """Tells, in any phase, whether the next deal could take a newcomer. It counts no seats."""


class Cell(NamedTuple):
    """The place of one figure in a round of a score sheet."""

    column: str
    seat: int


Figures = Mapping[Cell, int]
SheetStep = tuple[int | None, Event, State]
"""The seat whose move this is, if any, and its transition."""


@dataclass(frozen=True, kw_only=True)
class SheetRules(Generic[State]):
    """How a game is scored from written figures, when it is played with a real pack.

    The other functions take the state that `open_round` returned.
    """

    columns: tuple[str, ...]
    """What is written down for each seat in a round."""
    options: tuple[str, ...]
    """The house rules that concern the sheet."""
    open_round: Callable[[State], State]
    """Starts the next round, with no cards."""
    seats: Callable[[State], Sequence[int]]
    """Lists the seats that play the round, in the order that they give their figures."""
    check: Callable[[State, Figures], None]
    """Raises a `Refusal` if no round could have these figures, which may be only some."""
    play: Callable[[State, Figures], Iterable[SheetStep[State]]]
    """Takes all of a round's figures, and scores it."""
    implied: Callable[[State, Figures], Figures] = lambda _state, _figures: {}
    """Returns the figures that follow from these, so that nobody need write them."""


@dataclass(frozen=True, kw_only=True)
class SecretOptions(Generic[Options, State]):
    """The options that players may not read, such as a deck that the host wrote."""

    names: tuple[str, ...]
    public_options: Callable[[Options], Json]
    """Returns all the options, without what is secret in them."""
    redact_unseen: Callable[[Options, Iterable[State]], Options]
    """Returns options that replay these states, and hold no secret that the states did not show."""
    redact_all: Callable[[Options], Options]
    """Returns options that replay any state, and hold nothing that a person typed."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Options, State, Move]):
    """A game's rules, as pure functions. Leaving out an optional field reveals nothing."""

    name: str
    players: range
    options_type: type[Options]
    state_type: TypeAdapter[State]
    """The state is a frozen dataclass with an `options` field."""
    move_type: TypeAdapter[Move]
    public_type: type[PublicView]
    private_type: type[PrivateView]

    start: Callable[[Sequence[str], Options, int, Shuffle], State]
    """Takes the names, the options, the first seat and a shuffle, and returns the first state."""
    apply: Callable[[State, int, Move, Shuffle], Iterable[Transition[State]]]
    """Takes a state, a seat, its move and a shuffle, and yields each thing that happens.

    An illegal move raises a `Refusal`, which must depend on nothing hidden from that seat.
    """
    turn: Callable[[State], tuple[int, ...]]
    """Lists the seats that the game is waiting for. There are none once it is over."""
    public_view: Callable[[State], PublicView]
    private_view: Callable[[State, int], PrivateView]
    choices: Callable[[Any, Any], Sequence[Choice[Any]]]
    """Takes a seat's two views, and lists its legal moves and the tempting illegal ones."""

    version: int = 1
    """It is raised by any change to the rules after which an old record would play differently."""
    earlier_versions: tuple[Self, ...] = ()
    """The rules that running games and old records may still need."""
    default_seats: int | None = None
    """If set, a table has this many seats unless told otherwise, and starts when they are full."""
    scoring: Scoring | None = None
    """None if nobody wins."""
    out_of_turn: OutOfTurnRule[State] | None = None
    last_round: Input | None = None
    """The move that ends the game early. The table makes it, for any seat and in any phase."""
    late_join: LateJoin[State] | None = None
    sheet: SheetRules[State] | None = None
    party: Party[State] | None = None
    secrets: SecretOptions[Options, State] | None = None

    players_needed: Callable[[Options], int] = lambda _options: 0
    """Gives the fewest players that these options need, where that is more than usual."""
    is_between_deals: Callable[[State], bool] | None = None
    """Tells whether no hand is in play. Only then may a seat pass on, so without it none does."""
    is_out: Callable[[State, int], bool] = lambda _state, _seat: False
    """Tells whether a seat has been eliminated."""
    hands: Callable[[State], tuple[Cards, ...]] = lambda _state: ()
    """Lists every hand, for the replay of a finished game."""
    recall: Callable[[State, int], PrivateView] | None = None
    """Returns the private view together with what a player in that seat could remember."""

    @property
    def seating(self) -> Seating:
        return PARTY_SEATING if self.party else CARD_SEATING

    def at_version(self, version: int) -> Self:
        for game in (self, *self.earlier_versions):
            if game.version == version:
                return game
        raise Refusal("newer_format", f"This needs version {version} of the rules; update Boteco.")

    def bot_view(self, state: State, seat: int) -> PrivateView:
        """Returns what bots and hints are given besides the public view."""
        return (self.recall or self.private_view)(state, seat)

    def public_options(self, options: Options) -> Json:
        return self.secrets.public_options(options) if self.secrets else options.to_json()

    def is_out_of_turn(self, move: Json) -> bool:
        return self.out_of_turn is not None and move.get("type") == self.out_of_turn.move

    def is_table_move(self, move: Input) -> bool:
        """Tells whether only the table may make this move, and never a player."""
        seat_moves = self.party.seat_moves if self.party else ()
        return isinstance(move, (LastRound, Sit, *seat_moves))

    def dump_state(self, state: State) -> Json:
        """Serializes a state without its options, which the table stores separately."""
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
