"""Mentiroso's bots."""

from boteco.bots import Bot
from boteco.bots.mentiroso.basic import at_random, steady
from boteco.bots.mentiroso.sharp import sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
