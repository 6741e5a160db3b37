"""During the game: a person's move, the bots' turns after it, and the trace that they leave."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from boteco.bots import bots_for
from boteco.games.protocol import Event
from boteco.games.shuffles import RandomShuffles
from boteco.model import Input, Json
from boteco.refusals import Refusal
from boteco.tables.documents import HandFrame
from boteco.tables.table import LogEntry, Match, Table

# Enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_A_COMMIT = 16
BOT_REST = timedelta(seconds=1)
# More than one commit can make, so that a client that keeps up misses none.
EVENTS_KEPT = 40


def start(table: Table, now: datetime, chance: Random) -> Table:
    game, players = table.rules, len(table.seats)
    first, shuffle = chance.randrange(players), RandomShuffles(chance)
    state = game.start(players, game.parse_options(table.options), first, shuffle)
    match = Match(
        first=first,
        state=game.state_type.dump_python(state, mode="json"),
        step=0,
        events=({"n": 1, "type": "started", "changes": game.public(state).to_json()},),
        hands=tuple(
            (HandFrame(since=1, view=game.private(state, seat).to_json()),)
            for seat in range(players)
        ),
        log=(LogEntry(move=None, shuffles=tuple(shuffle.drawn)),),
    )
    return _Turns(table, match, chance).finish(now)


def move(
    table: Table, uid: str, raw: Json, step: int | None, now: datetime, chance: Random
) -> Table:
    seat = table.seat_of(uid)
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    chosen = table.rules.parse_move(raw)
    if step is not None and step != table.match.step:
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    turns = _Turns(table, table.match, chance)
    turns.play(seat, chosen)
    return turns.finish(now)


def tick(table: Table, uid: str, now: datetime, chance: Random) -> Table:
    table.seat_of(uid)
    if table.match is None or table.due_at is None or now < table.due_at:
        return table
    return _Turns(table, table.match, chance).finish(now)


class _Turns:
    """The moves of one commit."""

    def __init__(self, table: Table, match: Match, chance: Random) -> None:
        self._table, self._match, self._chance = table, match, chance
        self._game = table.rules
        self._state = self._game.state_type.validate_python(match.state)
        self._public = self._game.public(self._state).to_json()
        self._step = match.step
        self._events, self._log = list(match.events), list(match.log)
        self._new_frames: list[list[HandFrame]] = [[] for _ in table.seats]

    def play(self, seat: int, move: Input) -> None:
        shuffle = RandomShuffles(self._chance)
        if seat in self._game.turn(self._state):
            self._step += 1
        for event, state in self._game.apply(self._state, seat, move, shuffle):
            self._state = state
            self._publish(event)
        entry = {"seat": seat} | move.model_dump(mode="json", exclude_none=True)
        self._log.append(LogEntry(move=entry, shuffles=tuple(shuffle.drawn)))

    def finish(self, now: datetime) -> Table:
        """Lets the bots play, and returns the table as it then stands."""
        for _ in range(BOT_MOVES_A_COMMIT):
            if (waiting := self._bot_on_turn()) is None:
                break
            seat, level = waiting
            views = self._game.public(self._state), self._game.private(self._state, seat)
            self.play(seat, bots_for(self._game)[level](*views, self._chance))
        frames = zip(self._new_frames, self._match.hands, strict=True)
        return replace(
            self._table,
            status="playing" if self._game.turn(self._state) else "finished",
            due_at=now + BOT_REST if self._bot_on_turn() else None,
            match=replace(
                self._match,
                state=self._game.state_type.dump_python(self._state, mode="json"),
                step=self._step,
                events=tuple(self._events[-EVENTS_KEPT:]),
                hands=tuple(tuple(new) or old for new, old in frames),
                log=tuple(self._log),
            ),
        )

    def _bot_on_turn(self) -> tuple[int, str] | None:
        for seat in self._game.turn(self._state):
            if level := self._table.seats[seat].bot:
                return seat, level
        return None

    def _publish(self, event: Event) -> None:
        number = self._events[-1]["n"] + 1
        before, self._public = self._public, self._game.public(self._state).to_json()
        changes = {key: value for key, value in self._public.items() if value != before[key]}
        self._events.append(event.to_json() | {"n": number, "changes": changes})
        for seat, frames in enumerate(self._new_frames):
            view = self._game.private(self._state, seat).to_json()
            if view != (frames or self._match.hands[seat])[-1].view:
                frames.append(HandFrame(since=number, view=view))
