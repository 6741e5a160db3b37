"""After the game: who won, and how everyone stands."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.ui.screens.frames import loading_indicator
from boteco_client.ui.screens.result_board import ResultBoard
from boteco_client.ui.screens.settings.account import email_offer
from boteco_client.ui.screens.sharing import share_button
from boteco_client.ui.screens.table.banner import banner_panel
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.outcome import outcome_of
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.text import text
from boteco_client.ui.widgets.wide import column_count, wide_page


def result(presenter: TablePresenter) -> ft.Control:
    outcome = result_board(presenter)
    board = outcome.view()
    wish = list(map(banner_panel, presenter.banners.own_wish()))
    after = [*club_button(presenter), *_review_buttons(presenter), *email_offer(presenter.ctx)]
    beside, scores = [*wish, *outcome.podium(), *after], _score_sheet(presenter)
    return wide_page(
        "result",
        presenter.ctx.device.size,
        [[*wish, board, *after]],
        [[board], beside],
        [beside, [board], scores],
        bar=table_bar(presenter),
        foot=_next_steps(presenter),
    )


def result_board(presenter: TablePresenter) -> ResultBoard:
    return outcome_of(presenter.ctx, presenter.session, presenter.layout)


def has_score_column(presenter: TablePresenter) -> bool:
    return presenter.table.status == "finished" and column_count(presenter.ctx.device.size) > 2


def rematch_button(presenter: TablePresenter, *, expand: bool = False) -> list[ft.Control]:
    if not presenter.session.may("rematch"):
        return []
    label = presenter.ctx.t("result.join_rematch" if presenter.table.rematch else "result.rematch")
    return [button(label, presenter.actions.rematch, primary=True, expand=expand)]


def club_button(presenter: TablePresenter) -> list[ft.Control]:
    t, table = presenter.ctx.t, presenter.table
    if presenter.ctx.uid in table.club_members:
        label = t("club.table.standings", title=table.club_title)
        standings = button(label, presenter.actions.go_to_club, icon=ft.Icons.LEADERBOARD)
        return [*club_invitation(presenter), standings]
    if table.club_title:
        return club_invitation(presenter)
    if (
        not presenter.session.may("create_club")
        or len({it.uid for it in table.seats if it.uid}) < 2
    ):
        return []
    found = Action(presenter.ctx.navigation.go, f"/new/club?table={table.code}")
    return [button(t("club.table.keep"), found, icon=ft.Icons.GROUPS)]


def club_invitation(presenter: TablePresenter) -> list[ft.Control]:
    """Returns the ways into the table's club, for a visitor or for a member who can admit one."""
    t, title = presenter.ctx.t, presenter.table.club_title
    if presenter.ctx.uid not in presenter.table.club_invited or presenter.session.seat is None:
        return list(map(banner_panel, presenter.banners.about_club()))
    join = button(t("club.invitation.join"), presenter.actions.join_club, icon=ft.Icons.GROUPS)
    return [panel(text(t("club.table.invited", title=title)), join)]


def _score_sheet(presenter: TablePresenter) -> list[ft.Control]:
    history, layout = presenter.history, presenter.layout
    if not has_score_column(presenter):
        return []
    if layout.scoring_events and not history.is_complete:
        return [loading_indicator(presenter.ctx)]
    sheet = layout.scores(presenter.scene(), history.events)
    return [sheet] if sheet else []


def _review_buttons(presenter: TablePresenter) -> list[ft.Control]:
    t, show = presenter.ctx.t, presenter.ctx.navigation.open_sheet
    if not presenter.session.may("record") or not presenter.table.seating.has_hands:
        return []
    has_scores = presenter.layout.scores(presenter.scene(), []) is not None
    return [
        row(
            button(t("result.replay"), Action(show, "replay"), expand=True),
            *(
                [button(t("table.scores"), Action(show, "scores"), expand=True)]
                if has_scores and not has_score_column(presenter)
                else []
            ),
            icon_button(ft.Icons.DOWNLOAD, t("result.download"), presenter.actions.download),
        )
    ]


def _next_steps(presenter: TablePresenter) -> ft.Control:
    share = share_button(presenter.ctx, Action(_share, presenter), expand=True)
    return row(
        *rematch_button(presenter, expand=True), *([share] if presenter.table.result else [])
    )


async def _share(presenter: TablePresenter) -> None:
    await result_board(presenter).share()
