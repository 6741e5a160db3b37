"""Mentiroso's bots."""

from boteco.games.bots import Adviser, Bot
from boteco.games.mentiroso.bots.basic import random_move, steady
from boteco.games.mentiroso.bots.sharp import advise, sharp

BOTS: dict[str, Bot] = {"random": random_move, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
