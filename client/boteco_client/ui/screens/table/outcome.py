"""How a table's game ended, as the values of a result's board."""

from typing import Any

from boteco.games.game import PublicView
from boteco.tables.views import TableDocument
from boteco_client.locales import Translator
from boteco_client.locales.narration import describe_winners
from boteco_client.state.context import AppContext
from boteco_client.state.table.watched import WatchedTable
from boteco_client.ui.games import Layout
from boteco_client.ui.screens.frames import title_of
from boteco_client.ui.screens.result_board import ResultBoard, ResultRow, describe_awards


def outcome_of(ctx: AppContext, session: WatchedTable, layout: Layout[Any, Any]) -> ResultBoard:
    assert session.views is not None
    t, table, outcome = ctx.t, session.table, session.table.result
    return ResultBoard(
        ctx=ctx,
        game=table.game,
        title=title_of(t, table),
        finished_at=table.finished_at or table.updated_at,
        headline=_headline(t, table),
        remarks=[t("result.ended_early")] if outcome and outcome.ended_early else [],
        rows=_rows(t, table, layout, session.views.public),
        awards=describe_awards(t, outcome, table.seats, layout) if outcome else [],
    )


def _headline(t: Translator, table: TableDocument) -> str:
    if table.result is None:
        return t("result.called_off" if table.called_off else "result.over")
    return describe_winners(t, table.result.winners, [seat.name for seat in table.seats])


def _rows(
    t: Translator, table: TableDocument, layout: Layout[Any, Any], public: PublicView
) -> list[ResultRow]:
    if (outcome := table.result) is None:
        return []
    lines, played = [], {each.uid for each in table.participants}
    for n, seat in enumerate(table.seats):
        standing, summary = layout.standing(t, public, n), ""
        if n in outcome.left:
            standing = t("history.left" if seat.uid in played else "result.did_not_play")
        if n not in outcome.left or seat.uid in played:
            summary = layout.summary(t, outcome.statistics[n])
        lines.append(ResultRow(outcome.places[n], seat.replace(on_break=False), standing, summary))
    for each in table.participants:
        if each.left and (seat := table.seats[each.seat]).uid != each.uid:
            then = seat.replace(name=each.name, avatar=None, on_break=False)
            lines.append(ResultRow(each.place, then, t("history.left"), ""))
    return sorted(lines, key=lambda line: line.place)
