"""Fodinha's bots."""

from boteco.bots import Adviser, Bot, Coach
from boteco.bots.fodinha.basic import at_random, steady
from boteco.bots.fodinha.sharp import advise, costs, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
COACH: Coach = costs
