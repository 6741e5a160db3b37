"""The Fodinha table."""

from boteco_client.ui.widgets.card_art import face
from boteco_client.ui.widgets.illustrations import in_a_row

EMBLEM = tuple(map(face, ("4c", "7h", "As")))


LESSONS = {
    "trick": in_a_row(tuple(map(face, ("4s", "Qh", "3d", "Kc"))), lit=(2,)),
    "manilha": in_a_row(tuple(map(face, ("6h", "7d", "7s", "7h", "7c"))), lit=(1, 2, 3, 4)),
    "bid": in_a_row(tuple(map(face, ("5d", "3s", "7c"))), lit=(1, 2)),
    "tie": in_a_row(tuple(map(face, ("Kd", "5c", "Ks"))), lit=(0, 2)),
}
WORDS = ("trick", "bid", "vira", "manilha", "zap", "life", "dealer")
