"""Fodinha's bots."""

from boteco.games.bots import Adviser, Bot, Coach
from boteco.games.fodinha.bots.basic import at_random, steady
from boteco.games.fodinha.bots.sharp import advise, costs, sharp

BOTS: dict[str, Bot] = {"random": at_random, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
COACH: Coach = costs
