"""The score sheet: every round's bids and tricks, worked out from what everyone saw."""

from collections.abc import Iterator

import flet as ft

from boteco.core.models import Json
from boteco.games.fodinha.views import Private, Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.rounds import Round, rounds_in
from boteco_client.ui.games.fodinha.seat import score_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import muted, semantics, text


def score_sheet(scene: Scene[Public, Private], events: list[Json]) -> ft.Control:
    t, public, seats = scene.t, scene.public, range(len(scene.seats))

    def line(spoken_text: str, first: str, cells: list[ft.Control]) -> ft.Control:
        label = ft.Container(text(first, theme.SMALL - 2, theme.CHALK_DIM, lines=1), width=44)
        centred = (ft.Container(cell, alignment=ft.Alignment.CENTER, expand=True) for cell in cells)
        return semantics(spoken_text, row(label, *centred, gap=0))

    def round_line(played: Round) -> ft.Control:
        tallies = (
            f"{scene.names[seat]}: {t('fodinha.tally', count=bid, tricks=played.tricks[seat])}"
            for seat, bid in played.bids.items()
        )
        spoken_text = "; ".join([t("table.cards", count=played.cards), *tallies])
        return line(
            spoken_text,
            t("table.cards", count=played.cards),
            [_cell(played, seat) for seat in seats],
        )

    scores = public.points or public.lives
    unit = t("fodinha.sheet_points" if public.points else "fodinha.sheet_lives")
    totals = "; ".join(f"{scene.names[seat]}: {score_of(t, public, seat)}" for seat in seats)
    heads = [
        ft.Column(
            [
                avatar(scene.seats[seat], 32),
                text(scene.names[seat], 11, lines=1),
                text(str(scores[seat]), theme.LARGE, theme.ACCENT, bold=True),
            ],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
        for seat in seats
    ]
    lines = (round_line(each) for each in reversed(rounds_in(events)) if each.is_scored)
    key = muted(t("fodinha.sheet_key"), centered=True)
    return column(
        key, chalkboard(column(line(totals, unit, [*heads]), *lines, gap=6)), *_latecomers(scene)
    )


def _latecomers(scene: Scene[Public, Private]) -> Iterator[ft.Control]:
    t, unit = scene.t, "table.points" if scene.public.points else "fodinha.lives"
    for each in scene.public.latecomers:
        facts = {"round": each.rounds_missed + 1, "score": t(unit, count=each.starting_score)}
        yield muted(t("table.came_late", name=scene.names[each.seat], **facts), centered=True)


def _cell(played: Round, seat: int) -> ft.Control:
    if seat not in played.bids:
        return text("")
    bid, tricks = played.bids[seat], played.tricks[seat]
    figures = text(
        f"{tricks}/{bid}",
        12 if len(played.bids) > 6 else 14,
        theme.CHALK,
        bold=bid != tricks,
        lines=1,
    )
    if bid == tricks:
        return figures
    padding = ft.Padding.symmetric(horizontal=2)
    return ft.Container(figures, bgcolor=theme.CARD_RED, border_radius=4, padding=padding)
