"""The end of a sheet: its result, and entering it in a club."""

from collections.abc import Sequence
from datetime import datetime

import flet as ft

from boteco.clubs.model import SheetSeat
from boteco.core.errors import Refusal
from boteco.games.sheets import WorkedSheet
from boteco_client.locales.narration import describe_winners
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.ui.games import layout_for
from boteco_client.ui.games.sheet_layout import sheet_layout_for
from boteco_client.ui.screens.result_board import ResultBoard, ResultRow, describe_awards
from boteco_client.ui.screens.scorekeeper.playing import grid
from boteco_client.ui.screens.scorekeeper.widgets import (
    change_buttons,
    seat_views,
    sheet_bar,
    storage_warning,
)
from boteco_client.ui.screens.sharing import share_button
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import alert, button
from boteco_client.ui.widgets.text import muted, semantics, text
from boteco_client.ui.widgets.wide import wide_page


def sheet_board(
    ctx: AppContext, worked: WorkedSheet, players: Sequence[SheetSeat], title: str, at: datetime
) -> ResultBoard:
    t, game, outcome, seats = ctx.t, worked.sheet.game, worked.result, seat_views(players)
    assert outcome is not None
    layout, summary = layout_for(game), sheet_layout_for(game).summary
    rows = (
        ResultRow(place, seats[n], layout.standing(t, worked.public, n), summary(t, statistics))
        for n, (place, statistics) in enumerate(
            zip(outcome.places, outcome.statistics, strict=True)
        )
    )
    early = [t("result.ended_early")] if outcome.ended_early else []
    return ResultBoard(
        ctx=ctx,
        game=game,
        title=title or t(f"{game}.title"),
        finished_at=at,
        headline=describe_winners(t, outcome.winners, [each.name for each in seats]),
        remarks=[" ".join([t("scorekeeper.played_with_a_pack"), *early])],
        rows=sorted(rows, key=lambda each: each.place),
        awards=describe_awards(t, outcome, seats, layout),
    )


def result(keeper: Scorekeeper) -> ft.Control:
    ctx, t, kept, club = keeper.ctx, keeper.ctx.t, keeper.kept, keeper.club
    board = sheet_board(ctx, kept.worked, kept.players, club.title if club else "", kept.played_at)
    picture, top = board.view(), [*storage_warning(keeper), *_status(keeper)]
    scores = button(t("table.scores"), Action(ctx.navigation.open_sheet, "scores"))
    rematch = button(t("result.rematch"), keeper.rematch, primary=True, expand=True)
    share, rest = share_button(ctx, board.share, expand=True), list[ft.Control]()
    foot: ft.Control = row(rematch, share)
    if club and not kept.is_locked:
        key = "scorekeeper.enter_today" if kept.refusal == "sheet_too_old" else "scorekeeper.enter"
        foot = row(button(t(key), keeper.enter, primary=True, expand=True), share)
        rest = [_whom_it_counts_for(keeper), button(t("result.rematch"), keeper.rematch)]
    elif club and kept.table:
        label, go = t("club.table.standings", title=club.title), f"/c/{club.code}"
        rest = [button(label, Action(ctx.navigation.go, go), icon=ft.Icons.LEADERBOARD)]
    return wide_page(
        "sheet-result",
        ctx.device.size,
        [[*top, picture, *rest, scores]],
        [[picture], [*top, *rest, grid(keeper)]],
        [[*top, *board.podium(), *rest], [picture], [grid(keeper)]],
        bar=sheet_bar(keeper, t(f"{kept.sheet.game}.title"), *change_buttons(keeper)),
        foot=foot,
    )


def _status(keeper: Scorekeeper) -> list[ft.Control]:
    t, kept = keeper.ctx.t, keeper.kept
    reason = t.refusal(Refusal(kept.refusal, kept.refusal)) if kept.refusal else ""
    if not kept.is_locked:
        return [alert(t("scorekeeper.not_entered", reason=reason))] if reason else []
    icon = ft.Icons.CHECK_CIRCLE if kept.table else ft.Icons.SCHEDULE
    words = t("scorekeeper.entered" if kept.table else "scorekeeper.waiting")
    line = row(ft.Icon(icon, color=theme.MADE), text(words, theme.SMALL + 1, expand=True))
    return [column(semantics(words, line, live=True), *([muted(reason)] if reason else []))]


def _whom_it_counts_for(keeper: Scorekeeper) -> ft.Control:
    t, club = keeper.ctx.t, keeper.club
    assert club is not None
    words = [t("club.table.counts_for", title=club.title), t("scorekeeper.final")]
    if visitors := [each.name for each in keeper.kept.players if not club.member(each.member)]:
        words.append(t("scorekeeper.visitors", names=", ".join(visitors)))
    return muted(" ".join(words), centered=True)
