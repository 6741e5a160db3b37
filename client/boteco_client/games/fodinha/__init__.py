"""The Fodinha table."""

from boteco_client.widgets.card_art import face

EMBLEM = tuple(map(face, ("4c", "7h", "As")))
