"""The scores of every round, in chalk."""

import flet as ft

from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.views import Public
from boteco_client.games import Scene
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, row
from boteco_client.widgets.lettering import named, text


def score_sheet(scene: Scene, public: Public) -> ft.Control:
    scale = scene.room.scale

    def line(name: str, figures: list[object], total: object, ink: str) -> ft.Control:
        blanks = [""] * (len(CONTRACTS) - len(figures))
        cells = [text(str(each), 14 * scale, ink, centered=True) for each in (*figures, *blanks)]
        cells.append(text(str(total), 14 * scale, theme.ACCENT, bold=True, centered=True))
        for cell in cells:
            cell.width = 30 * scale
        said = ", ".join(map(str, (name, *figures, total)))
        return named(said, row(text(name, 14 * scale, ink, lines=1, expand=True), *cells, gap=0))

    head = line(scene.t("onze.sheet"), [*range(1, len(CONTRACTS) + 1)], "=", theme.CHALK_DIM)
    lines = (
        line(name, [each.points[seat] for each in public.sheet], public.scores[seat], theme.CHALK)
        for seat, name in enumerate(scene.names)
    )
    return chalkboard(column(head, *lines, gap=7 * scale))
