"""Playing out an imagined round, fast: cards are bare strengths, and hands are sorted lists."""

from bisect import bisect_right
from collections.abc import Sequence


def play_out(
    hands: list[list[int]],
    needs: list[int],
    trick: list[int],
    leader: int,
    odds: Sequence[Sequence[float]],
    *,
    ties_cancel: bool,
) -> None:
    """Empties `hands` as `steady` would, and takes each trick off its taker's entry in `needs`.

    `trick` is what has been played to the current one. `odds[turn][strength]` is the chance that
    a card which is ahead at that turn of a trick stays ahead.
    """
    players, as_lead = len(hands), odds[0]
    hopes = [sum(map(as_lead.__getitem__, hand)) for hand in hands]
    while trick or hands[leader]:
        best = max(trick) if trick else -1
        for turn in range(len(trick), players):
            seat = (leader + turn) % players
            hand, need = hands[seat], needs[seat]
            if need <= 0:
                losers = bisect_right(hand, best)
                place = losers - 1 if losers else -1 if turn == players - 1 else 0
            else:
                place, least, short, holds = 0, 99.0, need - hopes[seat], odds[turn]
                for at, card in enumerate(hand):
                    gap = short + as_lead[card]
                    miss = gap if gap > 0 else -gap
                    if card > best:
                        miss += holds[card] * (-1 if gap > 1 else 1 if gap < 0 else 1 - 2 * gap)
                    if miss < least:
                        place, least = at, miss
            card = hand.pop(place)
            hopes[seat] -= as_lead[card]
            trick.append(card)
            if card > best:
                best = card
        if ties_cancel:
            best = max((card for card in trick if trick.count(card) == 1), default=best)
        if trick.count(best) == 1:
            leader = (leader + trick.index(best)) % players
            needs[leader] -= 1
        trick = []
