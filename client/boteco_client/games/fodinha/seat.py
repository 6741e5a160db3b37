"""A player's chalkboard: their lives, and their tricks beside their bid."""

from dataclasses import dataclass
from typing import Self

import flet as ft

from boteco.games.fodinha.views import Public
from boteco.tables.documents import SeatView
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.felt import bottle_caps, plate
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import text


@dataclass(frozen=True, kw_only=True)
class Standing:
    lives: int
    most_lives: int
    just_lost: int
    bid: int | None
    tricks: int
    is_dealer: bool
    is_on_turn: bool

    @classmethod
    def of(cls, public: Public, seat: int) -> Self:
        return cls(
            lives=public.lives[seat],
            most_lives=public.options.lives,
            just_lost=public.lost[seat],
            bid=public.bids[seat],
            tricks=public.tricks[seat],
            is_dealer=seat == public.dealer and public.phase != "over",
            is_on_turn=seat in public.turn,
        )


@kept
def seat_plate(
    t: Words, number: int, seat: SeatView, now: Standing, box: Box, scale: float
) -> ft.Control:
    if now.bid is not None:
        tally = t("fodinha.tally", bid=now.bid, tricks=now.tricks)
    else:
        tally = t("fodinha.no_bid") if now.lives else t("fodinha.out")
    roles = [t("fodinha.dealer")] * now.is_dealer + [t("table.on_turn")] * now.is_on_turn
    cap = 13 * scale
    caps = bottle_caps(now.lives, now.just_lost, cap)
    if now.most_lives * cap > box.width - 10:
        count = text(f"× {now.lives}", cap - 1, bold=True)
        caps = row(bottle_caps(1, 0, cap), count, gap=3, centered=True)
    ink = theme.ACCENT if now.bid == now.tricks else theme.CHALK_DIM
    return plate(
        t,
        number,
        seat,
        box,
        [caps, text(tally, 12 * scale, ink, lines=1)],
        description=", ".join([seat.name, *roles, t("fodinha.lives", count=now.lives), tally]),
        scale=scale,
        on_turn=now.is_on_turn,
        is_dealer=now.is_dealer,
        is_out=not now.lives,
    )
