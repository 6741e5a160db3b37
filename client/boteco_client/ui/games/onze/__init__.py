"""The Onze table."""

from boteco_client.ui.widgets.card_art import face
from boteco_client.ui.widgets.illustrations import in_a_row

EMBLEM = tuple(map(face, ("Jh", "Qh", "joker")))


LESSONS = {
    "set": in_a_row(tuple(map(face, ("7d", "7s", "7h"))), lit=()),
    "run": in_a_row(tuple(map(face, ("9c", "10c", "joker", "Qc"))), lit=(2,)),
    "points": in_a_row(tuple(map(face, ("joker", "Kd", "8s", "2h", "3c"))), lit=(3, 4)),
}
WORDS = ("meld", "contract", "stock", "discard", "claim")
