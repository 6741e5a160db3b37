"""The Mentiroso table."""

from boteco_client.widgets.card_art import back, face

EMBLEM = (back(), back(), face("Kh"))
