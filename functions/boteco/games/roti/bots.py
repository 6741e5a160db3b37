"""Rôti seats no bots. This one only draws for a player whose time has run out."""

from boteco.games.bots import Bot
from boteco.games.roti.moves import Draw

BOTS: dict[str, Bot] = {"steady": lambda *_: Draw()}
