"""`random` and `steady`."""

from random import Random

from boteco.games.cards import Card
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.tricks import PACK, SeatCard, strength, trick_winner
from boteco.games.fodinha.views import Private, Public


def at_random(public: Public, private: Private, chance: Random) -> Move:
    if public.phase == "deal":
        return Deal()
    if public.phase == "bid":
        return Bid(tricks=chance.choice(legal_bids(public, private.seat)))
    return Play(card=None if public.blind else chance.choice(private.cards))


def steady(public: Public, private: Private, _chance: Random) -> Move:
    """Bids the tricks that its cards should take, then plays to land on that number."""
    if public.phase == "deal":
        return Deal()
    odds = _Odds(public, private)
    if public.phase == "bid":
        expected = odds.of_blind_card() if public.blind else sum(map(odds.as_lead, private.cards))
        bids = legal_bids(public, private.seat)
        return Bid(tricks=min(bids, key=lambda bid: abs(bid - expected)))
    return Play(card=None if public.blind else _steady_card(public, private, odds))


def _steady_card(public: Public, private: Private, odds: "_Odds") -> Card:
    wanted = (public.bids[private.seat] or 0) - public.tricks[private.seat]
    weakest_first = sorted(private.cards, key=odds.strength)
    worth = 1 + public.carried
    if 2 * wanted <= worth:
        return min(reversed(weakest_first), key=odds.now)
    later = {card: odds.as_lead(card) for card in private.cards}

    def expected_miss(card: Card) -> float:
        rest = sum(later.values()) - later[card]
        now = odds.now(card)
        return now * abs(wanted - worth - rest) + (1 - now) * abs(wanted - rest)

    return min(weakest_first, key=expected_miss)


class _Odds:
    """A card's chance of taking a trick, if others play any card that this seat has not seen."""

    def __init__(self, public: Public, private: Private) -> None:
        self._vira, self._ties = public.vira, public.options.ties
        self._seat, self._trick, self._others = private.seat, public.trick, private.others
        self._rivals = sum(lives > 0 for lives in public.lives) - 1
        seen = {public.vira, *public.played, *private.cards, *(o.card for o in private.others)}
        self._unseen = [card for card in PACK if card not in seen]
        self._unseen_strengths = [self.strength(card) for card in self._unseen]

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._ties)

    def as_lead(self, card: Card) -> float:
        return self._beats_one(card) ** self._rivals

    def now(self, card: Card) -> float:
        still_to_play = self._rivals - len(self._trick)
        return self._beats_one(card) ** still_to_play if self._tops(self._trick, card) else 0

    def of_blind_card(self) -> float:
        return sum(self._tops(self._others, card) for card in self._unseen) / len(self._unseen)

    def _beats_one(self, card: Card) -> float:
        mine = self.strength(card)
        return sum(other < mine for other in self._unseen_strengths) / max(1, len(self._unseen))

    def _tops(self, others: tuple[SeatCard, ...], card: Card) -> bool:
        return (
            trick_winner((*others, SeatCard(self._seat, card)), self._vira, self._ties)
            == self._seat
        )
