"""After the game: who won, and how everyone stands."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import flet as ft

from boteco.tables.views import SeatView, TableDocument
from boteco_client.locales.narration import verdict
from boteco_client.ui.games import Layout
from boteco_client.ui.screens.frames import title_of
from boteco_client.ui.screens.settings.account import email_offer
from boteco_client.ui.screens.sharing import poster
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, panel, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, named, text


class _Line(NamedTuple):
    place: int
    seat: SeatView
    standing: str
    summary: str


def result(at: AtTable) -> ft.Control:
    t, table, headline, lines = at.shell.t, at.table, _headline(at), _lines(at)
    title = heading(headline, theme.TITLE, theme.ACCENT, centered=True)
    board = poster(
        at.shell,
        f"{title_of(t, table)} · {(table.finished_at or table.updated_at).astimezone():%Y-%m-%d}",
        named(headline, title, live=True),
        column(*(_drawn(at, line) for line in lines), gap=6),
        column(*(text(each, theme.SMALL + 1, centered=True) for each in _honours(at)), gap=2),
    )
    parts = [board, *club_button(at), *_looking_back(at), *email_offer(at.shell)]
    return page("result", at.shell.device.size[0], parts, bar=table_bar(at), foot=_next_steps(at))


def rematch_button(at: AtTable, *, expand: bool = False) -> list[ft.Control]:
    if not at.session.may("rematch"):
        return []
    label = at.shell.t("result.join_rematch" if at.table.rematch else "result.rematch")
    return [button(label, at.errands.rematch, primary=True, expand=expand)]


def club_button(at: AtTable) -> list[ft.Control]:
    t, table = at.shell.t, at.table
    if at.shell.uid in table.club_members:
        label = t("club.table.standings", title=table.club_title)
        return [button(label, at.errands.go_to_club, icon=ft.Icons.LEADERBOARD)]
    if table.club_title:
        return club_invitation(at)
    if not at.session.may("create_club") or len({it.uid for it in table.seats if it.uid}) < 2:
        return []
    found = Do(at.shell.navigation.go, f"/new/club?table={table.code}")
    return [button(t("club.table.keep"), found, icon=ft.Icons.GROUPS)]


def club_invitation(at: AtTable) -> list[ft.Control]:
    t, title = at.shell.t, at.table.club_title
    if at.shell.uid not in at.table.club_invited or at.session.seat is None:
        return []
    join = button(t("club.door.join"), at.errands.join_club, icon=ft.Icons.GROUPS)
    return [panel(text(t("club.table.invited", title=title)), join)]


def _headline(at: AtTable) -> str:
    if at.table.result is None:
        return at.shell.t("result.called_off" if at.table.called_off else "result.over")
    return verdict(at.shell.t, at.table.result.winners, [seat.name for seat in at.table.seats])


def _lines(at: AtTable) -> list[_Line]:
    """One for each seat, and one for each person whose seat was given away."""
    assert at.session.views is not None
    t, table, public = at.shell.t, at.table, at.session.views.public
    if (outcome := table.result) is None:
        return []
    lines, played = [], {each.uid for each in table.participants}
    for n, seat in enumerate(table.seats):
        standing, summary = at.layout.standing(t, public, n), ""
        if n in outcome.left:
            standing = t("history.left" if seat.uid in played else "result.did_not_play")
        if n not in outcome.left or seat.uid in played:
            summary = at.layout.summary(t, outcome.statistics[n])
        lines.append(_Line(outcome.places[n], seat, standing, summary))
    for each in table.participants:
        if each.left and (seat := table.seats[each.seat]).uid != each.uid:
            then = seat.replace(name=each.name, avatar=None)
            lines.append(_Line(each.place, then, t("history.left"), ""))
    return sorted(lines, key=lambda line: line.place)


def _drawn(at: AtTable, line: _Line) -> ft.Control:
    has_won = line.place == 1
    ink = theme.ACCENT if has_won else theme.CHALK
    about = column(
        text(line.seat.name, theme.BODY + 1, ink, bold=has_won, lines=1),
        *([text(line.summary, theme.SMALL, theme.CHALK_DIM, lines=1)] if line.summary else []),
        gap=0,
        expand=True,
    )
    figure = ft.Container(heading(str(line.place), theme.LARGE, ink), width=16)
    shown = row(figure, avatar(line.seat, 38), about, text(line.standing, theme.SMALL + 1, ink))
    return named(", ".join(filter(None, [_in_words(at, line), line.summary])), shown)


def _in_words(at: AtTable, line: _Line) -> str:
    return at.shell.t("result.place", place=line.place, name=line.seat.name, standing=line.standing)


def _honours(at: AtTable) -> list[str]:
    return [
        at.shell.t(f"honour.{name}", names=", ".join(at.table.seats[n].name for n in seats))
        for name, seats in honours(at.table, at.layout)
    ]


def _looking_back(at: AtTable) -> list[ft.Control]:
    t, show = at.shell.t, at.shell.navigation.open
    if not at.session.may("record") or not at.table.seating.has_hands:
        return []
    has_scores = at.layout.scores(at.scene(), []) is not None
    return [
        row(
            button(t("result.replay"), Do(show, "replay"), expand=True),
            *[button(t("table.scores"), Do(show, "scores"), expand=True)] * has_scores,
            icon_button(ft.Icons.DOWNLOAD, t("result.download"), at.errands.download),
        )
    ]


def _next_steps(at: AtTable) -> ft.Control:
    share = button(at.shell.t("share.button"), Do(_share, at), icon=ft.Icons.SHARE, expand=True)
    return row(*rematch_button(at, expand=True), *[share] * bool(at.table.result))


async def _share(at: AtTable) -> None:
    shell, places = at.shell, (_in_words(at, line) for line in _lines(at))
    head = f"{title_of(shell.t, at.table)}: {_headline(at)}"
    message = "\n".join([head, *places, *_honours(at), shell.navigation.link("/")])
    await shell.services.share_poster(shell.t, f"{at.game}.png", message)


def honours(table: TableDocument, layout: Layout[Any, Any]) -> Iterator[tuple[str, list[int]]]:
    """Each one's name, and the seats that have earned it."""
    if table.result is None:
        return
    places, statistics = table.result.places, table.result.statistics
    for name, merit in layout.honours.items():
        merits = list(map(merit, statistics))
        if max(merits) and merits.count(max(merits)) == 1:
            yield name, [merits.index(max(merits))]
    calls = [seat.called_winner for seat in table.seats]
    if seers := [n for n, call in enumerate(calls) if call is not None and places[call] == 1]:
        yield "seer", seers
    if len(places) > 2 and places.count(max(places)) == 1:
        yield "buys", [places.index(max(places))]
