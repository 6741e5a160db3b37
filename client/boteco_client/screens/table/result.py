"""After the game: who won, and how everyone stands."""

from typing import NamedTuple

import flet as ft

from boteco.tables.documents import SeatView
from boteco_client.locales.narration import verdict
from boteco_client.screens.frames import title_of
from boteco_client.screens.settings.account import email_offer
from boteco_client.screens.sharing import poster
from boteco_client.screens.table.at_table import AtTable
from boteco_client.screens.table.bar import table_bar
from boteco_client.screens.table.honours import honours
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, row
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.lettering import heading, named, text
from boteco_client.widgets.players import avatar
from boteco_client.widgets.taps import Do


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


def rematch_button(at: AtTable, *, expand: bool = False) -> ft.Control:
    label = at.shell.t("result.join_rematch" if at.table.rematch else "result.rematch")
    return button(label, at.errands.rematch, primary=True, expand=expand)


def club_button(at: AtTable) -> list[ft.Control]:
    t, table = at.shell.t, at.table
    if table.club_title:
        label = t("club.table.standings", title=table.club_title)
        return [button(label, at.errands.go_to_club, icon=ft.Icons.LEADERBOARD)]
    if at.session.seat is None or len({seat.uid for seat in table.seats if seat.uid}) < 2:
        return []
    found = Do(at.shell.navigation.go, f"/new/club?table={table.code}")
    return [button(t("club.table.keep"), found, icon=ft.Icons.GROUPS)]


def _headline(at: AtTable) -> str:
    assert at.session.views is not None
    if at.table.called_off:
        return at.shell.t("result.called_off")
    return verdict(at.shell.t, at.session.views.public.winners, [s.name for s in at.table.seats])


def _lines(at: AtTable) -> list[_Line]:
    assert at.session.views is not None
    t, outcome, public = at.shell.t, at.table.result, at.session.views.public
    if outcome is None:
        return []
    lines = (
        _Line(
            outcome.places[n],
            seat,
            at.layout.standing(t, public, n),
            at.layout.summary(t, outcome.statistics[n]),
        )
        for n, seat in enumerate(at.table.seats)
    )
    return sorted(lines, key=lambda line: line.place)


def _drawn(at: AtTable, line: _Line) -> ft.Control:
    has_won = line.place == 1
    ink = theme.ACCENT if has_won else theme.CHALK
    about = column(
        text(line.seat.name, theme.BODY + 1, ink, bold=has_won, lines=1),
        text(line.summary, theme.SMALL, theme.CHALK_DIM, lines=1),
        gap=0,
        expand=True,
    )
    figure = ft.Container(heading(str(line.place), theme.LARGE, ink), width=16)
    shown = row(figure, avatar(line.seat, 38), about, text(line.standing, theme.SMALL + 1, ink))
    return named(f"{_in_words(at, line)}, {line.summary}", shown)


def _in_words(at: AtTable, line: _Line) -> str:
    return at.shell.t("result.place", place=line.place, name=line.seat.name, standing=line.standing)


def _honours(at: AtTable) -> list[str]:
    return [
        at.shell.t(f"honour.{name}", names=", ".join(at.table.seats[n].name for n in seats))
        for name, seats in honours(at.table, at.layout)
    ]


def _looking_back(at: AtTable) -> list[ft.Control]:
    t, show = at.shell.t, at.shell.navigation.open
    if at.session.seat is None or not at.table.seating.has_hands:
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
    may_rematch = at.session.seat is not None or at.table.rematch is not None
    share = button(at.shell.t("share.button"), Do(_share, at), icon=ft.Icons.SHARE, expand=True)
    return row(*[rematch_button(at, expand=True)] * may_rematch, *[share] * bool(at.table.result))


async def _share(at: AtTable) -> None:
    shell, places = at.shell, (_in_words(at, line) for line in _lines(at))
    head = f"{title_of(shell.t, at.table)}: {_headline(at)}"
    message = "\n".join([head, *places, *_honours(at), shell.navigation.link("/")])
    await shell.services.share_poster(shell.t, f"{at.game}.png", message)
