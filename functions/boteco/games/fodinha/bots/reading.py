"""A round as one seat knows it. Cards are strengths, and players count from 0 among the living."""

from boteco.games.cards import Card
from boteco.games.fodinha.bots.habits import habits_of
from boteco.games.fodinha.bots.rollout import Terms
from boteco.games.fodinha.bots.rounds import gone_over
from boteco.games.fodinha.tricks import PACK, strength
from boteco.games.fodinha.views import PastRound, Private, Public, Recall


class Reading:
    def __init__(self, public: Public, private: Private) -> None:
        self._vira, options = public.vira, public.options
        self._ties, past = options.ties, private.past if isinstance(private, Recall) else ()
        self.seats = seats = [seat for seat, lives in enumerate(public.lives) if lives]
        self.players, self.me = len(seats), seats.index(private.seat)
        self.hand_size = public.hand_size
        self.stakes = [self.hand_size if public.points else public.lives[seat] for seat in seats]
        """The most that each can lose in this round."""
        self.bids = [public.bids[seat] for seat in seats]
        self.taken = [public.tricks[seat] for seat in seats]
        self.trick = [self.strength(each.card) for each in public.trick]
        self.habits = [habits_of(seat, past, options, self.players) for seat in seats]

        self.hand = sorted(map(self.strength, private.cards))
        self.foreheads = {seats.index(o.seat): self.strength(o.card) for o in private.others}
        """The others' cards, in a blind round."""
        unplayed = [card for card in PACK if card != public.vira and card not in public.played]
        seen = {*private.cards, *(other.card for other in private.others)}
        self.pool = sorted(map(self.strength, unplayed))
        self.unseen = [self.strength(card) for card in unplayed if card not in seen]

        so_far = PastRound(public.vira, public.dealer, public.bids, public.played)
        choices, leader = gone_over(so_far, seats, options)
        self.choices = [[each for each in choices if each.seat == seat] for seat in seats]
        cancels = self._ties == "cancel"
        carries = options.ties_carry and options.ties != "suit"  # Suits leave no ties to carry.
        self.terms = Terms(seats.index(leader), 1 + public.carried, cancels, carries)

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._ties)
