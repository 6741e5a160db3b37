"""After the game: who won, and how everyone stands."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import flet as ft

from boteco.tables.views import SeatView, TableDocument
from boteco_client.locales.narration import describe_winners
from boteco_client.state.action import Action
from boteco_client.ui.games import Layout
from boteco_client.ui.screens.frames import loading_indicator, title_of
from boteco_client.ui.screens.settings.account import email_offer
from boteco_client.ui.screens.sharing import share_button, shareable_board
from boteco_client.ui.screens.table.banner import banner_panel
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.rankings import Medallist, figure, podium
from boteco_client.ui.widgets.text import heading, muted, semantics, text
from boteco_client.ui.widgets.wide import column_count, is_on_its_side, wide_page


class _Row(NamedTuple):
    place: int
    seat: SeatView
    standing: str
    summary: str


def result(presenter: TablePresenter) -> ft.Control:
    t = presenter.ctx.t
    table = presenter.table
    headline = _headline(presenter)
    lines = _rows(presenter)
    title = heading(headline, theme.TITLE, theme.ACCENT, centered=True)
    board = shareable_board(
        presenter.ctx,
        f"{title_of(t, table)} · {presenter.ctx.dates.day(table.finished_at or table.updated_at)}",
        semantics(headline, title, live=True),
        *(muted(each, centered=True) for each in _remarks(presenter)),
        column(*(_row(presenter, line, lines[-1].place) for line in lines), gap=6),
        column(
            *(text(each, theme.SMALL + 1, centered=True) for each in _award_lines(presenter)), gap=2
        ),
    )
    wish = list(map(banner_panel, presenter.banners.own_wish()))
    after = [*club_button(presenter), *_review_buttons(presenter), *email_offer(presenter.ctx)]
    beside, scores = [*wish, *_podium(presenter, lines), *after], _score_sheet(presenter)
    return wide_page(
        "result",
        presenter.ctx.device.size,
        [[*wish, board, *after]],
        [[board], beside],
        [beside, [board], scores],
        bar=table_bar(presenter),
        foot=_next_steps(presenter),
    )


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


def _headline(presenter: TablePresenter) -> str:
    if presenter.table.result is None:
        return presenter.ctx.t("result.called_off" if presenter.table.called_off else "result.over")
    return describe_winners(
        presenter.ctx.t,
        presenter.table.result.winners,
        [seat.name for seat in presenter.table.seats],
    )


def _remarks(presenter: TablePresenter) -> list[str]:
    outcome = presenter.table.result
    return [presenter.ctx.t("result.ended_early")] if outcome and outcome.ended_early else []


def _rows(presenter: TablePresenter) -> list[_Row]:
    assert presenter.session.views is not None
    t, table, public = presenter.ctx.t, presenter.table, presenter.session.views.public
    if (outcome := table.result) is None:
        return []
    lines, played = [], {each.uid for each in table.participants}
    for n, seat in enumerate(table.seats):
        standing, summary = presenter.layout.standing(t, public, n), ""
        if n in outcome.left:
            standing = t("history.left" if seat.uid in played else "result.did_not_play")
        if n not in outcome.left or seat.uid in played:
            summary = presenter.layout.summary(t, outcome.statistics[n])
        lines.append(_Row(outcome.places[n], seat.replace(on_break=False), standing, summary))
    for each in table.participants:
        if each.left and (seat := table.seats[each.seat]).uid != each.uid:
            then = seat.replace(name=each.name, avatar=None, on_break=False)
            lines.append(_Row(each.place, then, t("history.left"), ""))
    return sorted(lines, key=lambda line: line.place)


def _podium(presenter: TablePresenter, lines: list[_Row]) -> list[ft.Control]:
    """A place that is shared by more people than the podium holds is left off it."""
    size, cutoff = presenter.ctx.device.size, lines[3].place if lines[3:] else 4
    medallists = [
        Medallist(each.place, each.seat.name, avatar(each.seat, 104 if each.place == 1 else 76))
        for each in lines
        if each.place < min(cutoff, 4)
    ]
    return [panel(podium(medallists))] if medallists[1:] and not is_on_its_side(size) else []


def _row(presenter: TablePresenter, line: _Row, last_place: int) -> ft.Control:
    has_won = line.place == 1
    text_color = theme.ACCENT if has_won else theme.CHALK
    about = column(
        text(line.seat.name, theme.BODY + 1, text_color, bold=has_won, lines=1),
        *([text(line.summary, theme.SMALL, theme.CHALK_DIM, lines=1)] if line.summary else []),
        gap=0,
        expand=True,
    )
    place = figure(line.place, last_place, theme.LARGE, text_color)
    shown = row(
        place, avatar(line.seat, 38), about, text(line.standing, theme.SMALL + 1, text_color)
    )
    return semantics(", ".join(filter(None, [_describe_row(presenter, line), line.summary])), shown)


def _describe_row(presenter: TablePresenter, line: _Row) -> str:
    return presenter.ctx.t(
        "result.place", place=line.place, name=line.seat.name, standing=line.standing
    )


def _award_lines(presenter: TablePresenter) -> list[str]:
    return [
        presenter.ctx.t(
            f"award.{name}", names=", ".join(presenter.table.seats[n].name for n in seats)
        )
        for name, seats in awards(presenter.table, presenter.layout)
    ]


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
    ctx, places = presenter.ctx, (_describe_row(presenter, line) for line in _rows(presenter))
    head = f"{title_of(ctx.t, presenter.table)}: {_headline(presenter)}"
    message = "\n".join(
        [head, *_remarks(presenter), *places, *_award_lines(presenter), ctx.navigation.link("/")]
    )
    await ctx.platform.share_screenshot(ctx.t, f"{presenter.game}.png", message)


def awards(table: TableDocument, layout: Layout[Any, Any]) -> Iterator[tuple[str, list[int]]]:
    if table.result is None:
        return
    places, statistics = table.result.places, table.result.statistics
    for name, score in layout.awards.items():
        scores = list(map(score, statistics))
        if max(scores) and scores.count(max(scores)) == 1:
            yield name, [scores.index(max(scores))]
    calls = [seat.called_winner for seat in table.seats]
    if guessed_right := [
        n for n, call in enumerate(calls) if call is not None and places[call] == 1
    ]:
        yield "seer", guessed_right
    if len(places) > 2 and places.count(max(places)) == 1:
        yield "buys", [places.index(max(places))]
