"""`random` and `steady`."""

from collections import Counter
from random import Random

from boteco.games.cards import RANKS, SUITS, Card, Cards, rank_of
from boteco.games.game import PrivateView
from boteco.games.mentiroso.moves import Accept, Challenge, Move, Play
from boteco.games.mentiroso.views import Public


def at_random(public: Public, private: PrivateView, chance: Random) -> Move:
    if public.phase == "last_call":
        return Accept() if chance.random() < 0.5 else Challenge()
    if public.rank and chance.random() < 0.3:
        return Challenge()
    cards = chance.sample(private.cards, chance.randint(1, min(3, len(private.cards))))
    return Play(cards=cards, rank=public.rank or chance.choice(RANKS))


def steady(public: Public, private: PrivateView, chance: Random) -> Move:
    """Follows honestly when it can. Otherwise it bluffs, or doubts an overfull pile."""
    hand, ranks = private.cards, set(map(rank_of, private.cards))
    if public.phase == "last_call":
        return Challenge()  # Accepting loses for certain.
    if public.rank is None:
        rank = rank_of(chance.choice(hand))
        # If every lead were honest, hands would settle into whole ranks and nobody could go out.
        is_bluff = len(ranks) > 1 and chance.random() < 0.5
        return Play(cards=of_rank(hand, rank), rank=chance.choice(RANKS) if is_bluff else rank)
    honest = of_rank(hand, public.rank)
    if len(ranks) > 1 and public.claims[-1].count + len(honest) > len(SUITS):
        return Challenge()
    if honest:
        return Play(cards=honest)
    doubt = 0.4 if public.pile_size > len(SUITS) else 0.15
    if len(ranks) == 1 or chance.random() < doubt:
        return Challenge()
    # A whole rank: a hand empties only by holding fewer ranks, as every pile taken brings one.
    return Play(cards=of_rank(hand, rank_of(loneliest(hand, chance))))


def of_rank(hand: Cards, rank: str) -> list[Card]:
    return [card for card in hand if rank_of(card) == rank]


def loneliest(hand: Cards, chance: Random) -> Card:
    held = Counter(map(rank_of, hand))
    return min(hand, key=lambda card: (held[rank_of(card)], chance.random()))
