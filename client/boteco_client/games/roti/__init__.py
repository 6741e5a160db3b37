"""The Rôti table, and choosing and editing its decks."""

from boteco_client.widgets.card_art import party
from boteco_client.widgets.theme import PARTY_COLORS

EMBLEM = tuple(party(PARTY_COLORS[kind]) for kind in ("spin", "question", "action"))
