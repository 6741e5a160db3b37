"""The choices that no other is certain to match or beat, whatever the hidden cards and their play.

It goes by *fields*: what all the others could put in one trick. Two cards are compared by playing
each in the other's place, against the same fields. An ending of up to three tricks is solved
whole; a longer hand by bounds, which may keep a bad choice but never drop a good one.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, permutations, product
from math import comb, prod

from boteco.games.fodinha.bots.reading import Reading

Fates = tuple[int, ...]
"""What a field does to each card of my hand."""
Line = tuple[Fates, ...]
"""A field for each trick that is left."""
_LOSES, _WINS, _NOBODY_WINS = range(3)
_SOLVED_TRICKS, _MOST_FIELDS, _MOST_SHARINGS = 3, 600, 30_000
# A field's cards are one integer, with seven bits to count each strength. The top one is kept set,
# so that taking away a card that is not there clears it.
_GUARDS = sum(64 << 7 * card for card in range(48))


def sound_bids(reading: Reading, bids: Sequence[int]) -> list[int]:
    tricks, stake = _Ending(reading).tricks_in_reach(), reading.stakes[reading.me]
    return _sound(bids, lambda *pair: ([min(abs(it - n), stake) for it in pair] for n in tricks))


def sound_cards(reading: Reading) -> list[int]:
    cards, me = sorted(set(reading.hand)), reading.me
    if len(cards) == 1:
        return cards
    ending, need = _Ending(reading), (reading.bids[me] or 0) - reading.taken[me]

    def losses(one: int, other: int) -> Iterator[list[int]]:
        for pair in ending.tricks_by_swapping(reading.hand.index(one), reading.hand.index(other)):
            yield [min(abs(need - tricks), reading.stakes[me]) for tricks in pair]

    return _sound(cards, losses)


def _sound(choices: Sequence[int], losses: Callable[[int, int], Iterable[list[int]]]) -> list[int]:
    beaten = set()
    for at, one in enumerate(choices):
        for other in choices[:at]:
            losers = set()
            for mine, theirs in losses(one, other):
                if mine != theirs:
                    losers.add(one if mine > theirs else other)
                    if len(losers) == 2:
                        break
            beaten |= losers if len(losers) == 1 else set()
    return [each for each in choices if each not in beaten] or list(choices)


class _Ending:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._hand, self._terms = reading, reading.hand, reading.terms
        unseen, rivals = reading.unseen, reading.players - 1
        if not (self._terms.ties_cancel or self._terms.ties_carry or reading.foreheads):
            # All that then matters about a card is which of mine it stops.
            floors = [-1, *self._hand]
            unseen = [floors[bisect_right(self._hand, card)] for card in unseen]
        self._supply = Counter(unseen)
        self._left = _GUARDS + _counted(unseen)
        is_small = self._hand and comb(len(self._supply) + rivals - 1, rivals) <= _MOST_FIELDS
        self._later = self._fields([]) if is_small else {}
        self._now = self._fields(reading.trick) if is_small and reading.trick else self._later
        self._is_solved = bool(self._later) and len(self._hand) <= _SOLVED_TRICKS
        self._can_be: dict[Line, bool] = {}

    def tricks_in_reach(self) -> set[int]:
        reading, size = self._reading, len(self._hand)
        if field := [*reading.foreheads.values()]:
            return {int(self._fate(card, field) == _WINS) for card in self._supply}
        if self._is_solved:
            found: set[int] = set()
            for line, order in product(self._lines(), permutations(range(size))):
                if (tricks := self._tricks(order, line)) not in found and self._is_possible(line):
                    found.add(tricks)
            return found
        can_win = (any(fates[at] == _WINS for fates in self._later) for at in range(size))
        most = sum(can_win) if self._later and not self._terms.ties_carry else size
        return set(range(self._sure_tricks(), most + 1))

    def tricks_by_swapping(self, one: int, other: int) -> Iterator[tuple[int, int]]:
        """Each way that it can matter which of two places in my hand is played now."""
        rest = [at for at in range(len(self._hand)) if at not in (one, other)]
        if self._is_solved:
            for line, later in product(self._lines(), permutations([other, *rest])):
                swapped = [one if at == other else at for at in later]
                pair = self._tricks([one, *later], line), self._tricks([other, *swapped], line)
                if pair[0] != pair[1] and self._is_possible(line):
                    yield pair
        elif not self._terms.ties_carry:
            sure = sum(all(fates[at] == _WINS for fates in self._later) for at in rest)
            most = sum(any(fates[at] == _WINS for fates in self._later) for at in rest)
            firsts = {(fates[one], fates[other]) for fates in self._now}
            seconds = {(fates[other], fates[one]) for fates in self._later}
            for now, then, more in product(firsts, seconds, range(sure, most + 1)):
                yield now[0] + then[0] + more, now[1] + then[1] + more

    def _fields(self, trick: list[int]) -> dict[Fates, list[int]]:
        fields: dict[Fates, list[int]] = {}
        count = self._reading.players - 1 - len(trick)
        for cards in combinations_with_replacement(self._supply, count):
            if (self._left - (counted := _counted(cards))) & _GUARDS == _GUARDS:
                field = [*trick, *cards]
                fields.setdefault(tuple([self._fate(it, field) for it in self._hand]), []).append(
                    counted
                )
        return fields

    def _fate(self, mine: int, field: list[int]) -> int:
        if not (self._terms.ties_cancel or self._terms.ties_carry):
            return _WINS if mine > max(field) else _LOSES
        cards = [mine, *field]
        single = [card for card in cards if cards.count(card) == 1]
        best = max(single if self._terms.ties_cancel else cards, default=None)
        if best not in single:
            return _NOBODY_WINS if self._terms.ties_carry else _LOSES
        return _WINS if best == mine else _LOSES

    def _lines(self) -> Iterator[Line]:
        return product(self._now, *[self._later] * (len(self._hand) - 1))

    def _tricks(self, order: Sequence[int], line: Line) -> int:
        tricks, worth = 0, self._terms.worth
        for at, fates in zip(order, line, strict=True):
            tricks += worth * (fates[at] == _WINS)
            worth = worth + 1 if fates[at] == _NOBODY_WINS else 1
        return tricks

    def _is_possible(self, line: Line) -> bool:
        """Whether there are the cards for all its fields at once. In doubt, there are."""
        if line not in self._can_be:
            groups = [self._now[line[0]], *(self._later[fates] for fates in line[1:])]
            sharings = (self._left - sum(each) for each in product(*groups))
            self._can_be[line] = prod(map(len, groups)) > _MOST_SHARINGS or any(
                left & _GUARDS == _GUARDS for left in sharings
            )
        return self._can_be[line]

    def _sure_tricks(self) -> int:
        """Each unseen card can stop only one of mine."""
        unseen, stopped = sorted(self._reading.unseen), 0
        for card in reversed(self._hand):
            stopped += len(unseen) - bisect_left(unseen, card) > stopped
        return len(self._hand) - stopped


def _counted(cards: Iterable[int]) -> int:
    return sum([1 << 7 * (card + 1) for card in cards])
