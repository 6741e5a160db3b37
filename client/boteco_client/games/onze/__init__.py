"""The Onze table."""

from boteco_client.widgets.card_art import face

EMBLEM = tuple(map(face, ("Jh", "Qh", "joker")))
