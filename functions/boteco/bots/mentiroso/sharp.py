"""`sharp`: remember where cards went, weigh each move in cards, and bluff with some noise."""

from collections import Counter
from math import comb
from random import Random

from boteco.bots import Advice
from boteco.bots.mentiroso.basic import of_rank, steady
from boteco.games.cards import RANKS, SUITS, Card, rank_of
from boteco.games.mentiroso.moves import Challenge, Play
from boteco.games.mentiroso.views import Public, Recall
from boteco.model import Input

_COPIES = len(SUITS)
# A hand empties a rank at a time, so being rid of one is worth this many cards.
_A_RANK = 2.0
_NOISE = 0.8
# Now and then it plays plainly, or a table can settle into passing the same cards round for ever.
_WHIM = 0.12


def sharp(public: Public, recall: Recall, chance: Random) -> Input:
    if public.phase != "last_call" and chance.random() < _WHIM:
        return steady(public, recall, chance)
    return advise(public, recall, chance).move


def advise(public: Public, recall: Recall, chance: Random) -> Advice:
    if public.phase == "last_call":
        return Advice(Challenge(), "last_chance")
    table = _Table(public, recall)
    hand = recall.cards
    ranks = [public.rank] if public.rank else sorted(set(map(rank_of, hand)), key=RANKS.index)
    options: list[tuple[float, Advice]] = []
    for rank in ranks:
        if honest := of_rank(hand, rank):
            truth = Advice(Play(cards=honest, rank=rank), "truth")
            if len(honest) == len(hand):
                return truth
            options.append((table.worth(honest), truth))
        for cards in table.bluffs(rank):
            caught = table.chance_of_a_call(rank, len(cards))
            value = (1 - caught) * table.worth(cards) - caught * table.cost_of_the_pile()
            bluff = Advice(Play(cards=cards, rank=rank), "bluff", max(0, 1 - caught))
            options.append((value, bluff))
    if public.rank:
        lie = table.chance_of_a_lie(public.rank)
        value = lie * 0.1 * public.pile_size - (1 - lie) * table.cost_of_the_pile()
        options.append((value, Advice(Challenge(), "lie", lie)))
    return max(options, key=lambda option: option[0] + _NOISE * chance.random())[1]


class _Table:
    def __init__(self, public: Public, recall: Recall) -> None:
        self._public, self._recall = public, recall
        self._held = Counter(map(rank_of, recall.cards))
        self._others_cards = sum(public.hand_sizes) + public.pile_size - len(recall.cards)

    def worth(self, cards: list[Card]) -> float:
        shed = Counter(map(rank_of, cards))
        return len(cards) + _A_RANK * sum(count == self._held[rank] for rank, count in shed.items())

    def cost_of_the_pile(self) -> float:
        return self._public.pile_size + _A_RANK * len(self._public.claims)

    def bluffs(self, rank: str) -> list[list[Card]]:
        """From one card to four, loneliest first, and never the last."""
        junk = [card for card in self._recall.cards if rank_of(card) != rank]
        junk.sort(key=lambda card: (self._held[rank_of(card)], rank_of(card)))
        most = min(_COPIES, len(junk), len(self._recall.cards) - 1)
        return [junk[:count] for count in range(1, most + 1)]

    def chance_of_a_call(self, rank: str, count: int) -> float:
        """The next player calls what their hand disproves, and some of what it cannot follow."""
        after = (self._recall.seat + 1) % len(self._public.hand_sizes)
        holds = self._holdings(after, rank, self._public.hand_sizes[after])
        doubt = 0.4 if self._public.pile_size + count > _COPIES else 0.2
        doubt = 0.9 if self._public.hand_sizes[after] <= _COPIES - 1 else doubt
        return holds[0] * doubt + sum(holds[_COPIES - count + 1 :]) + 0.05 * sum(holds[1:])

    def chance_of_a_lie(self, rank: str) -> float:
        *earlier, claim = self._public.claims
        holds = self._holdings(claim.seat, rank, self._public.hand_sizes[claim.seat] + claim.count)
        truth = holds[claim.count] if claim.count <= _COPIES else 0
        if any(each.seat == claim.seat for each in earlier):
            truth *= 0.1  # They would have played them the first time.
        bluff = 0.25 * (holds[0] + 0.1)
        return bluff / (bluff + truth)

    def _holdings(self, seat: int, rank: str, size: int) -> list[float]:
        """The chance that a hand of this size holds 0 to 4 of the rank."""
        places = Counter(each.seat for each in self._recall.sightings if rank_of(each.card) == rank)
        sure, loose = min(size, places[seat]), _COPIES - self._held[rank] - places.total()
        pool = max(size, loose, self._others_cards - len(self._recall.sightings))
        blind = max(0, size - sum(each.seat == seat for each in self._recall.sightings))
        chances = [0.0] * (_COPIES + 1)
        for extra in range(min(loose, blind) + 1):
            ways = comb(loose, extra) * comb(pool - loose, blind - extra)
            chances[sure + extra] = ways / comb(pool, blind)
        return chances
