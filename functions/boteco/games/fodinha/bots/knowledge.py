"""What one seat knows about the round, in the form that the search uses."""

from boteco.games.cards import Card
from boteco.games.fodinha.bots.opponents import model_player, replay_round
from boteco.games.fodinha.bots.rollout import TrickRules
from boteco.games.fodinha.tricks import PACK, strength
from boteco.games.fodinha.views import PastRound, Private, Public, Recall


class Knowledge:
    """A card is its strength, and the players who are still in are numbered from 0."""

    def __init__(self, public: Public, private: Private) -> None:
        options = public.options
        self._vira, self._ties = public.vira, options.ties
        past = private.past if isinstance(private, Recall) else ()
        self.seats = seats = [seat for seat, lives in enumerate(public.lives) if lives]
        self.players, self.me = len(seats), seats.index(private.seat)
        self.hand_size = public.hand_size
        self.max_losses = [
            self.hand_size if public.points else public.lives[seat] for seat in seats
        ]
        """The most lives or points that each player can lose in this round."""
        self.bids = [public.bids[seat] for seat in seats]
        self.taken = [public.tricks[seat] for seat in seats]
        self.trick = [self.strength(each.card) for each in public.trick]
        self.models = [model_player(seat, past, options, self.players) for seat in seats]

        self.hand = sorted(map(self.strength, private.cards))
        self.blind_cards = {
            seats.index(each.seat): self.strength(each.card) for each in private.others
        }
        """The others' cards, in a blind round."""
        unplayed = [card for card in PACK if card != public.vira and card not in public.played]
        seen = {*private.cards, *(other.card for other in private.others)}
        self.pool = sorted(map(self.strength, unplayed))
        """Every card that has not been played or turned up."""
        self.unseen = [self.strength(card) for card in unplayed if card not in seen]

        so_far = PastRound(public.vira, public.dealer, public.bids, public.played)
        plays, leader = replay_round(so_far, seats, options)
        self.plays = [[play for play in plays if play.seat == seat] for seat in seats]
        cancels = self._ties == "cancel"
        carries = options.ties_carry and options.ties != "suit"  # Suits leave no ties to carry.
        self.trick_rules = TrickRules(seats.index(leader), 1 + public.carried, cancels, carries)

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._ties)
