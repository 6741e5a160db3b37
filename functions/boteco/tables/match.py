"""Running a game's moves at a table, and recording their events, hands and log."""

from dataclasses import replace
from datetime import datetime
from random import Random

from pydantic_core import to_json

from boteco.core.models import Input, Json
from boteco.games.bots import bots_for
from boteco.games.game import AnyGame, Event
from boteco.games.scoring import ScoredEvent
from boteco.games.shuffles import RandomShuffles
from boteco.tables.chat import announce
from boteco.tables.model import LogEntry, Match, Seat, Table
from boteco.tables.results import Holder, ResultBuilder
from boteco.tables.views import HandFrame, Person

# A commit's own events are always kept, so a client that keeps up misses none. These few more
# cover a skipped snapshot; each costs every move the time to encode it.
EARLIER_EVENTS_KEPT = 5
_EVENT_BYTES_KEPT = 64 * 1024


def new_match(table: Table, now: datetime, rng: Random) -> Match:
    game, names = table.rules, [seat.name for seat in table.seats]
    first, shuffle = rng.randrange(len(names)), RandomShuffles(rng)
    state = game.start(names, table.options, first, shuffle)
    return Match(
        names=tuple(names),
        authors=tuple(seat.author for seat in table.seats),
        holders=tuple(
            _holder(table, number, seat.uid, seat.name)
            for number, seat in enumerate(table.seats if game.scoring else ())
        ),
        rules_version=game.version,
        started_at=now,
        first=first,
        state=state,
        step=0,
        events=({"n": 1, "type": "started", "changes": game.public_view(state).to_json()},),
        hands=tuple(
            (HandFrame(since=1, view=view),)
            for view in _private_views(game, state, len(names) if table.seating.has_hands else 0)
        ),
        log=(LogEntry(move=None, shuffles=tuple(shuffle.drawn)),),
    )


class MatchRunner:
    """Makes the moves of one commit. `match` returns the game as they leave it."""

    def __init__(self, table: Table, rng: Random) -> None:
        assert table.match is not None
        self.table = table
        """Its `match` stays as it was before these moves."""
        self._before, self.rng = table.match, rng
        self.game, self.state = table.rules, table.state
        self._public = self.game.public_view(self.state).to_json()
        self.step, self._moves_made = table.match.step, table.match.moves_made
        self._authors = list(table.match.authors)
        self._results = ResultBuilder(self.game, table.match.holders)
        self._events, self._log = list(table.match.events), list(table.match.log)
        self._new_frames: list[list[HandFrame]] = [[] for _ in table.match.hands]

    @property
    def turn(self) -> tuple[int, ...]:
        return self.game.turn(self.state)

    @property
    def events_made(self) -> int:
        return int(self._events[-1]["n"] - self._before.events[-1]["n"])

    def apply_handovers(self, now: datetime) -> None:
        """Gives each promised seat to its heir, if no hand is in play."""
        is_between_deals = self.game.is_between_deals
        for number, seat in enumerate(self.table.seats):
            if seat.heir and self.game.is_out(self.state, number):
                self.table = self.table.with_seat(number, replace(seat, heir=None))
            elif seat.heir and self.turn and is_between_deals and is_between_deals(self.state):
                self._log_handover(number, seat.heir)
                self.table = _hand_over(self.table, number, seat.heir, now)

    def add_seat(self) -> None:
        """Tells a party that the table has one more seat, its last."""
        if party := self.game.party:
            newcomer = self.table.seats[-1]
            self.play(0, party.sit(newcomer.name), counts=False)
            self._authors.append(newcomer.author)

    def remove_seat(self, seat: int) -> None:
        """Tells a party that this seat has gone."""
        if party := self.game.party:
            self.play(seat, party.leave, counts=False)

    def sync_absences(self) -> None:
        """Tells a party who has gone away or come back."""
        party, away = self.game.party, self.table.away_seats
        if party is None or len(away) == len(self.table.seats):  # Someone must have the turn.
            return
        absent = set(party.absent(self.state))
        for seat in sorted(absent - away):
            self.play(seat, party.step_in, counts=False)
        for seat in sorted(away - absent):
            self.play(seat, party.step_out, counts=False)

    def play(self, seat: int, move: Input, *, counts: bool = True, stand_in: bool = False) -> None:
        """Applies a move. One that does not count leaves `step` alone, so no other goes stale."""
        shuffle, events = RandomShuffles(self.rng), list[Json]()
        self._results.note_move(
            self._moves_made, seat, self.state, is_own=not stand_in, away=self.table.away_seats
        )
        for event, state in self.game.apply(self.state, seat, move, shuffle):
            is_first, self.state = not events, state
            events.append(event.to_json() | ({"stand_in": True} if stand_in and is_first else {}))
            self._publish(event, events[-1], seat if is_first and not stand_in else None)
        made = move.model_dump(mode="json", exclude_none=True)
        if counts and not self.game.is_out_of_turn(made):
            self.step += 1
        self._moves_made += 1
        self._log.append(
            LogEntry(
                move={"seat": seat} | made, shuffles=tuple(shuffle.drawn), events=tuple(events)
            )
        )
        if stand_in:
            self._log[-1]["stand_in"] = True

    def play_as_bot(self, seat: int, level: str) -> None:
        """Makes a bot's move. Out of turn, a bot may choose to make none."""
        views = self.game.public_view(self.state), self.game.bot_view(self.state, seat)
        if move := bots_for(self.game)[level](*views, self.rng):
            self.play(seat, move, stand_in=self.table.seats[seat].bot is None)

    def match(self) -> Match:
        frames = zip(self._new_frames, self._before.hands, strict=True)
        return replace(
            self._before,
            state=self.state,
            step=self.step,
            moves_made=self._moves_made,
            authors=tuple(self._authors),
            holders=self._results.holders,
            events=_trim_to_size(self._events[-(self.events_made + EARLIER_EVENTS_KEPT) :])
            if self.events_made
            else tuple(self._events),
            hands=tuple(tuple(new) or old for new, old in frames),
            log=tuple(self._log),
        )

    def _log_handover(self, seat: int, heir: Person) -> None:
        """The heir sees no card until the next deal, not even those left from the last."""
        since = (self._new_frames[seat] or self._before.hands[seat])[-1].since
        no_cards = self.game.private_type(seat=seat, cards=()).to_json()
        self._new_frames[seat] = [HandFrame(since=since, view=no_cards)]
        names = [each.name for each in self.table.seats]
        self._events = [{"names": names} | event for event in self._events]
        self._log.append(LogEntry(move=None, shuffles=(), handover=(seat, heir.name)))
        self._authors.append(heir.uid)
        newcomer = _holder(self.table, seat, heir.uid, heir.name)
        self._results.note_handover(self._moves_made, newcomer, self.state)

    def _publish(self, event: Event, told: Json, chosen_by: int | None) -> None:
        number, public = self._events[-1]["n"] + 1, self.game.public_view(self.state)
        self._results.note_event(ScoredEvent(event, public, chosen_by))
        before, self._public = self._public, public.to_json()
        changes = {key: value for key, value in self._public.items() if value != before[key]}
        self._events.append(told | {"n": number, "changes": changes})
        views = _private_views(self.game, self.state, len(self._new_frames))
        for view, new, old in zip(views, self._new_frames, self._before.hands, strict=True):
            if view != (new or old)[-1].view:
                new.append(HandFrame(since=number, view=view))


def _hand_over(table: Table, number: int, heir: Person, now: datetime) -> Table:
    seat = table.seats[number]
    taken = Seat(uid=heir.uid, name=heir.name, color=seat.color, ready=seat.ready)
    table = replace(
        table,
        spectators=tuple(each for each in table.spectators if each != heir),
        forgotten_by=tuple(uid for uid in table.forgotten_by if uid != seat.uid),
    )
    return announce(table.with_seat(number, taken), "seated", taken, now, seat)


def _holder(table: Table, seat: int, uid: str | None, name: str) -> Holder:
    member = table.club.members.get(uid) if table.club and uid else None
    return Holder(seat=seat, uid=uid, name=name, member=member)


def _trim_to_size(kept: list[Json]) -> tuple[Json, ...]:
    while len(kept) > 1 and len(to_json(kept)) > _EVENT_BYTES_KEPT:
        kept = kept[max(1, len(kept) // 4) :]
    return tuple(kept)


def _private_views(game: AnyGame, state: object, seats: int) -> list[Json]:
    return [game.private_view(state, seat).to_json() for seat in range(seats)]
