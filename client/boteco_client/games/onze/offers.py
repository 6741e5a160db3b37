"""The places where the card that I have picked could go."""

import flet as ft

from boteco.games.onze.moves import End, Extend
from boteco_client.games.onze.actions import Actions
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row, wrapped
from boteco_client.widgets.cards import strip
from boteco_client.widgets.controls import pressable
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import text
from boteco_client.widgets.players import avatar

OFFER_WIDTH = 104


def offers(do: Actions) -> list[ft.Control]:
    return [_offer(do, meld, end) for meld, end in do.places(do.picked)]


def every_place(do: Actions, felt: Box) -> ft.Control:
    """Over the felt, when there are more than the dock has room for."""
    all_of_them = ft.Column([wrapped(*offers(do))], scroll=ft.ScrollMode.ALWAYS, tight=True)
    return place("places", felt.inset(theme.GAP, theme.GAP + 4), all_of_them)


def _offer(do: Actions, number: int, end: End) -> ft.Control:
    """The end of a meld, with its owner, and a plus where the card would go."""
    scene, meld, card = do.scene, do.public.melds[number], do.picked
    assert card is not None
    shown = strip(meld.cards[:3] if end == "low" else meld.cards[-3:], 36)
    parts = [text("+", 22, theme.NIGHT, bold=True), shown, avatar(scene.seats[meld.seat], 22)]
    name = scene.t(f"onze.add_{end}", card=scene.t.card(card), meld=do.spelt(number))
    face = row(*(parts if end == "low" else reversed(parts)), gap=3, centered=True)
    extend = scene.sends(Extend(meld=number, card=card, end=end))
    offer = pressable(face, name, extend, fill=theme.ACCENT)
    return ft.Container(offer, width=OFFER_WIDTH, height=theme.TOUCH)
