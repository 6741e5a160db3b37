"""The Fodinha table."""

from boteco_client.widgets.card_art import face

EMBLEM = tuple(map(face, ("7d", "As", "4c")))
