"""What a seat may do, from its views."""

from collections.abc import Iterator

from boteco.core.errors import Refusal
from boteco.games.cards import Card
from boteco.games.game import Choice, PrivateView
from boteco.games.onze.contracts import find_contract
from boteco.games.onze.melds import Meld, ends_taking, extended
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, End, Extend, Lay, Move
from boteco.games.onze.views import Public


def choices(public: Public, private: PrivateView) -> list[Choice[Move]]:
    if private.seat not in public.turn:
        return [Choice(claim)] if (claim := claim_for(public, private.seat)) else []
    if public.phase == "deal":
        return [Choice(Deal())]
    if public.phase == "draw":
        return [Choice(Draw(source="stock")), Choice(Draw(source="discard"))]
    cards, lay = dict.fromkeys(private.cards), contract_for(public, private)
    return [
        *([Choice[Move](lay, is_example=True)] if lay else []),
        *(choice for card in cards for choice in extensions(public, private.seat, card)),
        *(Choice[Move](Discard(card=card)) for card in cards),
    ]


def claim_for(public: Public, seat: int) -> Claim | None:
    is_open = public.phase == "play" and seat not in public.turn
    return Claim(card=public.discard) if is_open and public.discard else None


def contract_for(public: Public, private: PrivateView) -> Lay | None:
    if public.has_melded(private.seat):
        return None
    melds = find_contract(private.cards, public.contract, public.options)
    return Lay(melds=melds) if melds else None


def extensions(public: Public, seat: int, card: Card) -> Iterator[Choice[Move]]:
    """This card at each end of each meld. A set grows at its high end."""
    for number, meld in enumerate(public.melds):
        ends: list[End] = ["low", "high"] if meld.kind == "run" else ["high"]
        for end in ends:
            barred = _why_closed(public, seat, meld) or _why_misfit(meld, card, end)
            yield Choice(Extend(meld=number, card=card, end=end), barred)


def places_for(public: Public, seat: int, card: Card) -> list[tuple[int, End]]:
    """The meld and end of each extension that is not barred, without the cost of the reasons."""
    return [
        (number, end)
        for number, meld in enumerate(public.melds)
        if not _why_closed(public, seat, meld)
        for end in ends_taking(meld, card)
    ]


def _why_closed(public: Public, seat: int, meld: Meld) -> str | None:
    if not public.has_melded(seat):
        return "meld_first"
    if public.just_melded and meld.seat == seat:
        return "own_meld_next_turn"
    return "keep_a_discard" if public.hand_sizes[seat] <= 1 else None


def _why_misfit(meld: Meld, card: Card, end: End) -> str | None:
    try:
        extended(meld, card, end)
    except Refusal as refusal:
        return refusal.code
    return None
