"""After the game: who won, and how everyone stands."""

import flet as ft

from boteco_client.locales.narration import verdict
from boteco_client.screens.settings.account import email_offer
from boteco_client.screens.table.at_table import AtTable
from boteco_client.screens.table.bar import table_bar
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, page, row
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.felt import avatar
from boteco_client.widgets.lettering import heading, named, text
from boteco_client.widgets.taps import Do


def result(at: AtTable) -> ft.Control:
    assert at.session.views is not None
    t, table, (width, height) = at.shell.t, at.table, at.shell.device.size
    public, winners = at.session.views.public, at.session.views.public.winners
    places = table.result.places if table.result else ()
    headline = verdict(t, winners, [seat.name for seat in table.seats])
    if table.called_off:
        headline = t("result.called_off")

    def line(place: int, number: int) -> ft.Control:
        seat, won = table.seats[number], number in winners
        ink, standing = theme.ACCENT if won else theme.CHALK, at.layout.standing(t, public, number)
        name = text(seat.name, theme.LARGE, ink, bold=won, lines=1, expand=True)
        figure = heading(str(place), theme.LARGE, ink)
        return named(
            t("result.place", place=place, name=seat.name, standing=standing),
            row(figure, avatar(seat, 30), name, text(standing, color=ink)),
        )

    lines = [line(*each) for each in sorted((place, n) for n, place in enumerate(places))]
    return page(
        "result",
        width,
        [
            ft.Icon(
                ft.Icons.EMOJI_EVENTS if winners else ft.Icons.HANDSHAKE,
                size=min(84, height / 9),
                color=theme.ACCENT,
            ),
            named(headline, heading(headline, theme.TITLE + 4, centered=True), live=True),
            *([chalkboard(*lines)] if lines else []),
            *email_offer(at.shell),
        ],
        bar=table_bar(at),
        foot=row(*_next_steps(at)),
    )


def rematch_button(at: AtTable, *, expand: bool = False) -> ft.Control:
    label = at.shell.t("result.join_rematch" if at.table.rematch else "result.rematch")
    return button(label, at.errands.rematch, primary=True, expand=expand)


def _next_steps(at: AtTable) -> list[ft.Control]:
    t, rematch = at.shell.t, rematch_button(at, expand=True)
    if at.session.seat is None:
        return [rematch] if at.table.rematch else []
    if not at.table.seating.has_hands:
        return [rematch]
    return [
        rematch,
        button(t("result.replay"), Do(at.shell.navigation.open, "replay")),
        icon_button(ft.Icons.DOWNLOAD, t("result.download"), at.errands.download),
    ]
