"""A round's cards, gone over again for who played each and what they faced."""

from typing import NamedTuple

from boteco.games.fodinha.moves import Options
from boteco.games.fodinha.tricks import SeatCard, strength, trick_winner
from boteco.games.fodinha.views import PastRound


class Choice(NamedTuple):
    """A card that was played, as a strength, with what a `Picker` is given."""

    seat: int
    card: int
    need: int
    best: int
    turn: int


def gone_over(seen: PastRound, seats: list[int], options: Options) -> tuple[list[Choice], int]:
    """Its choices in order, and the seat that leads the trick after them."""
    needs, choices = [bid or 0 for bid in seen.bids], list[Choice]()
    leader, worth = seats[(seats.index(seen.dealer) + 1) % len(seats)], 1
    for first in range(0, len(seen.played), len(seats)):
        order = seats[seats.index(leader) :] + seats
        trick, best = list(map(SeatCard, order, seen.played[first : first + len(seats)])), -1
        for turn, each in enumerate(trick):
            card, need = strength(each.card, seen.vira, options.ties), needs[each.seat]
            choices.append(Choice(each.seat, card, need * (2 * need > worth), best, turn))
            best = max(best, card)
        if len(trick) < len(seats):
            break
        if (won := trick_winner(trick, seen.vira, options.ties)) is None:
            worth += options.ties_carry
        else:
            needs[won] -= worth
            leader, worth = won, 1
    return choices, leader
