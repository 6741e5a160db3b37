"""The `random` and `steady` bots."""

from random import Random

from boteco.games.cards import Card
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.tricks import PACK, SeatCard, strength, trick_winner
from boteco.games.fodinha.views import Private, Public


def random_move(public: Public, private: Private, rng: Random) -> Move:
    if public.phase == "deal":
        return Deal()
    if public.phase == "bid":
        return Bid(tricks=rng.choice(legal_bids(public, private.seat)))
    return Play(card=None if public.blind else rng.choice(private.cards))


def steady(public: Public, private: Private, _rng: Random) -> Move:
    """Bids the tricks that its cards should take, then plays to take exactly that many."""
    if public.phase == "deal":
        return Deal()
    odds = _TrickOdds(public, private)
    if public.phase == "bid":
        expected = odds.of_blind_card() if public.blind else sum(map(odds.when_led, private.cards))
        bids = legal_bids(public, private.seat)
        return Bid(tricks=min(bids, key=lambda bid: abs(bid - expected)))
    return Play(card=None if public.blind else _steady_card(public, private, odds))


def _steady_card(public: Public, private: Private, odds: "_TrickOdds") -> Card:
    wanted = (public.bids[private.seat] or 0) - public.tricks[private.seat]
    weakest_first = sorted(private.cards, key=odds.strength)
    trick_value = 1 + public.carried
    if 2 * wanted <= trick_value:  # Taking this trick would bring it no nearer to its bid.
        return min(reversed(weakest_first), key=odds.in_this_trick)
    later = {card: odds.when_led(card) for card in private.cards}

    def expected_miss(card: Card) -> float:
        rest = sum(later.values()) - later[card]
        now = odds.in_this_trick(card)
        return now * abs(wanted - trick_value - rest) + (1 - now) * abs(wanted - rest)

    return min(weakest_first, key=expected_miss)


class _TrickOdds:
    """A card's probability of taking a trick, if the others play unseen cards at random."""

    def __init__(self, public: Public, private: Private) -> None:
        self._vira, self._ties = public.vira, public.options.ties
        self._seat, self._trick, self._others = private.seat, public.trick, private.others
        self._rivals = sum(lives > 0 for lives in public.lives) - 1
        seen = {
            public.vira,
            *public.played,
            *private.cards,
            *(other.card for other in private.others),
        }
        self._unseen = [card for card in PACK if card not in seen]
        self._unseen_strengths = [self.strength(card) for card in self._unseen]

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._ties)

    def when_led(self, card: Card) -> float:
        return self._beats_one_rival(card) ** self._rivals

    def in_this_trick(self, card: Card) -> float:
        still_to_play = self._rivals - len(self._trick)
        return (
            self._beats_one_rival(card) ** still_to_play
            if self._beats_all(self._trick, card)
            else 0
        )

    def of_blind_card(self) -> float:
        return sum(self._beats_all(self._others, card) for card in self._unseen) / len(self._unseen)

    def _beats_one_rival(self, card: Card) -> float:
        mine = self.strength(card)
        return sum(other < mine for other in self._unseen_strengths) / max(1, len(self._unseen))

    def _beats_all(self, others: tuple[SeatCard, ...], card: Card) -> bool:
        return (
            trick_winner((*others, SeatCard(self._seat, card)), self._vira, self._ties)
            == self._seat
        )
