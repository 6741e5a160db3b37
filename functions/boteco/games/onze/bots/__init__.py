"""Onze's bots."""

from boteco.games.bots import Adviser, Bot
from boteco.games.onze.bots.basic import at_random, steady
from boteco.games.onze.bots.sharp import advise, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
