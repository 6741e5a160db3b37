"""The score sheet: every round's bids and tricks, worked out from what everyone saw."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import flet as ft

from boteco.core.models import Json
from boteco.games.fodinha.views import Private, Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.seat import score_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import muted, semantics, text


@dataclass
class Round:
    cards: int
    bids: dict[int, int] = field(default_factory=dict)
    tricks: dict[int, int] = field(default_factory=dict)


def rounds_in(events: list[Json]) -> list[Round]:
    """Returns the rounds that were scored. The events may begin in the middle of one."""
    scored, now = [], None
    for event in events:
        match event["type"], now:
            case "dealt", _:
                now = Round(event["hand_size"])
            case "bid", Round() as begun:
                begun.bids[event["seat"]], begun.tricks[event["seat"]] = event["tricks"], 0
            case "trick_taken", Round() as begun:
                begun.tricks[event["seat"]] += event.get("tricks", 1)
            case "scored", Round() as begun:
                scored.append(begun)
    return scored


def score_sheet(scene: Scene[Public, Private], events: list[Json]) -> ft.Control:
    t, public, seats = scene.t, scene.public, range(len(scene.seats))

    def line(spoken_text: str, first: str, cells: list[ft.Control]) -> ft.Control:
        label = ft.Container(text(first, theme.SMALL, theme.CHALK_DIM), width=34)
        centred = (ft.Container(cell, alignment=ft.Alignment.CENTER, expand=True) for cell in cells)
        return semantics(spoken_text, row(label, *centred, gap=0))

    def round_line(played: Round) -> ft.Control:
        tallies = (
            f"{scene.names[seat]}: {t('fodinha.tally', bid=bid, tricks=played.tricks[seat])}"
            for seat, bid in played.bids.items()
        )
        spoken_text = "; ".join([t("table.cards", count=played.cards), *tallies])
        return line(spoken_text, f"{played.cards}×", [_cell(played, seat) for seat in seats])

    scores = public.points or public.lives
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
    lines = map(round_line, reversed(rounds_in(events)))
    key = muted(t("fodinha.sheet_key"), centered=True)
    return column(
        key, chalkboard(column(line(totals, "", [*heads]), *lines, gap=6)), *_latecomers(scene)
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
    is_missed = bid != tricks
    text_color = theme.DEALER_RED if is_missed else theme.CHALK
    return text(
        f"{tricks}/{bid}" if is_missed else str(bid), 15, text_color, bold=is_missed, lines=1
    )
