"""The moves that a seat may make, worked out from its views. Bots and screens share this."""

from boteco.games.fodinha.moves import Bid, Deal, Move, Play, allowed_bids
from boteco.games.fodinha.views import Private, Public
from boteco.games.game import Choice


def choices(public: Public, private: Private) -> list[Choice[Move]]:
    if private.seat not in public.turn:
        return []
    if public.phase == "deal":
        return [Choice(Deal())]
    if public.phase == "bid":
        allowed = legal_bids(public, private.seat)
        return [
            Choice(Bid(tricks=bid), None if bid in allowed else "dealer_must_miss")
            for bid in range(public.hand_size + 1)
        ]
    return [Choice(Play(card=card)) for card in ([None] if public.blind else private.cards)]


def legal_bids(public: Public, seat: int) -> list[int]:
    is_dealer = seat == public.dealer
    return allowed_bids(public.hand_size, public.bids, public.options, is_dealer=is_dealer)
