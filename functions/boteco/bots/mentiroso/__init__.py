"""Mentiroso's bots."""

from boteco.bots import Adviser, Bot
from boteco.bots.mentiroso.basic import at_random, steady
from boteco.bots.mentiroso.sharp import advise, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
