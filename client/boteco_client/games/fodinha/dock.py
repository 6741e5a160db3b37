"""My side of the table: what is happening, what I can do, what beats what, and my hand."""

from dataclasses import dataclass

import flet as ft

from boteco.games.cards import SUITS, Card, rank_of
from boteco.games.fodinha.moves import Deal, Play
from boteco.games.fodinha.tricks import WEAKEST_FIRST, manilhas, strength
from boteco.games.fodinha.views import Private, Public
from boteco.model import Json
from boteco_client.games import Piece, Scene
from boteco_client.games.fodinha.bids import bid_row
from boteco_client.games.fodinha.trick import is_last_trick_swept
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import Handler, kept
from boteco_client.widgets.cards import Sprite, strip
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.dock import ACTIONS_HEIGHT, PROMPT_HEIGHT, commentary, prompt
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box, Fan, Seating
from boteco_client.widgets.lettering import hint, named, text
from boteco_client.widgets.taps import Do

_ORDER_HEIGHT = 30


@dataclass
class Asides:
    """What I have chosen to look at, until the next event."""

    event: Json | None = None
    looks_back: bool = False
    bids_page: int = 0

    def look_back(self) -> None:
        self.looks_back = not self.looks_back

    def turn_bids(self, by: int) -> None:
        self.bids_page += by


class Dock:
    def __init__(self, scene: Scene[Public, Private], asides: Asides) -> None:
        self._scene, self._asides, self._t = scene, asides, scene.t
        public = self._public = scene.public
        self._private, self._my_turn = scene.private, scene.is_my_turn
        self._fan = Fan(scene.room.dock_width - theme.MARGIN, scene.room.card_width)
        # Sized for the whole round, so that the table does not move as the hand shrinks.
        hand_height = self._fan.height(public.hand_size) + 2 * theme.GAP
        self.height = (
            PROMPT_HEIGHT * scene.room.scale + ACTIONS_HEIGHT + hand_height + _ORDER_HEIGHT
        )

    def draw(self, box: Box, seating: Seating) -> list[Piece]:
        scale, public = self._scene.room.scale, self._public
        line, rest = box.inset(theme.GAP, 0).split(PROMPT_HEIGHT * scale)
        actions, rest = rest.split(ACTIONS_HEIGHT)
        hand, order = rest.split(rest.height - _ORDER_HEIGHT)
        return [
            prompt(line, self._prompt(), scale, is_mine=self._my_turn),
            place("actions", actions, self._actions(actions.width)),
            *self._hand(hand, seating.plates[public.dealer]),
            _order(self._t, order, public.vira),
        ]

    def _prompt(self) -> str:
        scene, public = self._scene, self._public
        if self._my_turn:
            return self._t(f"fodinha.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            return self._t(f"fodinha.their_turn.{public.phase}", name=scene.names[public.turn[0]])
        return ""

    def _actions(self, width: float) -> ft.Control:
        t, public, scene = self._t, self._public, self._scene
        if self._my_turn and public.phase == "bid":
            return bid_row(scene, width, self._asides.bids_page, self._asides.turn_bids)
        middle = commentary(scene.narration, scene.way_on)
        if self._my_turn and public.phase == "deal":
            middle = button(t("table.deal"), scene.sends(Deal()), primary=True, width=180)
        is_swept = public.last_trick and is_last_trick_swept(public)
        again = icon_button(
            ft.Icons.HISTORY, t("fodinha.last_trick"), self._asides.look_back if is_swept else None
        )
        said = ft.Container(middle, alignment=ft.Alignment.CENTER, expand=True)
        return ft.Container(row(ft.Container(width=theme.TOUCH), said, again, gap=0), width=440)

    def _hand(self, area: Box, dealer: Box) -> list[Piece]:
        public, me, sent = self._public, self._scene.me, self._scene.sent
        if me is None or not public.lives[me]:
            words = self._t("table.watching") if me is None else self._t("fodinha.you_are_out")
            return [place("out", area, hint(words, centered=True))]
        if (vira := public.vira) is None:
            return []
        if public.blind:
            if any(each.seat == me for each in public.trick + public.last_trick):
                return []
            box = self._fan.boxes(area, 1)[0]
            return [
                Sprite("blind", None, box, self._t("fodinha.blind_card"), self._play(None), dealer)
            ]
        # My hand's document may be a moment behind the table's.
        gone = {*public.played, sent.card if isinstance(sent, Play) else None}
        held = sorted(
            set(self._private.cards) - gone, key=lambda card: strength(card, vira, "suit")
        )

        def sprite(card: Card, box: Box) -> Sprite:
            is_manilha, name = rank_of(card) == manilhas(vira)[0][:-1], self._t.card(card)
            name = self._t("fodinha.is_manilha", card=name) if is_manilha else name
            return Sprite(
                f"card-{card}",
                card,
                box,
                name,
                self._play(card),
                dealer,
                lit=is_manilha,
                badge="M" * is_manilha,
            )

        return [sprite(*each) for each in zip(held, self._fan.boxes(area, len(held)), strict=True)]

    def _play(self, card: Card | None) -> Handler:
        if self._public.phase == "bid":
            return Do(self._scene.refuse, "bids_first")
        return self._scene.sends(Play(card=card))


@kept
def _order(t: Words, box: Box, vira: Card | None) -> ft.Control:
    if vira is None:
        return place("order", box, None)
    manilha = manilhas(vira)[0][:-1]
    plain = [rank for rank in WEAKEST_FIRST if rank != manilha]
    tops = tuple(manilha + suit for suit in SUITS)
    spelt = [*(t(f"rank.{rank}") for rank in plain), *map(t.card, tops)]
    line = row(
        text(" < ".join([*plain, ""]), theme.SMALL + 1, theme.CHALK_DIM),
        strip(tops, 26),
        gap=2,
        centered=True,
    )
    return place("order", box, named(t("fodinha.order", cards=", ".join(spelt)), line))
