"""In place of a hand, for someone who is out or only watching."""

import flet as ft

from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Scene, shortened
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, row
from boteco_client.widgets.controls import pressable
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import hint, text
from boteco_client.widgets.players import avatar
from boteco_client.widgets.taps import Do


def bystander(scene: Scene[Public, Private], area: Box) -> ft.Control:
    t, call = scene.t, scene.call_winner
    if scene.me is None:
        return place("out", area, hint(t("table.watching"), centered=True))
    if (pick := scene.seats[scene.me].called_winner) is not None:
        return place("out", area, hint(t("table.called", name=scene.names[pick]), centered=True))
    if call is None:
        return place("out", area, hint(t("fodinha.you_are_out"), centered=True))

    def candidate(seat: int) -> ft.Control:
        name = text(shortened(scene.names[seat]), 12, lines=1, centered=True)
        face = column(avatar(scene.seats[seat], theme.TOUCH - 4), name, gap=0)
        offer = pressable(face, t("table.call", name=scene.names[seat]), Do(call, seat))
        return ft.Container(offer, width=min(72, area.width / len(living) - 1), height=60)

    living = [seat for seat in scene.order if scene.public.lives[seat]]
    question = text(t("table.call_the_winner"), color=theme.ACCENT, bold=True, centered=True)
    return place("out", area, column(question, row(*map(candidate, living), gap=1, centered=True)))
