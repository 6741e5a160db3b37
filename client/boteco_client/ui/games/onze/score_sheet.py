"""The scores of every round."""

import flet as ft

from boteco.core.models import Json
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.views import Public
from boteco_client.ui.games.onze.actions import OnzeScene
from boteco_client.ui.games.onze.round_sheet import caught_hands, how_it_ended
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.text import semantics, text

_SIZE, _CELL_WIDTH = 14, 27


def score_sheet(scene: OnzeScene, events: list[Json]) -> ft.Control:
    """Under the scores is the latest round's end, with its hands."""
    public = scene.public
    head = _line(scene.t("table.scores"), [*range(1, len(CONTRACTS) + 1)], "=", theme.CHALK_DIM)
    lines = (
        _line(name, _figures(public, seat), public.scores[seat], theme.CHALK)
        for seat, name in enumerate(scene.names)
    )
    sheet = chalkboard(column(head, *lines, gap=4))
    if not public.sheet:
        return sheet
    ending = text(how_it_ended(scene, public), _SIZE, bold=True, centered=True)
    scored = next((event for event in reversed(events) if event["type"] == "scored"), None)
    return column(sheet, ending, *(caught_hands(scene, scored) if scored else ()))


def _line(name: str, figures: list[object], total: object, text_color: str) -> ft.Control:
    blanks = [""] * (len(CONTRACTS) - len(figures))
    cells = [text(str(each), _SIZE - 1, text_color, centered=True) for each in (*figures, *blanks)]
    cells.append(text(str(total), _SIZE, theme.ACCENT, bold=True, centered=True))
    for cell in cells:
        cell.width = _CELL_WIDTH
    shown = row(text(name, _SIZE, text_color, lines=1, expand=True), *cells, gap=0)
    return semantics(", ".join(map(str, (name, *figures, total))), shown)


def _figures(public: Public, seat: int) -> list[object]:
    """A latecomer's starting score is in the last round that they missed, so the row adds up."""
    points = (each.points[seat] for each in public.sheet)
    figures: list[object] = ["\N{EN DASH}" if each is None else each for each in points]
    for each in public.latecomers:
        if each.seat == seat and each.rounds_missed:
            figures[each.rounds_missed - 1] = f"+{each.starting_score}"
    return figures
