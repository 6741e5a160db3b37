"""The moves that a seat may make, worked out from its views. Bots and screens share this."""

from boteco.games.cards import rank_of
from boteco.games.game import Choice, PrivateView
from boteco.games.mentiroso.moves import Accept, Challenge, Move, Play
from boteco.games.mentiroso.views import Public


def choices(public: Public, private: PrivateView) -> list[Choice[Move]]:
    """A play of one card is an example of any batch, and on an empty pile of any rank."""
    if private.seat not in public.turn:
        return []
    is_last_call = public.phase == "last_call"
    play_refusal = "wrong_phase" if is_last_call else None
    plays = (Play(cards=[card], rank=public.rank or rank_of(card)) for card in private.cards)
    return [
        *(Choice[Move](play, play_refusal, is_example=True) for play in plays),
        Choice(Challenge(), None if public.claims else "wrong_phase"),
        Choice(Accept(), None if is_last_call else "wrong_phase"),
    ]
