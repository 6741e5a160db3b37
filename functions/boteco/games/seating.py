"""The two kinds of table that a game can be played at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seating:
    has_hands: bool
    takes_bots: bool
    takes_guests: bool
    """Whether one phone may hold the seats of people who have none."""
    stays_open: bool
    """Whether seats may be taken and given up once the game has started."""


CARDS = Seating(has_hands=True, takes_bots=True, takes_guests=False, stays_open=False)
"""A bot plays for whoever is away."""
PARTY = Seating(has_hands=False, takes_bots=False, takes_guests=True, stays_open=True)
"""The game passes over whoever is away."""
