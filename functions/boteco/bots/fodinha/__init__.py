"""Fodinha's bots."""

from boteco.bots import Bot, Coach
from boteco.bots.fodinha.basic import at_random, steady
from boteco.bots.fodinha.sharp import costs, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
COACH: Coach = costs
