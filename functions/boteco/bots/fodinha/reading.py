"""A round as one seat knows it. Cards are strengths, and players count from 0 among the living."""

from boteco.bots.fodinha.rollout import Terms
from boteco.games.cards import Card
from boteco.games.fodinha.tricks import PACK, SeatCard, strength, taker
from boteco.games.fodinha.views import Private, Public


class Reading:
    def __init__(self, public: Public, private: Private) -> None:
        self._vira, self._ties = public.vira, public.options.ties
        seats = [seat for seat, lives in enumerate(public.lives) if lives]
        self.players, self.me = len(seats), seats.index(private.seat)
        self.hand_size = public.hand_size
        self.stakes = [self.hand_size if public.points else public.lives[seat] for seat in seats]
        """The most that each can lose in this round."""
        self.bids = [public.bids[seat] for seat in seats]
        self.taken = [public.tricks[seat] for seat in seats]
        self.trick = [self.strength(each.card) for each in public.trick]

        self.hand = sorted(map(self.strength, private.cards))
        self.foreheads = {seats.index(o.seat): self.strength(o.card) for o in private.others}
        """The others' cards, in a blind round."""
        unplayed = [card for card in PACK if card != public.vira and card not in public.played]
        seen = {*private.cards, *(other.card for other in private.others)}
        self.pool = sorted(map(self.strength, unplayed))
        self.unseen = [self.strength(card) for card in unplayed if card not in seen]

        self._leader = (seats.index(public.dealer) + 1) % self.players
        self.played: list[list[int]] = [[] for _ in seats]
        for first in range(0, len(public.played), self.players):
            self._go_over(public.played[first : first + self.players])
        cancels, carries = self._ties == "cancel", public.options.ties_carry
        self.terms = Terms(self._leader, 1 + public.carried, cancels, carries)

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._ties)

    def _go_over(self, cards: tuple[Card, ...]) -> None:
        """The view lists the cards played; who played each follows from who took what."""
        trick = [SeatCard((self._leader + n) % self.players, card) for n, card in enumerate(cards)]
        for each in trick:
            self.played[each.seat].append(self.strength(each.card))
        if len(trick) == self.players and (won := taker(trick, self._vira, self._ties)) is not None:
            self._leader = won
