"""Finds the moves that are not dominated.

A move is dominated if another never does worse and sometimes does better, whatever the hidden cards
are and however they are played. The search goes by *fields*: the cards that all the rivals could
play to one trick. Two cards are compared by playing each in the other's place against the same
fields. An endgame of up to three tricks is solved exactly. A longer hand is judged by bounds, which
may keep a dominated move but never drop a good one.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, permutations, product
from math import comb, prod

from boteco.games.fodinha.bots.knowledge import Knowledge

Outcomes = tuple[int, ...]
"""How each card of the bot's hand would do against one field."""
Scenario = tuple[Outcomes, ...]
"""The outcomes of one field for each trick that is left."""
_LOSES, _WINS, _NOBODY_WINS = range(3)
_MAX_SOLVED_TRICKS = 3
_MAX_FIELDS = 600
_MAX_COMBINATIONS = 30_000
# A set of cards is packed into one integer, with seven bits to count each strength. The top bit of
# the seven is a guard: it starts set, and subtracting a card that is not there clears it.
_GUARDS = sum(64 << 7 * card for card in range(48))


def undominated_bids(knowledge: Knowledge, bids: Sequence[int]) -> list[int]:
    tricks, max_loss = _Endgame(knowledge).possible_tricks(), knowledge.max_losses[knowledge.me]

    def losses(one: int, other: int) -> Iterator[list[int]]:
        for taken in tricks:
            yield [min(abs(bid - taken), max_loss) for bid in (one, other)]

    return _undominated(bids, losses)


def undominated_cards(knowledge: Knowledge) -> list[int]:
    cards, me = sorted(set(knowledge.hand)), knowledge.me
    if len(cards) == 1:
        return cards
    endgame, need = _Endgame(knowledge), (knowledge.bids[me] or 0) - knowledge.taken[me]

    def losses(one: int, other: int) -> Iterator[list[int]]:
        indexes = knowledge.hand.index(one), knowledge.hand.index(other)
        for pair in endgame.tricks_by_swapping(*indexes):
            yield [min(abs(need - tricks), knowledge.max_losses[me]) for tricks in pair]

    return _undominated(cards, losses)


def _undominated(
    moves: Sequence[int], losses: Callable[[int, int], Iterable[list[int]]]
) -> list[int]:
    """`losses` gives what two moves would each lose, in every way that the round could go."""
    dominated = set()
    for index, one in enumerate(moves):
        for other in moves[:index]:
            losers = set()
            for loss, other_loss in losses(one, other):
                if loss != other_loss:
                    losers.add(one if loss > other_loss else other)
                    if len(losers) == 2:
                        break
            if len(losers) == 1:
                dominated |= losers
    return [each for each in moves if each not in dominated] or list(moves)


class _Endgame:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._hand, self._rules = knowledge, knowledge.hand, knowledge.trick_rules
        unseen, rivals = knowledge.unseen, knowledge.players - 1
        if not (self._rules.ties_cancel or self._rules.ties_carry or knowledge.blind_cards):
            # A rival's card then matters only for which of the bot's cards it stops.
            floors = [-1, *self._hand]
            unseen = [floors[bisect_right(self._hand, card)] for card in unseen]
        self._supply = Counter(unseen)
        self._packed_supply = _GUARDS + _pack_counts(unseen)
        is_small = self._hand and comb(len(self._supply) + rivals - 1, rivals) <= _MAX_FIELDS
        self._later_fields = self._fields([]) if is_small else {}
        self._current_fields = (
            self._fields(knowledge.trick) if is_small and knowledge.trick else self._later_fields
        )
        self._is_solved = bool(self._later_fields) and len(self._hand) <= _MAX_SOLVED_TRICKS
        self._possible: dict[Scenario, bool] = {}

    def possible_tricks(self) -> set[int]:
        knowledge, size = self._knowledge, len(self._hand)
        if field := [*knowledge.blind_cards.values()]:
            return {int(self._outcome(card, field) == _WINS) for card in self._supply}
        if self._is_solved:
            found: set[int] = set()
            for scenario, order in product(self._scenarios(), permutations(range(size))):
                tricks = self._count_tricks(order, scenario)
                if tricks not in found and self._is_possible(scenario):
                    found.add(tricks)
            return found
        most = size
        if self._later_fields and not self._rules.ties_carry:
            most = sum(map(self._can_win, range(size)))
        return set(range(self._sure_tricks(), most + 1))

    def tricks_by_swapping(self, one: int, other: int) -> Iterator[tuple[int, int]]:
        """Yields the tricks taken by playing each of two cards now, wherever that may matter."""
        rest = [index for index in range(len(self._hand)) if index not in (one, other)]
        if self._is_solved:
            for scenario, later in product(self._scenarios(), permutations([other, *rest])):
                swapped = [one if index == other else index for index in later]
                pair = (
                    self._count_tricks([one, *later], scenario),
                    self._count_tricks([other, *swapped], scenario),
                )
                if pair[0] != pair[1] and self._is_possible(scenario):
                    yield pair
        elif not self._rules.ties_carry:
            sure, most = sum(map(self._must_win, rest)), sum(map(self._can_win, rest))
            firsts = {(outcomes[one], outcomes[other]) for outcomes in self._current_fields}
            seconds = {(outcomes[other], outcomes[one]) for outcomes in self._later_fields}
            for now, then, more in product(firsts, seconds, range(sure, most + 1)):
                yield now[0] + then[0] + more, now[1] + then[1] + more

    def _can_win(self, index: int) -> bool:
        return any(outcomes[index] == _WINS for outcomes in self._later_fields)

    def _must_win(self, index: int) -> bool:
        return all(outcomes[index] == _WINS for outcomes in self._later_fields)

    def _fields(self, trick: list[int]) -> dict[Outcomes, list[int]]:
        """Groups the packed fields that could complete this trick by their outcomes."""
        fields: dict[Outcomes, list[int]] = {}
        count = self._knowledge.players - 1 - len(trick)
        for cards in combinations_with_replacement(self._supply, count):
            if (self._packed_supply - (packed := _pack_counts(cards))) & _GUARDS == _GUARDS:
                field = [*trick, *cards]
                outcomes = tuple([self._outcome(card, field) for card in self._hand])
                fields.setdefault(outcomes, []).append(packed)
        return fields

    def _outcome(self, own: int, field: list[int]) -> int:
        if not (self._rules.ties_cancel or self._rules.ties_carry):
            return _WINS if own > max(field) else _LOSES
        cards = [own, *field]
        single = [card for card in cards if cards.count(card) == 1]
        best = max(single if self._rules.ties_cancel else cards, default=None)
        if best not in single:
            return _NOBODY_WINS if self._rules.ties_carry else _LOSES
        return _WINS if best == own else _LOSES

    def _scenarios(self) -> Iterator[Scenario]:
        return product(self._current_fields, *[self._later_fields] * (len(self._hand) - 1))

    def _count_tricks(self, order: Sequence[int], scenario: Scenario) -> int:
        tricks, value = 0, self._rules.value
        for index, outcomes in zip(order, scenario, strict=True):
            if outcomes[index] == _WINS:
                tricks += value
            value = value + 1 if outcomes[index] == _NOBODY_WINS else 1
        return tricks

    def _is_possible(self, scenario: Scenario) -> bool:
        """Tells whether the cards exist for all its fields at once. If unsure, it says they do."""
        if scenario not in self._possible:
            groups = [
                self._current_fields[scenario[0]],
                *(self._later_fields[outcomes] for outcomes in scenario[1:]),
            ]
            remainders = (self._packed_supply - sum(each) for each in product(*groups))
            self._possible[scenario] = prod(map(len, groups)) > _MAX_COMBINATIONS or any(
                left & _GUARDS == _GUARDS for left in remainders
            )
        return self._possible[scenario]

    def _sure_tricks(self) -> int:
        """Counts the tricks that cannot be lost, as each unseen card can stop only one card."""
        unseen, stopped = sorted(self._knowledge.unseen), 0
        for card in reversed(self._hand):
            if len(unseen) - bisect_left(unseen, card) > stopped:
                stopped += 1
        return len(self._hand) - stopped


def _pack_counts(cards: Iterable[int]) -> int:
    return sum([1 << 7 * (card + 1) for card in cards])
