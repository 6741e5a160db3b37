"""Fodinha's bots."""

from boteco.games.bots import Adviser, Bot, Coach
from boteco.games.fodinha.bots.basic import random_move, steady
from boteco.games.fodinha.bots.sharp import advise, move_costs, sharp

BOTS: dict[str, Bot] = {"random": random_move, "steady": steady, "sharp": sharp}
ADVISER: Adviser = advise
COACH: Coach = move_costs
