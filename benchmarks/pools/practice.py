"""The rivals that `sharp` is tuned on: each plays by a few rules of thumb."""

from dataclasses import dataclass
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Bot, bots_for
from boteco.games.cards import JOKER, RANKS, Card, rank_of, suit_of
from boteco.games.fodinha import moves as fodinha
from boteco.games.fodinha.tricks import SeatCard, manilhas, strength, trick_winner
from boteco.games.fodinha.views import Public as FodinhaPublic
from boteco.games.game import PrivateView
from boteco.games.mentiroso import moves as mentiroso
from boteco.games.mentiroso.bots.basic import of_rank
from boteco.games.mentiroso.views import Public as MentirosoPublic
from boteco.games.onze import moves as onze
from boteco.games.onze.bots.basic import lay_or_extend
from boteco.games.onze.melds import POINTS, ends_taking
from boteco.games.onze.views import Public as OnzePublic
from boteco.games.registry import get_game


def counts_big_cards(public: FodinhaPublic, private: PrivateView, _rng: Random) -> Input:
    """Bids its manilhas and threes. Takes a trick as cheaply as it can, or ducks as dearly."""
    if public.phase == "deal":
        return fodinha.Deal()
    seat, vira, ties = private.seat, public.vira, public.options.ties
    hand = sorted(private.cards, key=lambda card: strength(card, vira, ties))
    if public.phase == "bid":
        return fodinha.Bid(
            tricks=sum(rank_of(card) == "3" or card in manilhas(vira) for card in hand)
        )
    ahead = [
        c for c in hand if trick_winner((*public.trick, SeatCard(seat, c)), vira, ties) == seat
    ]
    if public.tricks[seat] < (public.bids[seat] or 0):
        return fodinha.Play(card=(ahead or hand)[0 if public.trick else -1])
    behind = [card for card in hand if card not in ahead]
    return fodinha.Play(card=behind[-1] if behind else hand[0])


def counts_twos_too(public: FodinhaPublic, private: PrivateView, rng: Random) -> Input:
    """An optimist, who cashes its best cards first."""
    vira, ties, seat = public.vira, public.options.ties, private.seat
    if public.phase == "bid":
        worth = {"3": 0.8, "2": 0.5, "A": 0.2}
        hope = sum(1 if c in manilhas(vira) else worth.get(rank_of(c), 0) for c in private.cards)
        return fodinha.Bid(tricks=round(hope))
    if public.phase == "play" and public.tricks[seat] < (public.bids[seat] or 0):
        return fodinha.Play(card=max(private.cards, key=lambda card: strength(card, vira, ties)))
    return counts_big_cards(public, private, rng)


def slips_up(public: FodinhaPublic, private: PrivateView, rng: Random) -> Input | None:
    level = "random" if rng.random() < (0.2 if public.phase == "play" else 0.03) else "steady"
    return bots_for(get_game("fodinha"))[level](public, private, rng)


@dataclass(frozen=True)
class Liar:
    """A Mentiroso player, by the odds of what it does when it cannot follow."""

    name: str
    calls: float
    bluffs_with: int
    lies_on_lead: float = 0
    checks_claims: bool = True
    """Whether it calls a claim that its own hand disproves."""

    def __call__(self, public: MentirosoPublic, private: PrivateView, rng: Random) -> Input:
        hand = sorted(private.cards, key=lambda card: len(of_rank(private.cards, rank_of(card))))
        if not public.rank:
            cards = of_rank(private.cards, rank := rank_of(rng.choice(hand)))
            is_lying = len(cards) < len(hand) and rng.random() < self.lies_on_lead
            return mentiroso.Play(cards=cards, rank=rng.choice(RANKS) if is_lying else rank)
        honest = of_rank(private.cards, public.rank)
        is_disproved = self.checks_claims and public.claims[-1].count + len(honest) > 4
        if (
            public.phase == "last_call"
            or is_disproved
            or (not honest and rng.random() < self.calls)
        ):
            return mentiroso.Challenge()
        return mentiroso.Play(cards=honest or hand[: self.bluffs_with])


def hates_to_lie(public: MentirosoPublic, private: PrivateView, rng: Random) -> Input:
    """Leads its longest rank. If it cannot follow, it tosses a coin: call, or slip one card in."""
    hand = private.cards
    if public.phase == "last_call":
        return mentiroso.Challenge()
    rank = public.rank or max(RANKS, key=lambda each: len(of_rank(hand, each)) + rng.random())
    if honest := of_rank(hand, rank):
        return mentiroso.Play(cards=honest, rank=rank)
    if rng.random() < 0.5:
        return mentiroso.Challenge()
    return mentiroso.Play(cards=[rng.choice(hand)])


def keeps_neighbours(public: OnzePublic, private: PrivateView, rng: Random) -> Input | None:
    """Never claims. Keeps the cards that have most company in its hand."""
    hand, seat = private.cards, private.seat

    def company(card: Card) -> float:
        if public.has_melded(seat):
            return 9 * any(ends_taking(meld, card) for meld in public.melds) - POINTS[card] / 5
        if card == JOKER:
            return 9 * ("run" in public.contract)
        others = set(hand) - {card, JOKER}
        place = RANKS.index(rank_of(card))
        gaps = [abs(RANKS.index(rank_of(o)) - place) for o in others if suit_of(o) == suit_of(card)]
        in_a_run = sum(1 / gap for gap in gaps if gap < 3) * ("run" in public.contract)
        in_a_set = sum(rank_of(o) == rank_of(card) for o in others) * ("set" in public.contract)
        return max(in_a_run, in_a_set) / (4 if hand.count(card) > 1 else 1)

    if public.phase == "deal":
        return onze.Deal()
    if seat not in public.turn:
        return None
    if public.phase == "draw":
        is_wanted = public.discard and public.discard not in hand and company(public.discard) > 1.4
        return onze.Draw(source="discard" if is_wanted else "stock")
    loneliest = min(hand, key=lambda card: company(card) + 0.8 * rng.random())
    return lay_or_extend(public, private) or onze.Discard(card=loneliest)


def _steady(game: str) -> Bot:
    return bots_for(get_game(game))["steady"]


PRACTICE: dict[str, list[Bot]] = {
    "fodinha": [_steady("fodinha"), counts_big_cards, counts_twos_too, slips_up],
    "mentiroso": [
        _steady("mentiroso"),
        hates_to_lie,
        Liar("trusting", calls=0.15, bluffs_with=2, checks_claims=False),
        Liar("wary", calls=0.85, bluffs_with=1),
        Liar("brazen", calls=0.4, bluffs_with=4, lies_on_lead=0.6),
        Liar("saint", calls=1, bluffs_with=0),
    ],
    "onze": [_steady("onze"), keeps_neighbours],
}
