"""A list of events in order, each with its player's avatar and its cards as pictures."""

from collections.abc import Sequence

import flet as ft

from boteco.core.models import Json
from boteco.games.cards import Cards
from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import card_image
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import semantics, text

_MAX_LINES = 120
_FACE, _CARD_WIDTH = 28, 32


def event_lines(
    t: Translator, game: str, events: list[Json], seats: Sequence[SeatView], me: int | None
) -> list[ft.Control]:
    names = [seat.name for seat in seats]
    lines = []
    for event in events[-_MAX_LINES:]:
        # An event that carries names is from before the seats last changed.
        seat = None if "names" in event else event.get("seat")
        if words := narrate(t, game, event, names, me):
            is_seated = seat is not None and seat < len(seats)
            face = avatar(seats[seat or 0], _FACE) if is_seated else ft.Container(width=_FACE)
            lines.append(semantics(words, _line(face, words, _cards_in(event))))
    return [chalkboard(*lines)] if lines else []


def _line(face: ft.Control, words: str, cards: Cards) -> ft.Control:
    pictures = [card_image(card, _CARD_WIDTH) for card in cards]
    sentence = text(words, theme.BODY - 1, expand=True)
    if len(cards) < 2:
        return row(face, sentence, *pictures)
    return column(row(face, sentence), ft.Row(pictures, wrap=True, spacing=3, run_spacing=3), gap=4)


def _cards_in(event: Json) -> Cards:
    melded = (card for meld in event.get("melds", ()) for card in meld["cards"])
    one = event.get("card")
    return (*([one] if isinstance(one, str) else []), *event.get("cards", ()), *melded)
