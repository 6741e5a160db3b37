"""Plays a sampled deal to the end of the round, fast.

Here a card is only its strength, a hand is a sorted list, and each player follows a fixed policy.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

Policy = Callable[[list[int], int, int, int, int, list[int]], int]
"""A way of choosing a card. It returns an index into the hand, and takes:

- `hand`: the player's cards, weakest first
- `need`: how many more tricks the player wants
- `best`: the trick's strongest card so far, or -1
- `turn`: how many have played to the trick
- `players`: how many are in the round
- `pool`: every unplayed card, sorted, of which the player has seen only their hand
"""
_WEAKEST, _STRONGEST = 0, -1


class TrickRules(NamedTuple):
    """How the next trick is played."""

    leader: int
    value: int = 1
    """How many tricks it counts as, with any that were carried to it."""
    ties_cancel: bool = False
    ties_carry: bool = False


def play_out(
    hands: list[list[int]],
    needs: list[int],
    policies: list[Policy],
    trick: list[int],
    pool: list[int],
    rules: TrickRules,
) -> int | None:
    """Finishes the round in place: `hands` are emptied, and `needs` go down by the tricks taken.

    Returns the winner of the first trick.
    """
    players, (leader, value, ties_cancel, ties_carry) = len(hands), rules
    winners: list[int | None] = []
    while trick or hands[leader]:
        best = max(trick) if trick else -1
        for turn in range(len(trick), players):
            seat = (leader + turn) % players
            hand = hands[seat]
            if len(hand) == 1:
                card = hand.pop()
            else:
                need = effective_need(needs[seat], value)
                card = hand.pop(policies[seat](hand, need, best, turn, players, pool))
            del pool[bisect_left(pool, card)]
            trick.append(card)
            if card > best:
                best = card
        if ties_cancel:
            best = max((card for card in trick if trick.count(card) == 1), default=best)
        if trick.count(best) == 1:
            leader = (leader + trick.index(best)) % players
            needs[leader] -= value
            winners.append(leader)
            value = 1
        else:
            winners.append(None)
            if ties_carry:
                value += 1
        trick = []
    return winners[0]


def effective_need(need: int, trick_value: int) -> int:
    """Returns 0 if taking a trick of this value would bring a player no nearer to their bid."""
    return need if 2 * need > trick_value else 0


def careful(hand: list[int], need: int, best: int, turn: int, players: int, pool: list[int]) -> int:
    """Plays the card that should leave the hand nearest to its bid."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    # The odds depend on the player's own hand. With odds shared by all, `sharp` wins a third less.
    unseen, rivals, shortfall = len(pool) - len(hand), players - 1, float(need)
    odds = []
    for card in hand:
        beats_one = (bisect_left(pool, card) - hand.index(card)) / unseen
        when_led = beats_one**rivals
        shortfall -= when_led
        odds.append((when_led, beats_one if card > best else -1))
    chosen, least_miss = 0, 99.0
    for index, (when_led, beats_one) in enumerate(odds):
        gap = shortfall + when_led  # The tricks that the other cards would leave it short.
        miss = abs(gap)
        if beats_one >= 0:
            change_if_won = -1 if gap > 1 else 1 if gap < 0 else 1 - 2 * gap
            miss += beats_one ** (rivals - turn) * change_if_won
        if miss < least_miss:
            chosen, least_miss = index, miss
    return chosen


def thrifty(hand: list[int], need: int, best: int, turn: int, players: int, _: list[int]) -> int:
    """While it needs tricks it leads its best card, and follows with the weakest that is ahead."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    if turn == 0:
        return _STRONGEST
    return bisect_right(hand, best) if hand[-1] > best else _WEAKEST


def eager(hand: list[int], need: int, best: int, turn: int, players: int, _: list[int]) -> int:
    """While it needs tricks it plays its best card, if that is ahead."""
    if need <= 0:
        return _duck(hand, best, turn, players)
    return _STRONGEST if hand[-1] > best else _WEAKEST


def blunt(hand: list[int], need: int, best: int, _turn: int, _players: int, _: list[int]) -> int:
    """Plays only its best card or its worst."""
    return _STRONGEST if need > 0 and hand[-1] > best else _WEAKEST


def erratic(hand: list[int], need: int, best: int, turn: int, _: int, pool: list[int]) -> int:
    """Plays an arbitrary card. It is not random, so that moves compared on a deal meet it alike."""
    return (sum(hand) // 4 + len(pool) + turn) % len(hand)


def _duck(hand: list[int], best: int, turn: int, players: int) -> int:
    """Plays the strongest card that loses. A player who must win throws their best card."""
    if losing_cards := bisect_right(hand, best):
        return losing_cards - 1
    return _STRONGEST if turn == players - 1 else _WEAKEST
