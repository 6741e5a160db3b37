"""The player's own area: the prompt, the bid buttons, the hand and the order of the cards."""

from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from boteco.core.models import Input, Json
from boteco.games.cards import Card, rank_of
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Deal, Play
from boteco.games.fodinha.tricks import WEAKEST_FIRST, manilhas, strength
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, Handler, NamedAction
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.trick import is_last_trick_swept
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite, card_strip
from boteco_client.ui.widgets.containers import column, row, wrapped
from boteco_client.ui.widgets.controls import button, pressable, with_tap_overlay
from boteco_client.ui.widgets.dock import (
    PROMPT_HEIGHT,
    action_button,
    prompt,
    status_line,
    tool_button,
)
from boteco_client.ui.widgets.felt import placeholder, positioned
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.seat_positions import SeatPositions
from boteco_client.ui.widgets.text import muted, semantics, text

_WORDS_HEIGHT, _ORDER_HEIGHT, _ROOM_TO_RISE = 46, 28, 14
# The felt's height with opponents only along the top, and with some down the sides too.
_LOW_FELT, _TALL_FELT = 272, 300
_NICKNAMES = ("pica_fumo", "espadilha", "copeta", "zap")
_GAP = 3
_FEW = 6


@dataclass
class Selection:
    """The raised card, and whether the last trick is being shown again."""

    event: Json | None = None
    shows_last_trick: bool = False
    raised: Card | None = None

    def toggle_last_trick(self) -> None:
        self.shows_last_trick = not self.shows_last_trick

    def raise_card(self, card: Card | None) -> None:
        self.raised = card


class Dock:
    def __init__(self, scene: Scene[Public, Private], selection: Selection) -> None:
        self._scene = scene
        self._selection = selection
        self._t = scene.t
        self._public = scene.public
        viewport, self._my_turn = scene.viewport, scene.is_my_turn
        felt = 0 if viewport.is_landscape else _LOW_FELT if len(scene.seats) < 4 else _TALL_FELT
        rest = _WORDS_HEIGHT * viewport.scale + _ORDER_HEIGHT + _ROOM_TO_RISE
        spare = viewport.height - felt * viewport.scale - rest
        # Sized for the whole round, so that the table does not move as the hand shrinks.
        count = self._public.hand_size
        self._fan = Fan.fitting(
            viewport.dock_width - theme.MARGIN, spare, count, viewport.widest_card
        )
        self._takes_two_taps = self._fan.is_crowded(count)
        self.height = rest + self._fan.height(count)

    def draw(self, box: Box, positions: SeatPositions) -> list[Piece]:
        public, scene = self._public, self._scene
        words, rest = box.inset(4, 0).split(_WORDS_HEIGHT * scene.viewport.scale)
        hand, order = rest.split(rest.height - _ORDER_HEIGHT)
        pieces = [*self._words(words), _order(self._t, order, public.vira, public.round > 0)]
        if self._my_turn and public.phase == "bid":
            allowed = legal_bids(public, scene.bottom)
            pieces.append(bid_pad(self._t, positions.middle, public.hand_size, allowed, scene.move))
        else:
            pieces.append(placeholder("bids", positions.middle))
        return pieces + self._hand(hand, positions.plates[public.dealer].face)

    def _words(self, box: Box) -> list[Piece]:
        scene, public = self._scene, self._public
        box = box.inset(max(0, box.width - 520) / 2, 0)
        is_swept = public.last_trick and is_last_trick_swept(public) and public.phase != "bid"
        toggle_last_trick = self._selection.toggle_last_trick if is_swept else None
        corner = Box(box.right - theme.TOUCH, box.top, theme.TOUCH, box.height)
        again = tool_button(
            "look-back", corner, ft.Icons.HISTORY, self._t("fodinha.last_trick"), toggle_last_trick
        )
        lines = box.inset(theme.TOUCH, 0)
        if scene.wait_action:
            return [again, action_button("way-on", lines, scene.wait_action)]
        first, second = lines.split(PROMPT_HEIGHT * scene.viewport.scale)
        spoken_text = prompt(first, self._prompt(), scene.viewport.scale, is_mine=self._my_turn)
        return [again, spoken_text, status_line(second, self._status(), scene.viewport.scale)]

    def _prompt(self) -> str:
        t, scene, public = self._t, self._scene, self._public
        if isinstance(scene.sent, Bid):
            return t("fodinha.your_bid", tricks=scene.sent.tricks)
        if self._my_turn and public.phase == "play" and self._selection.raised:
            return t("fodinha.tap_again")
        if self._my_turn:
            return t(f"fodinha.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            name = shorten_name(scene.names[public.turn[0]])
            return t(f"fodinha.their_turn.{public.phase}", name=name)
        return ""

    def _status(self) -> str:
        t, event, public = self._t, self._scene.event, self._public
        if event["type"] == "scored":  # The round's summary shows it.
            return ""
        if event["type"] == "played" and event["card"] in (tops := manilhas(public.vira)):
            nickname = t(f"fodinha.nickname.{_NICKNAMES[tops.index(event['card'])]}")
            name = shorten_name(self._scene.names[event["seat"]])
            return t("fodinha.played_manilha", name=name, nickname=nickname)
        if public.carried:
            return t("fodinha.carried", count=public.carried + 1)
        return self._scene.narration

    def _hand(self, area: Box, dealer: Box) -> list[Piece]:
        t, public, scene = self._t, self._public, self._scene
        if scene.me is None or not public.lives[scene.me]:
            return [spectator_panel(scene, area)]
        if self._my_turn and public.phase == "deal":
            return [
                action_button(
                    "deal", area, NamedAction(t("table.deal"), scene.move_action(Deal())), width=200
                )
            ]
        area = area.split(_ROOM_TO_RISE - 4)[1]
        if public.blind:
            if any(each.seat == scene.me for each in public.trick + public.last_trick):
                return []
            box = self._fan.boxes(area, 1)[0]
            return [Sprite("blind", None, box, t("fodinha.blind_card"), self._tap(None), dealer)]
        # The hand's document may be a moment behind the table's.
        gone = {*public.played, scene.sent.card if isinstance(scene.sent, Play) else None}
        held = sorted(
            set(scene.private.cards) - gone, key=lambda card: strength(card, public.vira, "suit")
        )
        boxes = self._fan.boxes(area, len(held))
        return [self._card(card, box, dealer) for card, box in zip(held, boxes, strict=True)]

    def _card(self, card: Card, box: Box, dealer: Box) -> Sprite:
        is_manilha, name = card in manilhas(self._public.vira), self._t.card(card)
        is_raised = card == self._selection.raised
        return Sprite(
            f"card-{card}",
            card,
            box,
            self._t("fodinha.is_manilha", card=name) if is_manilha else name,
            self._tap(card),
            dealer,
            lit=is_raised,
            is_selected=is_raised if self._takes_two_taps else None,
            is_manilha=is_manilha,
        )

    def _tap(self, card: Card | None) -> Handler:
        if self._public.phase == "bid":
            return Action(self._scene.refuse, "bids_first")
        if self._takes_two_taps and card != self._selection.raised:
            return Action(self._selection.raise_card, card)
        return self._scene.move_action(Play(card=card))


@memoized
def _order(t: Translator, box: Box, vira: Card | None, is_dealt: bool) -> ft.Control:
    if not is_dealt:
        return positioned("order", box, None)
    tops = manilhas(vira)
    plain = [rank for rank in WEAKEST_FIRST if vira is None or rank != rank_of(tops[0])]
    spelt = [*(t(f"rank.{rank}") for rank in plain), *map(t.card, tops)]
    line = row(
        text(" < ".join([*plain, ""]), theme.SMALL + 1, theme.CHALK_DIM),
        card_strip(tops, 24),
        gap=2,
        centered=True,
    )
    return positioned("order", box, semantics(t("fodinha.order", cards=", ".join(spelt)), line))


@memoized
def bid_pad(
    t: Translator, box: Box, hand_size: int, allowed: list[int], move: Callable[[Input], None]
) -> ft.Control:
    size = theme.TOUCH + 14 if hand_size < _FEW else theme.TOUCH

    def key(tricks: int) -> ft.Control:
        is_barred = tricks not in allowed
        name = t("fodinha.barred_bid" if is_barred else "fodinha.bid", count=tricks)
        bid = Action(move, Bid(tricks=tricks))
        offer = button(str(tricks), bid, primary=True, name=name, width=size, is_barred=is_barred)
        assert isinstance(offer.content, ft.Text)
        offer.height, offer.content.size = size, size / 2.2
        # A ripple would start frames that the bid's paint must wait for.
        covered = with_tap_overlay(offer, bid, name)
        covered.width = covered.height = size
        return covered

    return positioned("bids", box, wrapped(*map(key, range(hand_size + 1)), gap=_GAP))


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
