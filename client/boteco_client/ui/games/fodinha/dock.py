"""The player's own area: the prompt, the hand and the order of the cards."""

import flet as ft

from boteco.games.cards import Card, rank_of
from boteco.games.fodinha.moves import Bid, Deal
from boteco.games.fodinha.tricks import WEAKEST_FIRST, manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, NamedAction
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.bid_pad import bid_pad, height_needed
from boteco_client.ui.games.fodinha.felt import Felt
from boteco_client.ui.games.fodinha.selection import Selection, hand_of, is_to
from boteco_client.ui.games.fodinha.summary import Summary, summary_height
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.cards import LIFT, Piece, Sprite, card_strip, drop_area
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.dock import PROMPT_HEIGHT, action_button, prompt
from boteco_client.ui.widgets.felt import placeholder, positioned
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.seat_positions import ROW_HEIGHT, rows_of_seats
from boteco_client.ui.widgets.text import muted, semantics, text

_ORDER_HEIGHT = 24
_TRICK_HEIGHT = 170
"""The least height between the top and bottom seats at which played cards are a good size."""
_SPECTATOR_HEIGHT = 28


class Dock:
    def __init__(self, scene: Scene[Public, Private], selection: Selection) -> None:
        self._scene, self._selection = scene, selection
        self._t, self._public, viewport = scene.t, scene.public, scene.viewport
        self._scale = viewport.scale
        # It is sized for the whole round, so that the table does not move as the hand shrinks.
        count, room = self._public.hand_size, viewport.height - self._felt_height()
        line, order = PROMPT_HEIGHT * self._scale, _ORDER_HEIGHT * self._scale
        width, spare = viewport.dock_width - theme.MARGIN, (room - line - order) / (1 + LIFT)
        self._fan = Fan.fitting(width, spare, count, scene.widest_card)
        self._lift = LIFT * ASPECT * self._fan.card_width
        hand = _SPECTATOR_HEIGHT if scene.me is None else self._lift + self._fan.height(count)
        # Only the very largest hands, on the smallest phones, need the order's room.
        self._order_height = order if hand <= room - line - order / 2 or scene.wait_action else 0
        self.height = line + hand + self._order_height
        if scene.is_hand_only:
            self.height = max(self.height, room - theme.GAP)

    def draw(self, box: Box, felt: Felt | Summary) -> list[Piece]:
        scene, public = self._scene, self._public
        if scene.wait_action:  # The button takes the room of the prompt and the order.
            line, hand = box.inset(4, 0).split((PROMPT_HEIGHT + _ORDER_HEIGHT) * self._scale)
            pieces: list[Piece] = [action_button("way-on", line, scene.wait_action)]
        else:
            line, rest = box.inset(4, 0).split(PROMPT_HEIGHT * self._scale)
            hand, order = rest.split(rest.height - self._order_height)
            pieces = [
                prompt(line, self._prompt(), self._scale, is_mine=scene.is_my_turn),
                _order(self._t, order, public.vira, public.round > 0 and order.height > 0),
            ]
        # In a blind round the others' cards are on the felt, so the bids go beside the hand.
        pad = felt.middle
        if public.blind and public.phase == "bid":
            half = min(hand.width / 2, 160 * self._scale)
            pad = Box(hand.center[0], hand.top, half, hand.height)
            hand = Box(pad.left - half, hand.top, half, hand.height)
        is_bidding = is_to(scene, "bid")
        return [
            *pieces,
            bid_pad(scene, self._selection, pad) if is_bidding else placeholder("bids", pad),
            drop_area("drop", felt.box, self._selection.drop),
            *self._hand(hand, felt.dealer),
        ]

    def _felt_height(self) -> float:
        """Returns the least that the felt needs, as the hand gets the rest."""
        viewport = self._scene.viewport
        if viewport.is_landscape:
            return 0
        if self._scene.is_hand_only:
            return summary_height(self._scene)
        sides, ends = rows_of_seats(len(self._scene.seats), viewport.dock_width / self._scale)
        bids = 0 if sides else height_needed(self._public.hand_size, viewport.dock_width - 8)
        needed = max((sides + ends) * ROW_HEIGHT, 2 * ROW_HEIGHT + max(bids, _TRICK_HEIGHT))
        return self._scale * (needed + 8)

    def _prompt(self) -> str:
        t, scene, public, selection = self._t, self._scene, self._public, self._selection
        if isinstance(scene.sent, Bid):
            return t("fodinha.you.bid", tricks=t("table.tricks", count=scene.sent.tricks))
        if is_to(scene, "play") and selection.lifted:
            return t("fodinha.tap_again")
        if is_to(scene, "bid") and selection.bid is not None:
            return t("fodinha.tap_bid_again", tricks=selection.bid)
        if scene.is_my_turn:
            return t(f"fodinha.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            name = shorten_name(scene.names[public.turn[0]])
            return t(f"fodinha.their_turn.{public.phase}", name=name)
        return ""

    def _hand(self, area: Box, dealer: Box) -> list[Piece]:
        t, scene = self._t, self._scene
        if scene.me is None or not self._public.lives[scene.me]:
            return [spectator_panel(scene, area)]
        if is_to(scene, "deal"):
            deal = NamedAction(t("table.deal"), scene.move_action(Deal()))
            return [action_button("deal", area, deal, 200, scene.button_height)]
        hand = hand_of(scene)
        boxes = self._fan.boxes(area.split(self._lift)[1], len(hand))
        return [
            self._card(*each, box, dealer) for each, box in zip(hand.items(), boxes, strict=True)
        ]

    def _card(self, key: str, card: Card | None, box: Box, dealer: Box) -> Sprite:
        t, is_manilha = self._t, card in manilhas(self._public.vira)
        name, is_lifted = t.card(card) if card else "", key == self._selection.lifted
        return Sprite(
            key,
            card,
            box,
            t("fodinha.is_manilha", card=name) if is_manilha else name or t("fodinha.blind_card"),
            self._selection.card_handler(self._scene, key, card),
            dealer,
            flips=card is not None,
            lit=is_lifted,
            is_selected=is_lifted,
            is_manilha=is_manilha,
            is_draggable=True,
        )


@memoized
def _order(t: Translator, box: Box, vira: Card | None, is_shown: bool) -> ft.Control:
    if not is_shown:
        return positioned("order", box, None)
    tops = manilhas(vira)
    plain = [rank for rank in WEAKEST_FIRST if vira is None or rank != rank_of(tops[0])]
    spelt = [*(t(f"rank.{rank}") for rank in plain), *map(t.card, tops)]
    line = row(
        text(" < ".join([*plain, ""]), 0.58 * box.height, theme.CHALK_DIM),
        card_strip(tops, 0.9 * box.height),
        gap=2,
        centered=True,
    )
    return positioned("order", box, semantics(t("fodinha.order", cards=", ".join(spelt)), line))


def spectator_panel(scene: Scene[Public, Private], area: Box) -> ft.Control:
    t, call = scene.t, scene.call_winner
    if scene.me is None:
        return positioned("out", area, muted(t("table.watching"), centered=True))
    if (pick := scene.seats[scene.me].called_winner) is not None:
        return positioned(
            "out", area, muted(t("table.called", name=scene.names[pick]), centered=True)
        )
    if call is None:
        return positioned("out", area, muted(t("fodinha.you_are_out"), centered=True))

    def candidate(seat: int) -> ft.Control:
        name = text(shorten_name(scene.names[seat]), 12, lines=1, centered=True)
        face = column(avatar(scene.seats[seat], theme.TOUCH - 4), name, gap=0)
        offer = pressable(face, t("table.call", name=scene.names[seat]), Action(call, seat))
        return ft.Container(offer, width=min(72, area.width / len(living) - 1), height=60)

    living = [seat for seat in scene.order if scene.public.lives[seat]]
    question = text(t("table.call_the_winner"), color=theme.ACCENT, bold=True, centered=True)
    return positioned(
        "out", area, column(question, row(*map(candidate, living), gap=1, centered=True))
    )
