"""A chart of each member's points over the season."""

import flet as ft

from boteco.clubs.standings import night_dates, running_totals, standings
from boteco.core.text import COLORS
from boteco_client.locales.narration import shorten_name
from boteco_client.state.club import ClubController
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, panel, row, wrapped
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.text import heading, semantics, text
from boteco_client.ui.widgets.wide import column_count

_WIDTH, _HEIGHT, _EDGE = 300, 130, 5
_TALL_HEIGHT = 190


def chart(controller: ClubController) -> list[ft.Control]:
    """Shows only the leaders and the player, as there are few distinct colours."""
    t, club, evenings = (
        controller.ctx.t,
        controller.club,
        night_dates(controller.club, controller.game),
    )
    members = [each.member for each in standings(club, "season", controller.game)]
    if not members or not evenings:
        return []
    mine = [each for each in members[len(COLORS) :] if each.uid == controller.ctx.uid]
    members = members[: len(COLORS) - len(mine)] + mine
    spare = [name for name in COLORS if name not in {each.color for each in members}]
    colors: list[str] = []
    for member in members:
        colors.append(spare.pop() if member.color in colors else member.color)
    series = [running_totals(club, each, controller.game) for each in members]
    top = max(1, *map(max, series))
    lines = "".join(_line(*each, top) for each in zip(series[::-1], colors[::-1], strict=True))
    axes = f'<path d="M0 {_EDGE}H{_WIDTH}M0 {_HEIGHT - _EDGE}H{_WIDTH}" stroke="{theme.RAIL}"/>'
    height = _TALL_HEIGHT if column_count(controller.ctx.device.size) > 2 else _HEIGHT
    picture = svg_image(theme.svg(_WIDTH, _HEIGHT, axes + lines), height=height, stretched=True)
    key = (
        text(
            f"{shorten_name(member.name)} {points[-1]}",
            theme.SMALL,
            theme.player_color(text_color),
            bold=True,
        )
        for member, points, text_color in zip(members, series, colors, strict=True)
    )
    first, last = (controller.ctx.dates.evening(evenings[at]) for at in (0, -1))
    span = row(_small(first, expand=True), _small(last if evenings[1:] else ""))
    drawn = column(
        _small(t("table.points", count=top)), picture, span, wrapped(*key, gap=10), gap=2
    )
    spoken_text = "; ".join(
        f"{member.name}: {', '.join(map(str, points[1:]))}"
        for member, points in zip(members, series, strict=True)
    )
    return [panel(heading(t("club.board.chart")), semantics(spoken_text, drawn))]


def _line(points: list[int], color: str, top: int) -> str:
    step, rise = (_WIDTH - 2 * _EDGE) / (len(points) - 1), (_HEIGHT - 2 * _EDGE) / top
    path = "L".join(
        f"{_EDGE + index * step:.1f} {_HEIGHT - _EDGE - rise * each:.1f}"
        for index, each in enumerate(points)
    )
    stroke = f'stroke="{theme.player_color(color)}" stroke-width="2.5" stroke-linejoin="round"'
    return f'<path d="M{path}" fill="none" {stroke}/>'


def _small(words: str, *, expand: bool = False) -> ft.Control:
    return text(words, theme.SMALL, theme.CHALK_DIM, expand=expand)
