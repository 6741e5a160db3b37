"""The buttons that put the picked card at one end of a meld."""

import flet as ft

from boteco.games.onze.moves import Extend
from boteco_client.ui.games.onze.actions import OnzeActions, Place
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import card_strip
from boteco_client.ui.widgets.containers import row, wrapped
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import text

PLACE_WIDTH = 104


def place_key(place: Place) -> str:
    return f"place-{place[0]}-{place[1]}"


def places_panel(actions: OnzeActions, felt: Box) -> ft.Control:
    buttons = wrapped(*(place_button(actions, place) for place in actions.open_places))
    scrolling = ft.Column([buttons], scroll=ft.ScrollMode.ALWAYS, tight=True)
    return positioned("places", felt.inset(theme.GAP, theme.GAP + 4), scrolling)


def place_button(actions: OnzeActions, place: Place) -> ft.Control:
    """Shows one end of a meld, its owner, and a plus where the card would go."""
    number, end = place
    scene, meld, card = actions.scene, actions.public.melds[number], actions.picked
    assert card is not None
    shown = card_strip(meld.cards[:3] if end == "low" else meld.cards[-3:], 36)
    parts = [text("+", 22, theme.NIGHT, bold=True), shown, avatar(scene.seats[meld.seat], 22)]
    name = scene.t(f"onze.add_{end}", card=scene.t.card(card), meld=actions.describe_meld(number))
    face = row(*(parts if end == "low" else reversed(parts)), gap=3, centered=True)
    extend = scene.move_action(Extend(meld=number, card=card, end=end))
    offer = pressable(face, name, extend, fill=theme.ACCENT)
    return ft.Container(offer, key=place_key(place), width=PLACE_WIDTH, height=theme.TOUCH)
