"""Playing out an imagined round, fast: cards are bare strengths, and hands are sorted lists.

The `pool` is every card not yet played, sorted. A player has not seen the part outside their hand.
"""

from bisect import bisect_left, bisect_right
from typing import NamedTuple


class Terms(NamedTuple):
    """Of the trick that is to be played."""

    leader: int
    worth: int = 1
    ties_cancel: bool = False
    ties_carry: bool = False


def play_out(
    hands: list[list[int]], needs: list[int], trick: list[int], pool: list[int], terms: Terms
) -> int | None:
    """Empties `hands` as `steady` would, and takes each trick off its taker's entry in `needs`.

    Returns who took the first.
    """
    players, (leader, worth, ties_cancel, ties_carry) = len(hands), terms
    takers: list[int | None] = []
    while trick or hands[leader]:
        best = max(trick) if trick else -1
        for turn in range(len(trick), players):
            seat = (leader + turn) % players
            hand, need = hands[seat], needs[seat] if 2 * needs[seat] > worth else 0
            card = hand.pop(len(hand) > 1 and pick(hand, need, best, turn, players, pool))
            del pool[bisect_left(pool, card)]
            trick.append(card)
            if card > best:
                best = card
        if ties_cancel:
            best = max((card for card in trick if trick.count(card) == 1), default=best)
        if trick.count(best) == 1:
            leader = (leader + trick.index(best)) % players
            needs[leader] -= worth
            takers.append(leader)
            worth = 1
        else:
            takers.append(None)
            worth += ties_carry
        trick = []
    return takers[0]


def pick(hand: list[int], need: int, best: int, turn: int, players: int, pool: list[int]) -> int:
    """The place of the card that should leave this hand nearest to its bid."""
    if need <= 0:
        losers = bisect_right(hand, best)
        return losers - 1 if losers else -1 if turn == players - 1 else 0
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


def tricks_in(hand: list[int], players: int, pool: list[int]) -> float:
    """How many this hand should take, as its holder sees it."""
    unseen = len(pool) - len(hand)
    beats = ((bisect_left(pool, card) - hand.index(card)) / unseen for card in hand)
    return sum(odds ** (players - 1) for odds in beats)
