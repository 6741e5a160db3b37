"""What one seat can work out about the round: the cards to come, and how its rivals stand."""

from collections import Counter
from functools import cached_property

from boteco.games.cards import JOKER, Card
from boteco.games.onze.bots.layoffs import outlets_of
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
_DANGER_LEFT_A_CARD = 0.6
# A neighbour in a run is a weaker sign than a second card of a set.
_RUN_HELP = 0.6


class Reading:
    def __init__(self, public: Public, recall: Recall) -> None:
        self.public, self._recall = public, recall
        self.outlets = outlets_of(public.melds)
        self._fitting = {outlet.cards[0] for outlet in self.outlets}
        self._rivals = [seat for seat in range(len(public.hand_sizes)) if seat != recall.seat]

    @cached_property
    def supply(self) -> dict[Card, float]:
        """The copies of each card that may yet turn up. Covered ones do as the stock runs out."""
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
        """From 0 to 1: how soon the round may end."""
        return max(map(self._threat, self._rivals))

    def is_free(self, card: Card) -> bool:
        """Whether a player who has laid the contract could go out in spite of this card."""
        if card == JOKER:
            return "run" in self.public.contract
        return not POINTS[card] or card in self._fitting

    def help_to_rivals(self, card: Card) -> float:
        """From 0 to 1: how much good it would do someone to be offered this card."""
        if self.is_free(card):
            follower = (self._recall.seat + 1) % len(self.public.hand_sizes)
            if card == JOKER or self.public.has_melded(follower):
                return 1
        collected = [
            each.card for each in self._recall.pickups if not self.public.has_melded(each.seat)
        ]
        partners = sum(
            (other in _PARTNERS[kind][card]) * (_RUN_HELP if kind == "run" else 1)
            for kind in sorted(set(self.public.contract))
            for other in collected
        )
        return min(1, partners / 3)

    def _threat(self, rival: int) -> float:
        if not self.public.has_melded(rival):
            return 0
        harmless = sum(
            each.seat == rival and not POINTS[each.card] for each in self._recall.pickups
        )
        return _DANGER_LEFT_A_CARD ** max(0, self.public.hand_sizes[rival] - harmless - 1)
