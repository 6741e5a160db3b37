"""What one seat can infer about the round: the cards to come, and how near its rivals are."""

from collections import Counter
from functools import cached_property

from boteco.games.cards import JOKER, Card
from boteco.games.onze.bots.layoffs import find_outlets
from boteco.games.onze.contracts import SHAPES
from boteco.games.onze.melds import PACK, POINTS
from boteco.games.onze.views import Public, Recall

_COPIES = Counter(PACK)
_PARTNERS = {
    kind: {
        card: {other for shape in shapes if card in shape for other in shape} - {card}
        for card in POINTS
    }
    for kind, shapes in SHAPES.items()
}
_DRAWS_AHEAD = 40
# A rival's threat of going out is multiplied by this for each extra card that they hold.
_THREAT_PER_CARD = 0.6
# A neighbour in a run is a weaker sign than a second card of a set.
_RUN_HELP = 0.6


class Knowledge:
    def __init__(self, public: Public, recall: Recall) -> None:
        self.public, self._recall = public, recall
        self.outlets = find_outlets(public.melds)
        self._cards_that_fit = {outlet.cards[0] for outlet in self.outlets}
        self._rivals = [seat for seat in range(len(public.hand_sizes)) if seat != recall.seat]

    @cached_property
    def supply(self) -> dict[Card, float]:
        """Counts each card's copies that may yet come. Discards count as the stock runs low."""
        supply: dict[Card, float] = dict(_COPIES)
        laid = (card for meld in self.public.melds for card in meld.cards)
        for card in (*self._recall.cards, *laid, *(each.card for each in self._recall.pickups)):
            supply[card] -= 1
        buried = min(0.9, self.public.stock_size / _DRAWS_AHEAD)
        for card in self._recall.covered:
            supply[card] -= buried
        return supply

    @cached_property
    def danger(self) -> float:
        """Rates, from 0 to 1, how soon the round may end."""
        return max(map(self._threat, self._rivals))

    def is_harmless(self, card: Card) -> bool:
        """Tells whether a player who has laid the contract could go out despite this card."""
        if card == JOKER:
            return "run" in self.public.contract
        return not POINTS[card] or card in self._cards_that_fit

    def help_to_rivals(self, card: Card) -> float:
        """Rates, from 0 to 1, how much discarding this card would help a rival."""
        if self.is_harmless(card):
            next_seat = (self._recall.seat + 1) % len(self.public.hand_sizes)
            if card == JOKER or self.public.has_melded(next_seat):
                return 1
        collected = [
            each.card for each in self._recall.pickups if not self.public.has_melded(each.seat)
        ]
        partners = sum(
            _RUN_HELP if kind == "run" else 1
            for kind in sorted(set(self.public.contract))
            for other in collected
            if other in _PARTNERS[kind][card]
        )
        return min(1, partners / 3)

    def _threat(self, rival: int) -> float:
        if not self.public.has_melded(rival):
            return 0
        harmless = sum(
            each.seat == rival and not POINTS[each.card] for each in self._recall.pickups
        )
        return _THREAT_PER_CARD ** max(0, self.public.hand_sizes[rival] - harmless - 1)
