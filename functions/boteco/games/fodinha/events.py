"""What everyone at a Fodinha table sees happen."""

from typing import Literal

from boteco.games.cards import Card
from boteco.games.game import Event


class Dealt(Event):
    type: Literal["dealt"] = "dealt"
    seat: int
    hand_size: int
    vira: Card | None


class BidMade(Event):
    type: Literal["bid"] = "bid"
    seat: int
    tricks: int


class Played(Event):
    type: Literal["played"] = "played"
    seat: int
    card: Card


class TrickTaken(Event):
    type: Literal["trick_taken"] = "trick_taken"
    seat: int


class TiesTaken(TrickTaken):
    """With the tied tricks that were carried to it."""

    tricks: int


class TrickTied(Event):
    type: Literal["trick_tied"] = "trick_tied"


class Scored(Event):
    type: Literal["scored"] = "scored"
    lost: tuple[int, ...]
    lives: tuple[int, ...]


class PointsScored(Scored):
    points: tuple[int, ...]
