"""The scores of every round."""

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.views import Public
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.text import semantics, text

_FEW_PLAYERS = 5


def score_sheet(scene: Scene[Public, PrivateView]) -> ft.Control:
    public, scale = scene.public, scene.viewport.scale

    def line(name: str, figures: list[object], total: object, text_color: str) -> ft.Control:
        blanks = [""] * (len(CONTRACTS) - len(figures))
        cells = [
            text(str(each), 14 * scale, text_color, centered=True) for each in (*figures, *blanks)
        ]
        cells.append(text(str(total), 14 * scale, theme.ACCENT, bold=True, centered=True))
        for cell in cells:
            cell.width = 30 * scale
        spoken_text = ", ".join(map(str, (name, *figures, total)))
        return semantics(
            spoken_text,
            row(text(name, 14 * scale, text_color, lines=1, expand=True), *cells, gap=0),
        )

    head = line(scene.t("table.scores"), [*range(1, len(CONTRACTS) + 1)], "=", theme.CHALK_DIM)
    lines = (
        line(name, _figures(public, seat), public.scores[seat], theme.CHALK)
        for seat, name in enumerate(scene.names)
    )
    gap = 2 if len(scene.names) > _FEW_PLAYERS else 7
    return chalkboard(column(*_ending(scene), head, *lines, gap=gap * scale))


def _figures(public: Public, seat: int) -> list[object]:
    """A latecomer's starting score is in the last round that they missed, so the row adds up."""
    points = (each.points[seat] for each in public.sheet)
    figures: list[object] = ["\N{EN DASH}" if each is None else each for each in points]
    for each in public.latecomers:
        if each.seat == seat and each.rounds_missed:
            figures[each.rounds_missed - 1] = f"+{each.starting_score}"
    return figures


def _ending(scene: Scene[Public, PrivateView]) -> list[ft.Control]:
    t, public = scene.t, scene.public
    if public.went_out is None:
        return []
    spoken_text = t("onze.went_out", name=scene.names[public.went_out], round=len(public.sheet))
    return [text(spoken_text, 14 * scene.viewport.scale, theme.ACCENT, bold=True, lines=1)]
