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
from boteco.tables.seats import seat_spectator
from boteco.tables.views import HandFrame, Person, Spectator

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
        self._old_frames = list(table.match.hands)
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

    def apply_last_round(self, now: datetime) -> None:
        """Tells the game that this round is its last, once all who are here have agreed."""
        votes, table = self.table.last_round_votes, self.table
        here = [
            (number, seat)
            for number, seat in enumerate(table.seats)
            if seat.uid and not seat.away and not self.game.is_out(self.state, number)
        ]
        is_agreed = bool(here) and all(seat.uid in votes for _, seat in here)
        if is_agreed and self.turn and self.game.last_round:
            number, asker = min(here, key=lambda each: votes.index(each[1].uid or ""))
            self.table = announce(replace(table, last_round_votes=()), "last_round", asker, now)
            self._apply(number, self.game.last_round)

    def seat_latecomers(self, now: datetime) -> None:
        """Gives a new seat to each spectator whom the host has dealt in, if no hand is in play."""
        rule, is_between_deals = self.game.late_join, self.game.is_between_deals
        for each in (each for each in self.table.spectators if each.is_accepted):
            assert rule and is_between_deals
            if not self.turn or not rule.is_allowed(self.state):
                waiting = each.replace(is_accepted=False, wants="next_game")
                self.table = announce(self.table.with_spectator(waiting), "too_late", each, now)
            elif is_between_deals(self.state):
                self._seat_latecomer(each, rule.sit(each.name), now)

    def add_seat(self) -> None:
        """Tells a party that the table has one more seat, its last."""
        if party := self.game.party:
            newcomer = self.table.seats[-1]
            self._apply(0, party.sit(newcomer.name))
            self._authors.append(newcomer.author)

    def remove_seat(self, seat: int) -> None:
        """Tells a party that this seat has gone."""
        if party := self.game.party:
            self._apply(seat, party.leave)

    def sync_absences(self) -> None:
        """Tells a party who has gone away or come back."""
        party, away = self.game.party, self.table.away_seats
        if party is None or len(away) == len(self.table.seats):  # Someone must have the turn.
            return
        absent = set(party.absent(self.state))
        for seat in sorted(absent - away):
            self._apply(seat, party.step_in)
        for seat in sorted(away - absent):
            self._apply(seat, party.step_out)

    def play(self, seat: int, move: Input, *, stand_in: bool = False) -> None:
        """Applies a move that a person or a bot has chosen."""
        self._results.note_move(
            self._moves_made, seat, self.state, is_own=not stand_in, away=self.table.away_seats
        )
        self._apply(seat, move, chosen_by=None if stand_in else seat, stand_in=stand_in)
        if not self.game.is_out_of_turn(move.to_json()):
            self.step += 1

    def play_as_bot(self, seat: int, level: str) -> None:
        """Makes a bot's move. Out of turn, a bot may choose to make none."""
        views = self.game.public_view(self.state), self.game.bot_view(self.state, seat)
        if move := bots_for(self.game)[level](*views, self.rng):
            self.play(seat, move, stand_in=self.table.seats[seat].bot is None)

    def match(self) -> Match:
        frames = zip(self._new_frames, self._old_frames, strict=True)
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

    def _apply(
        self, seat: int, move: Input, *, chosen_by: int | None = None, stand_in: bool = False
    ) -> None:
        """The table's own moves come straight here. They leave `step` alone, so none goes stale."""
        shuffle, events = RandomShuffles(self.rng), list[Json]()
        for event, state in self.game.apply(self.state, seat, move, shuffle):
            is_first, self.state = not events, state
            events.append(event.to_json() | ({"stand_in": True} if stand_in and is_first else {}))
            self._publish(event, events[-1], chosen_by if is_first else None)
            # A table's own move deals nothing, and would show an heir the cards left in their seat.
            if not self.game.is_table_move(move):
                self._publish_hands()
        made = {"seat": seat} | move.model_dump(mode="json", exclude_none=True)
        self._moves_made += 1
        self._log.append(LogEntry(move=made, shuffles=tuple(shuffle.drawn), events=tuple(events)))
        if stand_in:
            self._log[-1]["stand_in"] = True

    def _seat_latecomer(self, latecomer: Spectator, sit: Input, now: datetime) -> None:
        number = len(self.table.seats)
        self.table = seat_spectator(self.table, latecomer)
        self.table = announce(self.table, "dealt_in", self.table.seats[number], now)
        self._authors.append(latecomer.uid)
        self._results.note_arrival(_holder(self.table, number, latecomer.uid, latecomer.name))
        self._apply(number, sit)
        self._old_frames.append(())
        self._new_frames.append([self._empty_hand(number, since=self._events[-1]["n"])])

    def _empty_hand(self, seat: int, since: int) -> HandFrame:
        return HandFrame(since=since, view=self.game.private_type(seat=seat, cards=()).to_json())

    def _log_handover(self, seat: int, heir: Person) -> None:
        """The heir sees no card until the next deal, not even those left from the last."""
        since = (self._new_frames[seat] or self._old_frames[seat])[-1].since
        self._new_frames[seat] = [self._empty_hand(seat, since)]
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

    def _publish_hands(self) -> None:
        views = _private_views(self.game, self.state, len(self._new_frames))
        for view, new, old in zip(views, self._new_frames, self._old_frames, strict=True):
            if view != (new or old)[-1].view:
                new.append(HandFrame(since=self._events[-1]["n"], view=view))


def _hand_over(table: Table, number: int, heir: Person, now: datetime) -> Table:
    seat = table.seats[number]
    taken = Seat(uid=heir.uid, name=heir.name, color=seat.color, ready=seat.ready)
    table = replace(
        table.without_spectator(heir.uid),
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
