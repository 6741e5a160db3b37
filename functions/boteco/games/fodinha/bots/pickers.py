"""The ways in which people choose a card. Each gives its place in a sorted hand of strengths.

`best` is the trick's top card, or -1, and `turn` how many have played to it. The `pool` is every
card not yet played, sorted; a player has not seen the part outside their hand.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

Picker = Callable[[list[int], int, int, int, int, list[int]], int]


def careful(hand: list[int], need: int, best: int, turn: int, players: int, pool: list[int]) -> int:
    """The card that should leave this hand nearest to its bid."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    # Each player must reckon from their own hand: with odds shared by all, sharp wins a third less.
    unseen, rivals, short = len(pool) - len(hand), players - 1, float(need)
    odds = []
    for card in hand:
        beats = (bisect_left(pool, card) - hand.index(card)) / unseen
        as_lead = beats**rivals
        short -= as_lead
        odds.append((as_lead, beats if card > best else -1))
    place, least = 0, 99.0
    for at, (as_lead, beats) in enumerate(odds):
        gap = short + as_lead
        miss = gap if gap > 0 else -gap
        if beats >= 0:
            miss += beats ** (rivals - turn) * (-1 if gap > 1 else 1 if gap < 0 else 1 - 2 * gap)
        if miss < least:
            place, least = at, miss
    return place


def thrifty(hand: list[int], need: int, best: int, turn: int, players: int, _: list[int]) -> int:
    """While it needs tricks it leads its best card, and follows with the cheapest that is ahead."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    return bisect_right(hand, best) % len(hand) if turn else -1


def eager(hand: list[int], need: int, best: int, turn: int, players: int, _: list[int]) -> int:
    """While it needs tricks it plays its best card, if that is ahead."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    return -1 if hand[-1] > best else 0


def blunt(hand: list[int], need: int, best: int, _turn: int, _players: int, _: list[int]) -> int:
    """Its best card or its worst."""
    return -1 if need > 0 and hand[-1] > best else 0


def erratic(hand: list[int], need: int, best: int, turn: int, _: int, pool: list[int]) -> int:
    """Any card. It draws no lot, so that choices tried on one deal meet the same play."""
    return (sum(hand) // 4 + len(pool) + turn) % len(hand)


def _duck(hand: list[int], best: int, turn: int, players: int) -> int:
    losers = bisect_right(hand, best)
    return losers - 1 if losers else -1 if turn == players - 1 else 0
