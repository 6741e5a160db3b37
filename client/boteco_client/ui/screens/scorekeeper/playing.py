"""The pages of a sheet that is being kept: the round under way, every round, and a correction."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.ui.screens.frames import sheet_page
from boteco_client.ui.screens.scorekeeper.grid import Grid
from boteco_client.ui.screens.scorekeeper.pad import pad
from boteco_client.ui.screens.scorekeeper.round import RoundView
from boteco_client.ui.screens.scorekeeper.widgets import change_buttons, sheet_bar, storage_warning
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row, top_bar
from boteco_client.ui.widgets.controls import alert, button, icon_button
from boteco_client.ui.widgets.wide import column_count, is_on_its_side, wide_page


def playing(keeper: Scorekeeper) -> ft.Control:
    ctx, t, worked, number = keeper.ctx, keeper.ctx.t, keeper.kept.worked, keeper.round.number
    scores = icon_button(
        ft.Icons.TABLE_ROWS_OUTLINED, t("table.scores"), Action(ctx.navigation.open_sheet, "scores")
    )
    is_last = worked.sheet.ended_early and number == len(worked.sheet.rounds)
    title = t("scorekeeper.last.title") if is_last else t("scorekeeper.round", round=number)
    if worked.problem and worked.problem.round > number:
        bar = sheet_bar(keeper, t(f"{worked.sheet.game}.title"), *change_buttons(keeper))
        return page("flagged", ctx.device.size[0], [*_problem(keeper), grid(keeper)], bar=bar)
    if worked.result:
        onward = button(t("scorekeeper.see_result"), keeper.show_result, primary=True, expand=True)
    else:
        step = keeper.next_round if keeper.round.scored else None
        onward = button(t("scorekeeper.next_round"), step, primary=True, expand=True)
    return _round_page(keeper, sheet_bar(keeper, title, scores, *change_buttons(keeper)), onward)


def correction(keeper: Scorekeeper) -> ft.Control:
    t, close = keeper.ctx.t, Action(keeper.ctx.navigation.open_sheet, None)
    title = t("scorekeeper.correcting", round=keeper.round.number)
    bar = top_bar(icon_button(ft.Icons.CLOSE, t("action.close"), close), title)
    return _round_page(keeper, bar, button(t("scorekeeper.done"), close, primary=True, expand=True))


def all_rounds(keeper: Scorekeeper) -> ft.Control:
    return sheet_page(keeper.ctx, keeper.ctx.t("table.scores"), grid(keeper))


def grid(keeper: Scorekeeper) -> ft.Control:
    kept = keeper.kept
    correct = None if kept.is_locked else Action(_correct, keeper)
    return Grid(keeper.ctx.t, kept.worked, kept.players, correct).view()


def _correct(keeper: Scorekeeper, number: int) -> None:
    keeper.ctx.navigation.open_sheet(f"round-{number}")


def _round_page(keeper: Scorekeeper, bar: ft.Control, onward: ft.Control) -> ft.Control:
    """`onward` takes the pad's place once the round needs no more figures."""
    size = keeper.ctx.device.size
    columns, margin = min(2, column_count(size)), theme.MARGIN - 4
    controls = pad(keeper, min(theme.COLUMN_WIDTH, (size[0] - margin) / columns - margin))
    controls = controls or row(onward)
    lines = [*storage_warning(keeper), *_problem(keeper), *RoundView(keeper).view()]
    if columns == 1:
        return page("scorekeeper", size[0], lines, bar=bar, foot=controls)
    if is_on_its_side(size):
        return wide_page("scorekeeper", size, [lines, [controls]], bar=bar)
    return wide_page("scorekeeper", size, [[*lines, controls], [grid(keeper)]], bar=bar)


def _problem(keeper: Scorekeeper) -> list[ft.Control]:
    """Says what a correction has made impossible, and offers any cure that a figure is not."""
    t, worked = keeper.ctx.t, keeper.kept.worked
    problem = keeper.round.problem if keeper.corrected_round else worked.problem
    if problem is None:
        is_behind = not keeper.round.scored and keeper.round.number < len(worked.sheet.rounds)
        return [alert(t("scorekeeper.incomplete"))] if is_behind else []
    why = alert(keeper.explain(problem))
    if problem.column:
        return [why]
    if problem.seat is None:
        drop = Action(keeper.drop_rounds_from, problem.round)
        return [why, button(t("scorekeeper.drop", round=problem.round), drop)]
    name = keeper.kept.players[problem.seat].name
    if problem.round > len(worked.rounds):
        remove = Action(keeper.remove_player, problem.seat)
        return [why, button(t("lobby.remove", name=name), remove)]
    return [why, button(t("scorekeeper.rub_out"), Action(keeper.rub_out, problem.seat))]
