"""The guided game is offered until it has been taken or turned down."""

from collections.abc import Iterator
from urllib.parse import urlencode

import flet as ft

from boteco_client.games import has_guide
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import row
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.taps import Do


def guide_offer(shell: Shell, game: str) -> Iterator[ft.Control]:
    if not shell.device.profile.knows_of_guide and has_guide(game):
        decline = Do(shell.device.remember, knows_of_guide=True)
        yield row(
            guide_button(shell, game, shell.t("learn.offer")),
            icon_button(ft.Icons.CLOSE, shell.t("learn.decline"), decline),
            gap=4,
        )


def guide_button(shell: Shell, game: str, label: str, *, primary: bool = False) -> ft.Control:
    icon = ft.Icons.SCHOOL_OUTLINED
    return button(label, Do(_begin, shell, game), primary=primary, icon=icon, expand=True)


def _begin(shell: Shell, game: str) -> None:
    shell.device.remember(knows_of_guide=True)
    match shell.navigation.route.place:
        case ["t", code]:
            shell.navigation.go(f"/guided/{game}?{urlencode({'table': code})}")
        case _:
            shell.navigation.go(f"/guided/{game}")
