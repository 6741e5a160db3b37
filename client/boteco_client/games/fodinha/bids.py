"""The bids that I can make, on the felt, which is empty until the first card."""

from collections.abc import Callable

import flet as ft

from boteco.core.models import Input
from boteco.games.fodinha.moves import Bid
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import wrapped
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.controls import button, graspable
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.taps import Do

_GAP = 3
_FEW = 6


@kept
def bid_pad(
    t: Words, box: Box, hand_size: int, allowed: list[int], move: Callable[[Input], None]
) -> ft.Control:
    size = theme.TOUCH + 14 if hand_size < _FEW else theme.TOUCH

    def key(tricks: int) -> ft.Control:
        is_barred = tricks not in allowed
        name = t("fodinha.barred_bid" if is_barred else "fodinha.bid", count=tricks)
        bid = Do(move, Bid(tricks=tricks))
        offer = button(str(tricks), bid, primary=True, name=name, width=size, is_barred=is_barred)
        assert isinstance(offer.content, ft.Text)
        offer.height, offer.content.size = size, size / 2.2
        # A ripple starts frames that the paint of my bid would have to wait for.
        covered = graspable(offer, bid, name)
        covered.width = covered.height = size
        return covered

    return place("bids", box, wrapped(*map(key, range(hand_size + 1)), gap=_GAP))
