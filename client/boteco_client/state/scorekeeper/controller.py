"""Keeping one sheet: which figure is being written, and what each tap does to the sheet."""

from collections.abc import Callable

from boteco.core.models import Json
from boteco.games.game import Cell, Figures
from boteco.games.sheets import Problem, WorkedRound
from boteco_client.state.context import AppContext
from boteco_client.state.scorekeeper.clubs import KnownClub
from boteco_client.state.scorekeeper.kept_sheet import KeptSheet, Player
from boteco_client.state.scorekeeper.library import SheetLibrary

_MAX_DIGITS = 3


class Scorekeeper:
    def __init__(self, ctx: AppContext, library: SheetLibrary, sheet_id: str) -> None:
        self.ctx, self.library, self._id = ctx, library, sheet_id
        self.name = ctx.device.draft("sheet player")
        self._selected: tuple[int, Cell] | None = None
        self.digits = ""
        """What has been typed of a figure."""
        self.is_noting = False
        """Whether the pad offers the round's note in place of figures."""
        self.is_checking = False
        """Whether the round that ended the game is still on show, so that a slip can be seen."""
        self.replacing: int | None = None
        """The seat that the next player to be chosen will take."""

    @property
    def exists(self) -> bool:
        return self.library.find(self._id) is not None

    @property
    def kept(self) -> KeptSheet:
        kept = self.library.find(self._id)
        assert kept is not None
        return kept

    @property
    def club(self) -> KnownClub | None:
        return self.library.clubs.find(self.kept.club)

    @property
    def corrected_round(self) -> WorkedRound | None:
        """The round that has been opened over the screen, if it can be worked out."""
        rounds = () if self.kept.is_locked else self.kept.worked.rounds
        opened = self.ctx.navigation.route.sheet
        return next((each for each in rounds if opened == f"round-{each.number}"), None)

    @property
    def round(self) -> WorkedRound:
        return self.corrected_round or self.kept.worked.rounds[-1]

    @property
    def cell(self) -> Cell | None:
        """Where the next figure will go."""
        shown = self.round
        number, selected = self._selected or (0, None)
        return selected if number == shown.number and selected in shown.cells else shown.next_cell

    @property
    def note(self) -> str | None:
        number, note = self.kept.note or (0, None)
        return note if number == self.round.number else None

    def reset(self) -> None:
        self._selected, self.digits, self.is_noting, self.replacing = None, "", False, None

    def select(self, cell: Cell) -> None:
        """A second tap lets the cell go. A figure that was being typed is written first."""
        self.write_digits()
        tapped = self.round.number, cell
        selected = None if self._selected == tapped else tapped
        self.reset()
        self._selected = selected

    def write(self, figure: int) -> None:
        """An impossible figure is not written, and its reason is shown."""
        kept, shown, cell = self.kept, self.round, self.cell
        if cell is None:
            return
        self.digits = ""
        if refusal := shown.refusal_for(cell, figure):
            self.ctx.toasts.show(self.explain(Problem(shown.number, refusal, cell.seat)))
            return
        if shown.number > len(kept.round_times):
            kept = kept.replace(round_times=(*kept.round_times, self.ctx.connection.clock.now()))
        self._save_figures(kept, shown.number, shown.with_figure(cell, figure))
        self.is_checking = self.corrected_round is None

    def type_digit(self, digit: int) -> None:
        """No figure starts with 0, so that one is written at once."""
        if digit == 0 and not self.digits:
            self.write(0)
        else:
            self.digits = f"{self.digits}{digit}"[:_MAX_DIGITS]

    def erase_digit(self) -> None:
        self.digits = self.digits[:-1]

    def write_digits(self) -> None:
        if self.digits:
            self.write(int(self.digits))

    def toggle_noting(self) -> None:
        self.is_noting = not self.is_noting

    def set_note(self, note: str) -> None:
        self._save(self.kept.replace(note=(self.round.number, note)))

    def next_round(self) -> None:
        kept = self.kept
        is_scored = not kept.sheet.rounds or kept.worked.rounds[-1].scored
        if is_scored and not kept.worked.public.is_over:
            self._save(kept.with_next_round())

    def show_result(self) -> None:
        self.is_checking = False

    def explain(self, problem: Problem) -> str:
        t, code = self.ctx.t, problem.refusal.code
        name = "" if problem.seat is None else self.kept.players[problem.seat].name
        key = f"scorekeeper.problem.{code}"
        return t(key, name=name, round=problem.round) if t.has(key) else t.refusal(problem.refusal)

    def rub_out(self, seat: int) -> None:
        shown = self.round
        figures = {cell: it for cell, it in shown.written.items() if cell.seat != seat}
        self._save_figures(self.kept, shown.number, figures)

    async def clear_last_round(self) -> None:
        """Players can then come in before it, and before the first, go or change places."""
        number = len(self.kept.sheet.rounds)
        if await self.ctx.confirm("scorekeeper.clear_sure", "scorekeeper.clear", round=number):
            kept = self.kept.replace(round_times=self.kept.round_times[: number - 1])
            self._save_figures(kept, number, {})

    async def drop_rounds_from(self, number: int) -> None:
        if await self.ctx.confirm("scorekeeper.drop_sure", "scorekeeper.drop", round=number):
            self._save(self.kept.up_to_round(number - 1))

    async def ask_about_last_round(self) -> None:
        t, kept = self.ctx.t, self.kept
        options: dict[str, Callable[[KeptSheet], KeptSheet]] = {}
        is_scored, count = kept.worked.rounds[-1].scored is not None, len(kept.sheet.rounds)
        if kept.sheet.ended_early:
            options[t("scorekeeper.last.play_on")] = lambda it: it.with_sheet(ended_early=False)
        elif is_scored:
            options[t("scorekeeper.last.one_more")] = lambda it: _ending(it.with_next_round())
            options[t("scorekeeper.last.now")] = _ending
        else:
            options[t("scorekeeper.last.this_one")] = _ending
        if not is_scored and count > 1:
            without = t("scorekeeper.last.without")
            options[without] = lambda it: _ending(it.up_to_round(count - 1))
        loses = t("scorekeeper.last.without") if kept.sheet.figures(count) else None
        answer = await self.ctx.toasts.ask(t("scorekeeper.last.ask"), *options, destructive=loses)
        if answer:
            self._save(options[answer](self.kept))
            self.is_checking = False

    def choose_club(self, code: str | None) -> None:
        if code != self.kept.club:
            self._save(self.kept.with_club(self.library.clubs.find(code)))

    def choose_options(self, changes: Json) -> None:
        self._save(self.kept.with_options(changes))

    def choose_first(self, seat: int) -> None:
        self._save(self.kept.with_sheet(first=seat))

    def toggle_replacing(self, seat: int) -> None:
        self.replacing = None if self.replacing == seat else seat

    def add_typed_player(self) -> None:
        self.add_player(self.kept.named(self.name.text, self.club, self.replacing))
        self.name.replace()

    def add_player(self, player: Player) -> None:
        """Someone who was typed in, and has since joined the club, keeps their seat."""
        kept = self.kept
        seat = kept.visitor_named(player.name) if self.replacing is None else self.replacing
        if seat is not None:
            self._save(kept.with_seat(seat, player))
            return
        self._save(kept.with_player(player))
        if kept.has_figures:
            self.ctx.navigation.open_sheet(None)

    def move_up(self, seat: int) -> None:
        self._save(self.kept.with_seat_moved_up(seat))

    async def remove_player(self, seat: int) -> None:
        name, asks = self.kept.players[seat].name, self.kept.has_figures
        if not asks or await self.ctx.confirm("scorekeeper.remove_sure", "lobby.remove", name=name):
            self._save(self.kept.without_seat(seat))

    def enter(self) -> None:
        """The sheet is stored with its command, which the page then sends whenever it can."""
        kept, club = self.kept, self.club
        if club and kept.worked.result:
            if kept.refusal == "sheet_too_old":
                now = self.ctx.connection.clock.now()
                kept = kept.replace(round_times=(*kept.round_times[:-1], now))
            command = kept.command(club).model_dump(mode="json", exclude_none=True)
            self._save(kept.replace(pending=command, refusal=None))
            self.ctx.sheet_outbox.wake()

    def rematch(self) -> None:
        kept = self.kept
        again = self.library.create(kept.sheet.game, self.club, kept)
        first = kept.sheet.first + 1 if kept.sheet.first + 1 < len(again.players) else 0
        self.library.save(again.with_options(kept.sheet.options).with_sheet(first=first))
        self.ctx.navigation.go(f"/score/{again.id}")

    def _save_figures(self, kept: KeptSheet, number: int, figures: Figures) -> None:
        """If a correction ends the game sooner, an untouched round after it is not flagged."""
        kept = kept.replace(sheet=kept.sheet.with_figures(number, figures))
        sheet, worked, count = kept.sheet, kept.worked, len(kept.sheet.rounds)
        is_one_over = worked.public.is_over and len(worked.rounds) == count - 1
        is_touched = sheet.figures(count) or sheet.ended_early or count in sheet.from_rounds
        self._save(kept.up_to_round(count - 1) if is_one_over and not is_touched else kept)

    def _save(self, kept: KeptSheet) -> None:
        if not self.kept.is_locked:
            self.library.save(kept)
        self.reset()


def _ending(kept: KeptSheet) -> KeptSheet:
    return kept.with_sheet(ended_early=True)
