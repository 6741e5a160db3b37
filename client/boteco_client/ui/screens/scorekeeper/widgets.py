"""What several of the scorekeeper's pages use."""

from collections.abc import Sequence

import flet as ft

from boteco.clubs.model import SheetSeat
from boteco.tables.views import SeatView
from boteco_client.state.action import Action
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.ui.widgets.containers import top_bar
from boteco_client.ui.widgets.controls import alert, icon_button
from boteco_client.ui.widgets.players import plain_seat


def seat_views(seats: Sequence[SheetSeat]) -> list[SeatView]:
    return [plain_seat(each.name, each.color, each.avatar) for each in seats]


def sheet_bar(keeper: Scorekeeper, title: str, *buttons: ft.Control) -> ft.Control:
    back = Action(keeper.ctx.navigation.go, "/score")
    name = keeper.ctx.t("scorekeeper.mine")
    return top_bar(icon_button(ft.Icons.ARROW_BACK, name, back), title, *buttons)


def change_buttons(keeper: Scorekeeper) -> list[ft.Control]:
    """Returns the bar's buttons that change who plays and when the game ends."""
    t, kept = keeper.ctx.t, keeper.kept
    if kept.is_locked:
        return []
    players = Action(keeper.ctx.navigation.open_sheet, "players")
    is_played_out = kept.worked.public.is_over and not kept.worked.public.ended_early
    is_behind = kept.worked.problem or len(kept.worked.rounds) < len(kept.sheet.rounds)
    ask = None if is_played_out or is_behind else keeper.ask_about_last_round
    return [
        icon_button(ft.Icons.GROUP_OUTLINED, t("scorekeeper.players"), players),
        icon_button(ft.Icons.SPORTS_SCORE, t("scorekeeper.last.title"), ask),
    ]


def storage_warning(keeper: Scorekeeper) -> list[ft.Control]:
    return [alert(keeper.ctx.t("scorekeeper.not_kept"))] if keeper.library.stored.has_failed else []
