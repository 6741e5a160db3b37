"""The moves that a seat may make, worked out from its views. Bots and screens share this."""

from collections.abc import Iterator

from boteco.core.errors import Refusal
from boteco.games.cards import Card
from boteco.games.game import Choice, PrivateView
from boteco.games.onze.contracts import find_contract
from boteco.games.onze.melds import Meld, ends_taking, extend_meld
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, End, Extend, Lay, Move
from boteco.games.onze.views import Public


def choices(public: Public, private: PrivateView) -> list[Choice[Move]]:
    if private.seat not in public.turn:
        return [Choice(claim)] if (claim := claim_for(public, private.seat)) else []
    if public.phase == "deal":
        return [Choice(Deal())]
    if public.phase == "draw":
        return [Choice(Draw(source="stock")), Choice(Draw(source="discard"))]
    found: list[Choice[Move]] = []
    if lay := contract_for(public, private):
        found.append(Choice(lay, is_example=True))
    cards = dict.fromkeys(private.cards)
    for card in cards:
        found += extensions(public, private.seat, card)
    return found + [Choice(Discard(card=card)) for card in cards]


def claim_for(public: Public, seat: int) -> Claim | None:
    """Returns the claim that this seat may make now, if any."""
    is_open = public.phase == "play" and seat not in public.turn
    return Claim(card=public.discard) if is_open and public.discard else None


def contract_for(public: Public, private: PrivateView) -> Lay | None:
    """Returns a move that lays the contract, if the hand holds it and has not laid it."""
    if public.has_melded(private.seat):
        return None
    melds = find_contract(private.cards, public.contract, public.options)
    return Lay(melds=melds) if melds else None


def extensions(public: Public, seat: int, card: Card) -> Iterator[Choice[Move]]:
    """Tries this card at each end of each meld. A set grows only at its high end."""
    for number, meld in enumerate(public.melds):
        ends: list[End] = ["low", "high"] if meld.kind == "run" else ["high"]
        for end in ends:
            refusal_code = _closed_meld_code(public, seat, meld) or _misfit_code(meld, card, end)
            yield Choice(Extend(meld=number, card=card, end=end), refusal_code)


def places_for(public: Public, seat: int, card: Card) -> list[tuple[int, End]]:
    """Lists the meld and end of each legal extension. It is faster than `extensions`."""
    return [
        (number, end)
        for number, meld in enumerate(public.melds)
        if not _closed_meld_code(public, seat, meld)
        for end in ends_taking(meld, card)
    ]


def _closed_meld_code(public: Public, seat: int, meld: Meld) -> str | None:
    if not public.has_melded(seat):
        return "meld_first"
    if public.just_melded and meld.seat == seat:
        return "own_meld_next_turn"
    return "keep_a_discard" if public.hand_sizes[seat] <= 1 else None


def _misfit_code(meld: Meld, card: Card, end: End) -> str | None:
    try:
        extend_meld(meld, card, end)
    except Refusal as refusal:
        return refusal.code
    return None
