"""After the game: who won, and how everyone stands."""

import flet as ft

from boteco.tables.documents import TableDocument
from boteco_client.games import Layout
from boteco_client.locales.narration import verdict
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, page, row
from boteco_client.widgets.felt import avatar
from boteco_client.widgets.lettering import heading, named, text


def result(
    shell: Shell,
    table: TableDocument,
    layout: Layout,
    next_steps: list[ft.Control],
    bar: ft.Control,
) -> ft.Control:
    assert table.public is not None
    t, public, winners = shell.t, table.public, table.public["winners"]
    places = table.result.places if table.result else ()
    headline = verdict(t, winners, [seat.name for seat in table.seats])
    if table.called_off:
        headline = t("result.called_off")

    def line(place: int, number: int) -> ft.Control:
        seat, won = table.seats[number], number in winners
        ink, standing = theme.ACCENT if won else theme.CHALK, layout.standing(t, public, number)
        name = text(seat.name, theme.LARGE, ink, bold=won, lines=1, expand=True)
        figure = heading(str(place), theme.LARGE, ink)
        return named(
            t("result.place", place=place, name=seat.name, standing=standing),
            row(figure, avatar(seat, 30), name, text(standing, color=ink)),
        )

    lines = [line(*each) for each in sorted((place, n) for n, place in enumerate(places))]
    return page(
        "result",
        shell.size[0],
        [
            ft.Icon(
                ft.Icons.EMOJI_EVENTS if winners else ft.Icons.HANDSHAKE,
                size=min(84, shell.size[1] / 9),
                color=theme.ACCENT,
            ),
            named(headline, heading(headline, theme.TITLE + 4, centered=True), live=True),
            *([chalkboard(*lines)] if lines else []),
        ],
        bar=bar,
        foot=row(*next_steps),
    )
