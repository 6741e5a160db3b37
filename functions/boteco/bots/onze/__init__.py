"""Onze's bots."""

from boteco.bots import Adviser, Bot
from boteco.bots.onze.basic import at_random, steady
from boteco.bots.onze.sharp import advise, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
