"""The Mentiroso table."""

from boteco_client.ui.widgets.card_art import back, face
from boteco_client.ui.widgets.illustrations import in_a_row

EMBLEM = (back(), back(), face("Kh"))


LESSONS = {
    "claim": in_a_row((back(),) * 3, lit=()),
    "call": in_a_row(tuple(map(face, ("Kh", "Ks", "5d"))), lit=(2,)),
    "win": in_a_row((back(),), lit=(0,)),
}
WORDS = ("rank", "pile", "call")
