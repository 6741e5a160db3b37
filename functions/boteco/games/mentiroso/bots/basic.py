"""The `random` and `steady` bots."""

from collections import Counter
from random import Random

from boteco.games.cards import RANKS, SUITS, Card, Cards, rank_of
from boteco.games.game import PrivateView
from boteco.games.mentiroso.moves import Accept, Challenge, Move, Play
from boteco.games.mentiroso.views import Public


def random_move(public: Public, private: PrivateView, rng: Random) -> Move:
    if public.phase == "last_call":
        return Accept() if rng.random() < 0.5 else Challenge()
    if public.rank and rng.random() < 0.3:
        return Challenge()
    cards = rng.sample(private.cards, rng.randint(1, min(3, len(private.cards))))
    return Play(cards=cards, rank=public.rank or rng.choice(RANKS))


def steady(public: Public, private: PrivateView, rng: Random) -> Move:
    """Follows honestly when it can. Otherwise it bluffs, or challenges a suspicious pile."""
    hand, ranks = private.cards, set(map(rank_of, private.cards))
    if public.phase == "last_call":
        return Challenge()  # Accepting loses for certain.
    if public.rank is None:
        rank = rank_of(rng.choice(hand))
        # If every lead were honest, hands would settle into whole ranks and nobody could go out.
        is_bluff = len(ranks) > 1 and rng.random() < 0.5
        return Play(cards=of_rank(hand, rank), rank=rng.choice(RANKS) if is_bluff else rank)
    honest = of_rank(hand, public.rank)
    if len(ranks) > 1 and public.claims[-1].count + len(honest) > len(SUITS):
        return Challenge()
    if honest:
        return Play(cards=honest)
    challenge_rate = 0.4 if public.pile_size > len(SUITS) else 0.15
    if len(ranks) == 1 or rng.random() < challenge_rate:
        return Challenge()
    # It plays a whole rank: every pile taken brings a rank, so a hand empties only by losing them.
    return Play(cards=of_rank(hand, rank_of(_rarest_card(hand, rng))))


def of_rank(hand: Cards, rank: str) -> list[Card]:
    return [card for card in hand if rank_of(card) == rank]


def _rarest_card(hand: Cards, rng: Random) -> Card:
    held = Counter(map(rank_of, hand))
    return min(hand, key=lambda card: (held[rank_of(card)], rng.random()))
