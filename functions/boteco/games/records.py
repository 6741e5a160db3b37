"""A game record: enough to play a game again, card for card."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pydantic import Field, StrictInt, ValidationError

from boteco.formats import FORMAT, require_known_format
from boteco.games.cards import Cards
from boteco.games.protocol import Event, PrivateView, PublicView
from boteco.games.registry import game_named
from boteco.games.shuffles import RecordedShuffles
from boteco.model import Json, Model, first_problem
from boteco.refusals import Malformed, Refusal


class Record(Model):
    format: Annotated[StrictInt, Field(ge=1)] = FORMAT
    game: str
    players: tuple[str, ...]
    options: Json = Field(default_factory=dict)
    first: StrictInt = 0
    shuffles: tuple[tuple[str, ...], ...] = ()
    moves: tuple[Any, ...]
    """Each a move with its `seat`. They are checked as they are played, to say which is wrong."""


class IllegalMove(Refusal):
    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.code, cause.message)
        self.index = index


@dataclass(frozen=True)
class Moment:
    """An event, or none at the start, and what everyone could see just after it."""

    event: Event | None
    public: PublicView
    hands: tuple[Cards, ...]
    private: Callable[[int], PrivateView]
    move: tuple[int, Json] | None = None
    """The seat and the move, on the first moment that follows from it."""


def parse_record(raw: object) -> Record:
    if not isinstance(raw, dict):
        raise Malformed("bad_record", "A record is a JSON object.")
    require_known_format(raw)
    try:
        return Record.model_validate(raw)
    except ValidationError as error:
        raise Malformed("bad_record", first_problem(error)) from None


def replay(record: Record) -> Iterator[Moment]:
    """Plays a record through, raising `IllegalMove` at the first move that the rules refuse."""
    game = game_named(record.game)
    seats = range(len(record.players))
    game.require_players(len(seats))
    if record.first not in seats:
        raise Malformed("bad_record", f"first: must be a seat, 0 to {seats[-1]}.")
    shuffle = RecordedShuffles(record.shuffles)
    state = game.start(record.players, game.parse_options(record.options), record.first, shuffle)

    def moment(event: Event | None, made: tuple[int, Json] | None = None) -> Moment:
        return Moment(
            event, game.public(state), game.hands(state), partial(game.private, state), made
        )

    yield moment(None)
    for index, entry in enumerate(record.moves):
        seats = range(game.party.size(state)) if game.party else seats
        try:
            seat, move = _seat_and_move(entry, seats)
            steps = list(game.apply(state, seat, game.parse_move(move), shuffle))
        except Refusal as refusal:
            raise IllegalMove(index, refusal) from None
        for place, (event, after) in enumerate(steps):
            state = after
            yield moment(event, None if place else (seat, move))


def _seat_and_move(entry: object, seats: range) -> tuple[int, Json]:
    move = dict(entry) if isinstance(entry, dict) else {}
    seat = move.pop("seat", None)
    if type(seat) is not int or seat not in seats:
        raise Malformed("bad_move", f"A move is an object with a seat, 0 to {seats[-1]}.")
    return seat, move
