"""The score sheet of a game that is played with a real pack, and what follows from its figures.

A sheet holds only what someone wrote. Dealers, hand sizes, scores and places are worked out from
it by the game's own rules, so a corrected figure changes all that comes after it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from boteco.core.errors import Refusal
from boteco.core.models import Input, Json, Model
from boteco.games.game import AnyGame, Cell, Figures, PublicView, SheetRules, SheetStep
from boteco.games.registry import get_game
from boteco.games.scoring import Counts, Result, ScoredEvent
from boteco.games.shuffles import RecordedShuffles

WrittenRound = dict[str, tuple[int | None, ...]]
"""By column and then by seat. None, or a column that ends early, is a blank."""
_NO_SHUFFLE = RecordedShuffles(())


class ScoreSheet(Model):
    game: str
    rules_version: int = 1
    options: Json
    from_rounds: tuple[int, ...] = ()
    """The number of each seat's first round. It is 1, except for the latecomers, who sit last."""
    first: int = 0
    """The seat that dealt first."""
    rounds: tuple[WrittenRound, ...] = ()
    ended_early: bool = False
    """Whether the players agreed that the last of `rounds` is the last."""

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game).at_version(self.rules_version)

    def figures(self, number: int) -> dict[Cell, int]:
        """Returns what is written for a round. Rounds count from 1."""
        return {
            Cell(column, seat): figure
            for column, by_seat in self.rounds[number - 1].items()
            for seat, figure in enumerate(by_seat)
            if figure is not None
        }

    def with_figures(self, number: int, figures: Figures) -> "ScoreSheet":
        """Replaces all that is written for a round."""
        seats, columns = range(len(self.from_rounds)), sheet_rules(self.rules).columns
        written = {it: tuple(figures.get(Cell(it, seat)) for seat in seats) for it in columns}
        return self.replace(rounds=(*self.rounds[: number - 1], written, *self.rounds[number:]))


class Problem(NamedTuple):
    """The first thing on a sheet that cannot have happened."""

    round: int
    refusal: Refusal
    seat: int | None = None
    column: str | None = None
    """It is set where one figure is at fault, and not a seat's part in the round."""


@dataclass(frozen=True)
class WorkedRound:
    game: AnyGame
    number: int
    state: Any
    """The state as the round opened."""
    written: Figures

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(self._rules.seats(self.state))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In the order that they are filled in."""
        return tuple(Cell(column, seat) for column in self._rules.columns for seat in self.seats)

    @cached_property
    def faults(self) -> dict[Cell, Refusal]:
        """The figures that are impossible after those before them."""
        faults, sound = dict[Cell, Refusal](), dict[Cell, int]()
        figures = {cell: self.written[cell] for cell in self.cells if cell in self.written}
        for cell, figure in figures.items() if self._refusal_of(figures) else ():
            if refusal := self._refusal_of(sound | {cell: figure}):
                faults[cell] = refusal
            else:
                sound[cell] = figure
        return faults

    @cached_property
    def problem(self) -> Problem | None:
        if stray := [cell.seat for cell in self.written if cell.seat not in self.seats]:
            refusal = Refusal("not_in_round", "That player is out, or has yet to come.")
            return Problem(self.number, refusal, stray[0])
        faults = (Problem(self.number, why, at.seat, at.column) for at, why in self.faults.items())
        return next(faults, None)

    @cached_property
    def next_cell(self) -> Cell | None:
        """The first that is blank or at fault."""
        return next((it for it in self.cells if it not in self.written or it in self.faults), None)

    @cached_property
    def steps(self) -> tuple[SheetStep[Any], ...]:
        """There are none until the round is whole and sound."""
        is_ready = self.problem is None and self.next_cell is None
        return tuple(self._rules.play(self.state, self.written)) if is_ready else ()

    @cached_property
    def opened(self) -> PublicView:
        return self.game.public_view(self.state)

    @cached_property
    def scored(self) -> PublicView | None:
        return self.game.public_view(self.steps[-1][2]) if self.steps else None

    def refusal_for(self, cell: Cell, figure: int) -> Refusal | None:
        """Says why a figure cannot go in a cell. A correction may put later figures at fault."""
        others = self.cells[: self.cells.index(cell)] if cell in self.written else self.cells
        sound = {it: self.written[it] for it in others if it in self.written.keys() - self.faults}
        return self._refusal_of(sound | {cell: figure})

    def with_figure(self, cell: Cell, figure: int) -> Figures:
        """Returns the round's figures with this one, and any blanks that it settles."""
        figures = {**self.written, cell: figure}
        if self._refusal_of(figures):
            return figures
        return {**self._rules.implied(self.state, figures), **figures}

    @property
    def _rules(self) -> SheetRules[Any]:
        return sheet_rules(self.game)

    def _refusal_of(self, figures: Figures) -> Refusal | None:
        try:
            self._rules.check(self.state, figures)
        except Refusal as refusal:
            return refusal
        return None


@dataclass(frozen=True)
class WorkedSheet:
    sheet: ScoreSheet
    rounds: tuple[WorkedRound, ...]
    """As far as the first that is not scored."""
    state: Any
    """The state after the last round that is scored, with any latecomers to the next."""
    problem: Problem | None = None

    @cached_property
    def public(self) -> PublicView:
        return self.sheet.rules.public_view(self.state)

    @cached_property
    def result(self) -> Result | None:
        """It is None until the game is over."""
        game = self.sheet.rules
        if self.problem or not self.public.is_over:
            return None
        assert game.scoring is not None
        counts: list[Counts] = [{} for _ in self.sheet.from_rounds]
        for each in self.rounds:
            for chosen_by, event, state in each.steps:
                scored = ScoredEvent(event, game.public_view(state), chosen_by)
                for seat in each.seats:
                    counts[seat] |= game.scoring.count(counts[seat], scored, seat)
        return game.scoring.result(self.public, counts, ())


def sheet_rules(game: AnyGame) -> SheetRules[Any]:
    if game.sheet is None:
        raise Refusal("not_in_this_game", "This game has no score sheet.")
    return game.sheet


def work_out(sheet: ScoreSheet) -> WorkedSheet:
    """Scores a sheet's rounds in turn, until one is unfinished or impossible."""
    game, rounds = sheet.rules, list[WorkedRound]()
    names, options = [""] * sheet.from_rounds.count(1), game.parse_options(sheet.options)
    state = game.start(names, options, sheet.first, _NO_SHUFFLE)
    sit = game.late_join.sit("") if game.late_join else None
    for number in range(1, len(sheet.rounds) + 1):
        if not game.turn(state):
            refusal = Refusal("game_over", "The game was already over.")
            return WorkedSheet(sheet, tuple(rounds), state, Problem(number, refusal))
        for seat in _latecomers(sheet, number):
            try:
                state = _after(game, state, seat, sit)
            except Refusal as refusal:
                return WorkedSheet(sheet, tuple(rounds), state, Problem(number, refusal, seat))
        opened = sheet_rules(game).open_round(state)
        rounds.append(latest := WorkedRound(game, number, opened, sheet.figures(number)))
        if not latest.steps:
            return WorkedSheet(sheet, tuple(rounds), state, latest.problem)
        state = latest.steps[-1][2]
    if sheet.ended_early and rounds and game.turn(state):
        state = _after(game, state, 0, game.last_round)
    return WorkedSheet(sheet, tuple(rounds), state)


def _latecomers(sheet: ScoreSheet, number: int) -> Iterator[int]:
    return (seat for seat, first in enumerate(sheet.from_rounds) if first == number > 1)


def _after(game: AnyGame, state: Any, seat: int, table_move: Input | None) -> Any:
    """Makes the move that a table would, if the game has it."""
    if table_move is None:
        raise Refusal("not_in_this_game", "This game does not allow that.")
    *_, (_, after) = game.apply(state, seat, table_move, _NO_SHUFFLE)
    return after
