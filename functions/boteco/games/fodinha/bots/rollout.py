"""Playing out an imagined round, fast: cards are bare strengths, and hands are sorted lists."""

from bisect import bisect_left
from typing import NamedTuple

from boteco.games.fodinha.bots.pickers import Picker


class Terms(NamedTuple):
    """Of the trick that is to be played."""

    leader: int
    worth: int = 1
    ties_cancel: bool = False
    ties_carry: bool = False


def play_out(
    hands: list[list[int]],
    needs: list[int],
    pickers: list[Picker],
    trick: list[int],
    pool: list[int],
    terms: Terms,
) -> int | None:
    """Empties `hands`, and takes each trick off its taker's entry in `needs`.

    Returns who took the first.
    """
    players, (leader, worth, ties_cancel, ties_carry) = len(hands), terms
    takers: list[int | None] = []
    while trick or hands[leader]:
        best = max(trick) if trick else -1
        for turn in range(len(trick), players):
            seat = (leader + turn) % players
            hand, need = hands[seat], needs[seat] if 2 * needs[seat] > worth else 0
            card = hand.pop(len(hand) > 1 and pickers[seat](hand, need, best, turn, players, pool))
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
