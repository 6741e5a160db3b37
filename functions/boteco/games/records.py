"""Game records, which hold every shuffle and move, and their replay."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt, ValidationError

from boteco.core.errors import Malformed, Refusal
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.models import Json, Model, describe_error, encode_json
from boteco.games.cards import Cards
from boteco.games.game import AnyGame, Event, PrivateView, PublicView
from boteco.games.registry import get_game
from boteco.games.scoring import Counts, Result, ScoredEvent, Walkout
from boteco.games.seats import with_seat
from boteco.games.shuffles import RecordedShuffles
from boteco.games.table_moves import Sit


class Handover(Model):
    """A seat passed to another person, just before the move of this number."""

    move: StrictInt
    seat: StrictInt
    name: str


class Record(Model):
    format: Annotated[StrictInt, Field(ge=1)] = FORMAT
    game: str
    rules_version: Annotated[StrictInt, Field(ge=1)] = 1
    players: tuple[str, ...]
    """The names at the start of the game. A latecomer's is in their `sit` move."""
    options: Json = Field(default_factory=dict)
    first: StrictInt = 0
    shuffles: tuple[tuple[str, ...], ...] = ()
    moves: tuple[Any, ...]
    """Each is a move with its `seat`. `replay` validates them, so as to say which is wrong."""
    stand_ins: tuple[StrictInt, ...] = ()
    """The numbers of the moves that a bot chose for a person."""
    handovers: tuple[Handover, ...] = ()
    walkouts: tuple[Walkout, ...] = ()
    ended_early: StrictBool = False
    """It is for readers. A replay learns the same from the `last_round` move."""

    def to_json(self) -> Json:
        optional = ("rules_version", "stand_ins", "handovers", "walkouts", "ended_early")
        fields = Record.model_fields
        unused = {name for name in optional if getattr(self, name) == fields[name].default}
        return self.model_dump(mode="json", exclude=unused)


class IllegalMove(Refusal):
    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.code, cause.message)
        self.index = index


@dataclass(frozen=True)
class ReplayedMove:
    seat: int
    data: Json
    by_stand_in: bool
    by_last_holder: bool
    """Whether it was chosen by whoever held the seat at the end, and not by the table."""


@dataclass(frozen=True)
class ReplayFrame:
    """An event and the game just after it. The first frame of a replay has no event."""

    game: AnyGame
    state: Any
    names: tuple[str, ...]
    """Who held each seat at that point."""
    walkouts: tuple[Walkout, ...]
    """All the walkouts of the game, including later ones."""
    event: Event | None = None
    move: ReplayedMove | None = None
    """It is set only on the first of the frames that a move causes."""

    @cached_property
    def public(self) -> PublicView:
        return self.game.public_view(self.state)

    @property
    def hands(self) -> tuple[Cards, ...]:
        return self.game.hands(self.state)

    def private(self, seat: int) -> PrivateView:
        return self.game.private_view(self.state, seat)

    @property
    def chosen_by(self) -> int | None:
        return self.move.seat if self.move and self.move.by_last_holder else None

    def event_json(self) -> Json:
        """Returns the event as a table publishes it."""
        event = self.event.to_json() if self.event else {"type": "started"}
        return event | ({"stand_in": True} if self.move and self.move.by_stand_in else {})


def parse_record(raw: object) -> Record:
    if not isinstance(raw, dict):
        raise Malformed("bad_record", "A record is a JSON object.")
    require_known_format(raw)
    for field in Record.model_fields:
        try:
            encode_json(raw.get(field))
        except ValueError:
            raise Malformed("bad_record", f"{field}: broken text, or nested too deeply.") from None
    try:
        return Record.model_validate(raw)
    except ValidationError as error:
        raise Malformed("bad_record", describe_error(error)) from None


def replay(record: Record) -> Iterator[ReplayFrame]:
    """Plays a record through, raising `IllegalMove` at the first move that the rules refuse."""
    game, names = get_game(record.game).at_version(record.rules_version), record.players
    game.require_players(len(names))
    _require_known_seats(game, record)
    shuffle, stand_ins = RecordedShuffles(record.shuffles), set(record.stand_ins)
    held_since = {each.seat: each.move for each in record.handovers}
    state = game.start(names, game.parse_options(record.options), record.first, shuffle)
    yield ReplayFrame(game, state, names, record.walkouts)
    for index, entry in enumerate(record.moves):
        for handover in (each for each in record.handovers if each.move == index):
            names = with_seat(names, handover.seat, handover.name)
        names = game.party.names(state) if game.party else names
        try:
            seat, data = _split_entry(entry, range(len(names) + _is_late_sit(game, entry)))
            move = game.parse_move(data)
            transitions = list(game.apply(state, seat, move, shuffle))
        except Refusal as refusal:
            raise IllegalMove(index, refusal) from None
        if game.late_join and isinstance(move, Sit):
            names = (*names, move.name)
        is_own = index not in stand_ins and not game.is_table_move(move)
        by_last_holder = is_own and index >= held_since.get(seat, 0)
        replayed: ReplayedMove | None = ReplayedMove(seat, data, index in stand_ins, by_last_holder)
        for event, state in transitions:
            yield ReplayFrame(game, state, names, record.walkouts, event, replayed)
            replayed = None


def result_of(frames: Sequence[ReplayFrame]) -> Result | None:
    """Returns None if the game is not over, or is one that nobody wins."""
    last, scoring = frames[-1], frames[-1].game.scoring
    if scoring is None or last.public.turn:
        return None
    counts: list[Counts] = [{} for _ in last.names]
    for frame in frames[1:]:
        scored = ScoredEvent(frame.event, frame.public, frame.chosen_by)
        for seat, seat_counts in enumerate(counts[: len(frame.names)]):
            seat_counts.update(scoring.count(seat_counts, scored, seat))
    return scoring.result(last.public, counts, last.walkouts)


def _require_known_seats(game: AnyGame, record: Record) -> None:
    sits = [index for index, entry in enumerate(record.moves) if _is_late_sit(game, entry)]
    named = [
        (record.first, 0),
        *((each.seat, each.move) for each in record.handovers),
        *((each.seat, len(record.moves)) for each in record.walkouts),
    ]
    for seat, move in named:
        seats = range(len(record.players) + bisect_left(sits, move))
        if seat not in seats:
            fields = "first, handovers, walkouts"
            raise Malformed("bad_record", f"{fields}: a seat is 0 to {seats[-1]}.")


def _is_late_sit(game: AnyGame, entry: object) -> bool:
    return game.late_join is not None and isinstance(entry, dict) and entry.get("type") == "sit"


def _split_entry(entry: object, seats: range) -> tuple[int, Json]:
    move = dict(entry) if isinstance(entry, dict) else {}
    seat = move.pop("seat", None)
    if type(seat) is not int or seat not in seats:
        raise Malformed("bad_move", f"A move is an object with a seat, 0 to {seats[-1]}.")
    return seat, move
