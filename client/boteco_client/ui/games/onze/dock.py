"""My side of the table: what is happening, what I can do, and my hand."""

import math

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.onze.moves import Deal, Discard, Extend
from boteco.games.onze.views import Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.actions import Actions
from boteco_client.ui.games.onze.felt import OFFER_WIDTH, Felt, offers
from boteco_client.ui.games.onze.hand import Key, card_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.dock import ACTIONS_HEIGHT, commentary, prompt, tool
from boteco_client.ui.widgets.felt import place
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.memo import Handler
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import hint

_USUAL_HAND = 12
_MOST_ROWS = 3
_DISCARD_WIDTH = 104


class Dock:
    def __init__(self, scene: Scene[Public, PrivateView], actions: Actions) -> None:
        self._scene, self._public, self._do, self._hand = scene, scene.public, actions, actions.hand
        self._t, room = self._scene.t, self._scene.room
        count, width = max(_USUAL_HAND, len(self._hand.order)), room.dock_width - theme.MARGIN
        card = room.card_width - 8
        squeezed = (width - card) // max(1, math.ceil(count / _MOST_ROWS) - 1)
        self._fan = Fan(width, card, min(theme.TOUCH, squeezed))
        self.height = theme.TOUCH + ACTIONS_HEIGHT + self._fan.height(count) + 2 * theme.GAP

    def draw(self, box: Box, felt: Felt) -> list[Piece]:
        line, rest = box.inset(4, 0).split(theme.TOUCH)
        actions, hand = rest.inset(4, 0).split(ACTIONS_HEIGHT)
        line = line.inset(max(0, line.width - 560) / 2, 0)
        is_mine = self._scene.is_my_turn or self._scene.wave is not None
        words, scale = line.inset(theme.TOUCH, 0), self._scene.room.scale
        return [
            prompt(words, self._prompt(), scale, is_mine=is_mine, lines=2 if scale == 1 else 1),
            *self._tools(line),
            place("actions", actions, self._actions(actions.width)),
            *self._cards(hand.split(theme.GAP)[1], felt),
        ]

    def _tools(self, line: Box) -> list[Piece]:
        """Sorting and the scores, or else moving the card that I have picked."""
        t, do = self._t, self._do
        left, right = (
            Box(x, line.top, theme.TOUCH, theme.TOUCH)
            for x in (line.left, line.right - theme.TOUCH)
        )
        if do.picked:
            return [
                tool("left", left, ft.Icons.CHEVRON_LEFT, t("onze.move_left"), self._nudge(-1)),
                tool("right", right, ft.Icons.CHEVRON_RIGHT, t("onze.move_right"), self._nudge(1)),
            ]
        sorting = t("onze.by_suit") if do.sorts_by_suit else t("onze.by_rank")
        scores = self._scene.show_scores
        return [
            tool("left", left, ft.Icons.SORT, sorting, do.sort),
            tool("right", right, ft.Icons.FORMAT_LIST_NUMBERED, t("table.scores"), scores),
        ]

    def _prompt(self) -> str:
        t, public, scene = self._t, self._public, self._scene
        if scene.take_back:
            return t("onze.discard_waits")
        if self._do.can_play:
            return t("onze.extend_or_discard" if self._do.has_melded else "onze.meld_or_discard")
        if self._scene.is_my_turn:
            return t(f"onze.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            return t("table.their_turn", name=scene.names[public.turn[0]])
        return ""

    def _actions(self, width: float) -> ft.Control:
        do, t, scene, selected = self._do, self._t, self._scene, self._hand.selected
        wide = scene.room.button_width
        if scene.take_back:
            return button(t("onze.take_back"), scene.take_back, width=2 * wide)
        if scene.is_my_turn and self._public.phase == "deal":
            return button(t("table.deal"), scene.sends(Deal()), primary=True, width=wide)
        if draw := do.draw_from_stock():
            take = button(t("onze.take"), do.take_offer(), width=wide)
            return row(button(t("onze.draw"), draw, primary=True, width=wide), take, centered=True)
        if scene.wave and (claim := do.take_offer()):
            wave = button(t("onze.wave"), scene.wave, width=wide)
            return row(
                button(t("onze.claim"), claim, primary=True, width=wide), wave, centered=True
            )
        if len(selected) > 2:
            if obstacle := do.obstacle():
                return hint(obstacle, centered=True)
            return button(t("onze.build"), do.build, primary=True, width=2 * wide)
        if do.picked and (places := do.places(do.picked)):
            discard = button(t("onze.discard"), do.discard(do.picked), width=_DISCARD_WIDTH)
            if len(places) * (OFFER_WIDTH + 4) + _DISCARD_WIDTH <= width:
                return row(*offers(do), discard, gap=4, centered=True)
            label = (
                t("onze.back_to_table")
                if do.is_choosing_a_place
                else t("onze.places", count=len(places))
            )
            choose = button(label, do.toggle_places, primary=True, width=wide)
            return row(choose, discard, centered=True)
        if do.can_play:
            lay = do.lay()
            discard = button(t("onze.discard"), do.discard(do.picked), primary=not lay, width=wide)
            laying = [button(t("onze.lay"), lay, primary=True, width=wide)] if lay else []
            return row(*laying, discard, centered=True)
        return commentary(scene.narration, scene.way_on)

    def _cards(self, area: Box, felt: Felt) -> list[Piece]:
        keys, selected = self._hand.loose, self._hand.selected
        is_from_offer = self._scene.event["type"] in ("took", "claimed")

        def sprite(key: Key, box: Box) -> Sprite:
            card = card_of(key)
            if selected == [key] and (flying := self._on_its_way(key, felt)):
                return flying
            return Sprite(
                key,
                card,
                box,
                self._t.card(card),
                Do(self._do.toggle, key),
                origin=felt.offer if is_from_offer else felt.stock,
                lit=key in selected,
                is_selected=key in selected,
                on_drop=Do(self._do.drop_on_card, key),
            )

        return [sprite(*each) for each in zip(keys, self._fan.boxes(area, len(keys)), strict=True)]

    def _on_its_way(self, key: Key, felt: Felt) -> Sprite | None:
        """The card leaves my hand at my tap, and comes back if the move is refused."""
        match self._scene.sent:
            case Discard() if not self._scene.take_back:
                return Sprite(key, card_of(key), felt.offer)
            case Extend(meld=meld):
                return Sprite(key, card_of(key), felt.melds[meld].card(felt.offer.width), opacity=0)
        return None

    def _nudge(self, by: int) -> Handler:
        [key] = self._hand.selected
        return Do(self._do.rearrange, key, self._hand.order.index(key) + by)
