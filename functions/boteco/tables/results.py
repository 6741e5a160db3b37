"""A card game's result, which is built move by move and is fixed to those who were dealt in."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from boteco.core.models import Model
from boteco.games.game import AnyGame
from boteco.games.scoring import Counts, Result, ScoredEvent, Walkout


@dataclass(frozen=True, kw_only=True)
class Holder:
    """One person's or bot's time in a seat."""

    seat: int
    uid: str | None
    name: str
    member: int | None = None
    """Their number in the table's club, if they were in it when they were dealt in."""
    has_moved: bool = False
    walkout: Walkout | None = None
    """Since when a bot has played for them, while they stay away."""
    counts: Counts = field(default_factory=dict)


class Participant(Model):
    """Someone whom a game counts for, because they made a move of their own in it."""

    uid: str
    name: str
    seat: int
    member: int | None
    place: int
    won: bool
    left: bool
    statistics: dict[str, int]


class GameResult(Model):
    """What histories, clubs, screens and records all read."""

    by_seat: Result
    participants: tuple[Participant, ...]
    walkouts: tuple[Walkout, ...] = ()


class ResultBuilder:
    """Keeps a game's holders in step with its moves."""

    def __init__(self, game: AnyGame, holders: tuple[Holder, ...]) -> None:
        self._game, self._holders = game, list(holders)

    @property
    def holders(self) -> tuple[Holder, ...]:
        """The holders, in the order that they were dealt in."""
        return tuple(self._holders)

    def note_move(
        self, number: int, seat: int, state: object, *, is_own: bool, away: Collection[int]
    ) -> None:
        """`number` counts the game's moves, and `state` is the one before this move."""
        for at, holder in self._seated():
            if holder.seat == seat and is_own:
                self._holders[at] = replace(holder, has_moved=True, walkout=None)
            elif holder.seat == seat and seat in away:
                self._holders[at] = self._with_walkout(holder, number, state)
            elif holder.walkout and holder.seat not in away:
                self._holders[at] = replace(holder, walkout=None)

    def note_event(self, scored: ScoredEvent) -> None:
        for at, holder in self._seated():
            assert self._game.scoring is not None
            if changes := self._game.scoring.count(holder.counts, scored, holder.seat):
                self._holders[at] = replace(holder, counts=holder.counts | changes)

    def note_arrival(self, latecomer: Holder) -> None:
        self._holders.append(latecomer)

    def note_handover(self, number: int, newcomer: Holder, state: object) -> None:
        at, holder = self._seated()[newcomer.seat]
        self._holders[at] = self._with_walkout(holder, number, state)
        self._holders.append(newcomer)

    def result(self, state: object, away: Collection[int], banned: Collection[str]) -> GameResult:
        """Returns the final result. Someone who was banned keeps their seat's place."""
        assert self._game.scoring is not None
        seated = [holder for _, holder in self._seated()]
        gone = (each for each in seated if each.seat in away and each.uid not in banned)
        walkouts = tuple(each.walkout for each in gone if each.walkout)
        counts = [each.counts for each in seated]
        by_seat = self._game.scoring.result(self._game.public_view(state), counts, walkouts)

        def participant(holder: Holder, uid: str) -> Participant:
            seat, is_last = holder.seat, holder is seated[holder.seat]
            place, has_left = by_seat.places[seat], seat in by_seat.left and is_last
            if holder.walkout and not is_last and uid not in banned:
                place, has_left = _place_of(holder.walkout, walkouts, len(seated)), True
            return Participant(
                uid=uid,
                name=holder.name,
                seat=seat,
                member=holder.member,
                place=place,
                won=is_last and seat in by_seat.winners,
                left=has_left,
                statistics=by_seat.statistics[seat] if is_last else {},
            )

        people = (participant(it, it.uid) for it in self._holders if it.uid and it.has_moved)
        return GameResult(by_seat=by_seat, participants=tuple(people), walkouts=walkouts)

    def _seated(self) -> list[tuple[int, Holder]]:
        """Returns each seat's present holder, with their index."""
        return list({holder.seat: (at, holder) for at, holder in enumerate(self._holders)}.values())

    def _with_walkout(self, holder: Holder, number: int, state: object) -> Holder:
        out = (seat for seat in range(len(self._seated())) if self._game.is_out(state, seat))
        walkout = holder.walkout or Walkout(seat=holder.seat, move=number, outlasted=tuple(out))
        return replace(holder, walkout=walkout)


def _place_of(replaced: Walkout, walkouts: tuple[Walkout, ...], seats: int) -> int:
    """Places someone whose seat was given away."""
    left = {each.seat: each for each in walkouts}
    return 1 + sum(not replaced.is_above(seat, left.get(seat)) for seat in range(seats))
