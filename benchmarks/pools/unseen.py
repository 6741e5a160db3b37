"""Rivals that are only for reporting. Tuning against them would spoil the figures."""

from collections import Counter
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Bot
from boteco.games.cards import JOKER, RANKS, Card, Cards, rank_of, without
from boteco.games.fodinha import moves as fodinha
from boteco.games.fodinha.tricks import PACK, SeatCard, strength, trick_winner
from boteco.games.fodinha.views import Public as Fodinha
from boteco.games.game import PrivateView
from boteco.games.mentiroso.bots.basic import of_rank
from boteco.games.mentiroso.moves import Challenge, Play
from boteco.games.mentiroso.views import Public as Mentiroso
from boteco.games.onze import moves as onze
from boteco.games.onze.bots.basic import lay_or_extend
from boteco.games.onze.contracts import SHAPES
from boteco.games.onze.melds import POINTS, ends_taking
from boteco.games.onze.views import Public as Onze


class _Hand:
    """A Fodinha hand, weakest first."""

    def __init__(self, public: Fodinha, private: PrivateView) -> None:
        seat, vira, ties = private.seat, public.vira, public.options.ties
        self.power = {card: strength(card, vira, ties) for card in PACK if card != vira}
        self.cards = sorted(private.cards, key=self.power.__getitem__)
        self.players = sum(map(bool, public.lives))
        self.need = (public.bids[seat] or 0) - public.tricks[seat]
        self.is_last = len(public.trick) == self.players - 1
        self.ahead = [
            c
            for c in self.cards
            if trick_winner((*public.trick, SeatCard(seat, c)), vira, ties) == seat
        ]
        self.behind = [card for card in self.cards if card not in self.ahead]

    def standing(self, card: Card) -> float:
        return sum(each < self.power[card] for each in self.power.values()) / len(self.power)


def takes_its_share(public: Fodinha, private: PrivateView, _rng: Random) -> Input:
    """Bids by its hand's weight beside an average one's. Plays its best card, or its worst."""
    if public.phase == "deal":
        return fodinha.Deal()
    hand = _Hand(public, private)
    if public.phase == "bid":
        weight = sum(hand.standing(card) ** 3 for card in hand.cards) / 0.22
        return fodinha.Bid(tricks=min(public.hand_size, round(weight / hand.players)))
    return fodinha.Play(card=hand.cards[-1 if hand.need > 0 and hand.ahead else 0])


def reads_the_bids(public: Fodinha, private: PrivateView, _rng: Random) -> Input:
    """Counts its top cards, and leans towards what is left to bid. Wins cheaply only when last."""
    if public.phase == "deal":
        return fodinha.Deal()
    hand = _Hand(public, private)
    if public.phase == "bid":
        own = sum(hand.standing(card) >= 0.97 - 1 / hand.players for card in hand.cards)
        made = [bid for bid in public.bids if bid is not None]
        left = max(0, public.hand_size - sum(made)) / (hand.players - len(made))
        return fodinha.Bid(tricks=round(0.7 * own + 0.25 * left))
    if hand.need > 0:
        return fodinha.Play(
            card=hand.ahead[0 if hand.is_last else -1] if hand.ahead else hand.cards[0]
        )
    return fodinha.Play(card=hand.behind[-1] if hand.behind else hand.cards[-hand.is_last])


def deals_in_its_head(public: Fodinha, private: PrivateView, rng: Random) -> Input:
    """Tries each card on twenty random tricks, and keeps the winners that it needs for later."""
    if public.phase == "deal":
        return fodinha.Deal()
    hand = _Hand(public, private)
    unseen = [power for c, power in hand.power.items() if c not in (*hand.cards, *public.played)]
    rivals = min(len(unseen), hand.players - 1)
    tops = [max(rng.sample(unseen, rivals), default=0) for _ in range(20)]
    odds = {card: sum(hand.power[card] > top for top in tops) / 20 for card in hand.cards}
    if public.phase == "bid":
        return fodinha.Bid(tricks=round(sum(odds.values())))
    if sum(odds.values()) < hand.need and hand.ahead:
        return fodinha.Play(card=hand.ahead[0] if public.trick else hand.cards[-1])
    spare = hand.cards[: len(hand.cards) - max(0, hand.need)]
    losers = [card for card in spare if card in hand.behind]
    return fodinha.Play(card=losers[-1] if losers else hand.cards[0])


def plays_hunches(public: Fodinha, private: PrivateView, rng: Random) -> Input:
    """Bids by feel, saves its best for the end, and one time in ten is not looking."""
    if public.phase == "deal":
        return fodinha.Deal()
    hand = _Hand(public, private)
    if public.phase == "bid":
        feel = sum(hand.standing(card) ** (hand.players - 1) for card in hand.cards)
        return fodinha.Bid(tricks=max(0, min(public.hand_size, round(rng.gauss(feel, 0.3)))))
    if rng.random() < 0.1:
        return fodinha.Play(card=rng.choice(hand.cards))
    if hand.need > 0:
        is_time = hand.ahead and (hand.is_last or 2 * hand.need >= len(hand.cards))
        return fodinha.Play(card=hand.ahead[len(hand.ahead) // 2] if is_time else hand.cards[0])
    return fodinha.Play(card=hand.behind[-1] if hand.behind else hand.cards[0])


def _loneliest_first(hand: Cards, rng: Random) -> list[Card]:
    held, order = Counter(map(rank_of, hand)), rng.sample(RANKS, len(RANKS))
    return sorted(hand, key=lambda card: (held[rank_of(card)], order.index(rank_of(card))))


def fears_big_piles(public: Mentiroso, private: PrivateView, rng: Random) -> Input:
    """Leads its longest rank honestly. Stuck, it mostly calls a small pile, and bluffs on a big."""
    hand = _loneliest_first(private.cards, rng)
    rank = public.rank or rank_of(hand[-1])
    if public.phase == "play" and (honest := of_rank(private.cards, rank)):
        return Play(cards=honest, rank=rank)
    doubt = 0.7 if public.pile_size < 4 else 0.3
    is_calling = public.phase == "last_call" or len(hand) < 3 or rng.random() < doubt
    return Challenge() if is_calling else Play(cards=hand[:2])


def counts_the_pile(public: Mentiroso, private: PrivateView, rng: Random) -> Input:
    """Leads its shortest rank. It calls when more have been claimed than can be true."""
    hand = _loneliest_first(private.cards, rng)
    rank = public.rank or rank_of(hand[0])
    honest = of_rank(private.cards, rank)
    is_out = len(honest) == len(hand)
    if public.phase == "last_call" or (public.pile_size + len(honest) > 4 and not is_out):
        return Challenge()
    return Play(cards=honest or hand[:1], rank=rank)


def pads_the_truth(public: Mentiroso, private: PrivateView, rng: Random) -> Input:
    """Often slips a stray card in with true ones, and seldom calls."""
    hand = _loneliest_first(private.cards, rng)
    rank = public.rank or rank_of(rng.choice(hand))
    honest = of_rank(private.cards, rank)
    if public.phase == "last_call" or (not honest and rng.random() < 0.3):
        return Challenge()
    strays = [card for card in hand if card not in honest]
    is_padding = not honest or (len(honest) < 4 and len(strays) > 1 and rng.random() < 0.5)
    return Play(cards=honest + strays[:is_padding], rank=rank)


def suspects_everyone(public: Mentiroso, private: PrivateView, rng: Random) -> Input:
    """Calls most of what it cannot follow and any big claim, and lies on a third of its leads."""
    hand = _loneliest_first(private.cards, rng)
    if not public.rank:
        cards = of_rank(private.cards, rank := rank_of(rng.choice(hand)))
        is_lying = len(cards) < len(hand) and rng.random() < 0.33
        return Play(cards=cards, rank=rng.choice(RANKS) if is_lying else rank)
    honest, last = of_rank(private.cards, public.rank), public.claims[-1]
    doubt = 1 if last.count + len(honest) > 4 else 0.1 if honest else 0.75
    if public.phase == "last_call" or rng.random() < doubt:
        return Challenge()
    return Play(cards=honest or hand[: rng.randint(1, 2)])


def watches_the_leader(public: Mentiroso, private: PrivateView, rng: Random) -> Input:
    """Lets nearly anything by, unless it is from someone with fewer cards. Bluffs in threes."""
    hand = _loneliest_first(private.cards, rng)
    rank = public.rank or rank_of(hand[-1])
    honest = of_rank(private.cards, rank)
    if public.claims and (public.phase == "last_call" or not honest):
        is_ahead = public.hand_sizes[public.claims[-1].seat] < min(len(hand), 6)
        doubt = 1 if public.phase == "last_call" or len(hand) == 1 else 0.8 if is_ahead else 0.15
        if rng.random() < doubt:
            return Challenge()
    return Play(cards=honest or hand[: min(3, len(hand) - 1)], rank=rank)


def _rummy(
    public: Onze, private: PrivateView, rng: Random, greed: float, thrift: float
) -> Input | None:
    """A card is worth how full its best meld is, among the cards that better melds leave."""
    hand = private.cards

    def worth(cards: Cards) -> dict[Card, float]:
        if public.has_melded(private.seat):
            return {
                c: 4 * (not POINTS[c] or any(ends_taking(m, c) for m in public.melds))
                for c in cards
            }
        found: dict[Card, float] = {JOKER: 4 * ("run" in public.contract)}
        for kind in sorted(public.contract):
            best = max(SHAPES[kind], key=lambda shape: len(set(shape) & set(cards)))
            held = set(best) & set(cards)
            found |= dict.fromkeys(held, 4 * len(held) / len(best))
            cards = without(cards, held)
        shapes = [set(shape) for kind in set(public.contract) for shape in SHAPES[kind]]
        for card in set(cards) - set(found):
            found[card] = max((len(it & set(cards)) for it in shapes if card in it), default=1) - 1
        return found

    def wants(card: Card | None, least: float) -> bool:
        return card is not None and card not in hand and worth((*hand, card))[card] >= least

    if private.seat not in public.turn:
        has_room = len(hand) < 16 and not public.has_melded(private.seat)
        is_claiming = public.discard and has_room and wants(public.discard, greed)
        return onze.Claim(card=public.discard) if is_claiming else None
    if public.phase == "deal":
        return onze.Deal()
    if public.phase == "draw":
        return onze.Draw(source="discard" if wants(public.discard, 3) else "stock")
    values = worth(hand)
    least = min(hand, key=lambda c: values[c] / hand.count(c) - thrift * POINTS[c] + rng.random())
    return lay_or_extend(public, private) or onze.Discard(card=least)


def claims_to_finish(public: Onze, private: PrivateView, rng: Random) -> Input | None:
    """Claims only what completes a meld."""
    return _rummy(public, private, rng, greed=4, thrift=0.02)


def claims_freely(public: Onze, private: PrivateView, rng: Random) -> Input | None:
    """Claims whatever helps, and does not mind the points."""
    return _rummy(public, private, rng, greed=2.5, thrift=0)


def keeps_it_cheap(public: Onze, private: PrivateView, rng: Random) -> Input | None:
    """Claims what nearly makes a meld, and throws dear cards early."""
    return _rummy(public, private, rng, greed=3, thrift=0.08)


UNSEEN: dict[str, list[Bot]] = {
    "fodinha": [takes_its_share, reads_the_bids, deals_in_its_head, plays_hunches],
    "mentiroso": [
        fears_big_piles,
        counts_the_pile,
        pads_the_truth,
        suspects_everyone,
        watches_the_leader,
    ],
    "onze": [claims_to_finish, claims_freely, keeps_it_cheap],
}
