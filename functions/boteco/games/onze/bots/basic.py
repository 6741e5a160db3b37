"""The `random` and `steady` bots."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import nsmallest
from random import Random

from boteco.games.cards import JOKER, Card, Cards, sort_cards, without
from boteco.games.game import PrivateView
from boteco.games.onze.choices import contract_for, places_for
from boteco.games.onze.contracts import SHAPES
from boteco.games.onze.melds import POINTS, ends_taking
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, Extend, Kind, Lay, Move
from boteco.games.onze.views import Public

# With this many cards, a claim adds more risk of points than help.
_FULL_HAND = 15
_SHAPES = {
    kind: [(shape, frozenset(shape)) for shape in shapes if JOKER not in shape]
    for kind, shapes in SHAPES.items()
}
_SHAPES_TRIED = 4


@dataclass(frozen=True)
class _Plan:
    """One way to build the contract from a hand."""

    missing: int
    spare: Cards
    """The held cards that the plan does not use."""
    wanted: frozenset[Card]


def random_move(public: Public, private: PrivateView, rng: Random) -> Move | None:
    """Even this bot lays whatever it can, or its rounds would never end."""
    if private.seat not in public.turn:
        return Claim(card=public.discard) if public.discard and rng.random() < 0.15 else None
    if public.phase == "deal":
        return Deal()
    if public.phase == "draw":
        return Draw(source="discard" if rng.random() < 0.25 else "stock")
    return lay_or_extend(public, private) or Discard(card=rng.choice(private.cards))


def steady(public: Public, private: PrivateView, rng: Random) -> Move | None:
    """Collects towards the nearest contract, and discards the costliest card that it can spare."""
    if public.phase == "deal":
        return Deal()
    offer, has_melded = public.discard, public.has_melded(private.seat)
    if private.seat not in public.turn:
        has_room = not has_melded and len(private.cards) < _FULL_HAND
        if offer and (_is_deadlocked(public) or (has_room and _wants(public, private, offer))):
            return Claim(card=offer)
        return None
    if public.phase == "draw":
        return Draw(source="discard" if offer and _wants(public, private, offer) else "stock")
    if move := lay_or_extend(public, private):
        return move
    spare = private.cards if has_melded else _spare_cards(_plans_for(public, private.cards)[0])
    return Discard(
        card=max(spare or private.cards, key=lambda card: POINTS[card] + 3 * rng.random())
    )


def lay_or_extend(public: Public, private: PrivateView) -> Lay | Extend | None:
    if not public.has_melded(private.seat):
        return contract_for(public, private)
    for card in sorted(private.cards, key=lambda card: (card == JOKER, -POINTS[card])):
        for meld, end in places_for(public, private.seat, card):
            return Extend(meld=meld, card=card, end=end)
    return None


def _plans_for(public: Public, hand: Cards) -> tuple[_Plan, ...]:
    return _nearest_plans(sort_cards(hand), public.contract, public.options.max_run_jokers)


def _is_deadlocked(public: Public) -> bool:
    """The same useless cards keep coming round. Claiming them runs the stock out, which ends it."""
    return public.restocks >= 4


def _fits_a_meld(public: Public, card: Card) -> bool:
    return any(ends_taking(meld, card) for meld in public.melds)


def _wants(public: Public, private: PrivateView, card: Card) -> bool:
    if public.has_melded(private.seat):
        return POINTS[card] == 0 or _fits_a_meld(public, card)
    return any(card in plan.wanted for plan in _plans_for(public, private.cards))


def _spare_cards(plan: _Plan) -> Cards:
    return tuple(card for card in plan.spare if card != JOKER) or plan.spare


@lru_cache(maxsize=4096)
def _nearest_plans(
    hand: Cards, contract: tuple[Kind, ...], max_run_jokers: int
) -> tuple[_Plan, ...]:
    """Returns the plans that lack the fewest cards, trying only the most promising melds."""
    plans = list(_make_plans(hand, contract, max_run_jokers))
    fewest = min(plan.missing for plan in plans)
    return tuple(plan for plan in plans if plan.missing == fewest)


def _make_plans(hand: Cards, kinds: tuple[Kind, ...], max_run_jokers: int) -> Iterator[_Plan]:
    if not kinds:
        yield _Plan(0, hand, frozenset())
        return
    held = set(hand)
    nearest = nsmallest(_SHAPES_TRIED, _SHAPES[kinds[0]], key=lambda pair: len(pair[1] - held))
    for shape, cards in nearest:
        gaps = cards - held
        jokers = min(len(gaps), hand.count(JOKER), max_run_jokers) if kinds[0] == "run" else 0
        rest = without(hand, [*(card for card in shape if card in held), *[JOKER] * jokers])
        wanted = gaps | {JOKER} if kinds[0] == "run" and jokers < max_run_jokers else gaps
        for plan in _make_plans(rest, kinds[1:], max_run_jokers):
            short = len(gaps) - jokers
            yield _Plan(
                plan.missing + short, plan.spare, plan.wanted | (wanted if short else set())
            )
