"""The player's own area: the prompt, the buttons and the hand."""

import math

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.onze.moves import Deal, Discard, Extend
from boteco.games.onze.views import Public
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.felt import OFFER_WIDTH, Felt, offers
from boteco_client.ui.games.onze.hand import Key, card_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.dock import ACTIONS_HEIGHT, prompt, tool_button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.text import muted

_USUAL_HAND = 12
_MOST_ROWS = 3
_DISCARD_WIDTH = 104


class Dock:
    def __init__(self, scene: Scene[Public, PrivateView], actions: OnzeActions) -> None:
        self._scene = scene
        self._public = scene.public
        self._actions = actions
        self._hand = actions.hand
        self._t, viewport = self._scene.t, self._scene.viewport
        count, width = max(_USUAL_HAND, len(self._hand.order)), viewport.dock_width - theme.MARGIN
        card = viewport.card_width - 8
        squeezed = (width - card) // max(1, math.ceil(count / _MOST_ROWS) - 1)
        self._fan = Fan(width, card, min(theme.TOUCH, squeezed))
        self.height = theme.TOUCH + ACTIONS_HEIGHT + self._fan.height(count) + 2 * theme.GAP

    def draw(self, box: Box, felt: Felt) -> list[Piece]:
        line, rest = box.inset(4, 0).split(theme.TOUCH)
        buttons, hand = rest.inset(4, 0).split(ACTIONS_HEIGHT)
        line = line.inset(max(0, line.width - 560) / 2, 0)
        is_mine = self._scene.is_my_turn or self._scene.wave is not None
        words, scale = line.inset(theme.TOUCH, 0), self._scene.viewport.scale
        return [
            prompt(words, self._prompt(), scale, is_mine=is_mine),
            *self._tools(line),
            positioned("actions", buttons, self._buttons(buttons.width)),
            *self._cards(hand.split(theme.GAP)[1], felt),
        ]

    def _tools(self, line: Box) -> list[Piece]:
        t, actions = self._t, self._actions
        left, right = (
            Box(x, line.top, theme.TOUCH, theme.TOUCH)
            for x in (line.left, line.right - theme.TOUCH)
        )
        if actions.picked:
            return [
                tool_button(
                    "left", left, ft.Icons.CHEVRON_LEFT, t("onze.move_left"), self._shift(-1)
                ),
                tool_button(
                    "right", right, ft.Icons.CHEVRON_RIGHT, t("onze.move_right"), self._shift(1)
                ),
            ]
        sorting = t("onze.by_suit") if actions.sorts_by_suit else t("onze.by_rank")
        scores = self._scene.show_scores
        return [
            tool_button("left", left, ft.Icons.SORT, sorting, actions.sort),
            tool_button("right", right, ft.Icons.FORMAT_LIST_NUMBERED, t("table.scores"), scores),
        ]

    def _prompt(self) -> str:
        t, public, scene = self._t, self._public, self._scene
        if scene.take_back:
            return t("onze.discard_waits")
        if self._actions.can_play:
            return t(
                "onze.extend_or_discard" if self._actions.has_melded else "onze.meld_or_discard"
            )
        if self._scene.is_my_turn:
            return t(f"onze.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            return t("table.their_turn", name=scene.names[public.turn[0]])
        return ""

    def _buttons(self, width: float) -> ft.Control | None:
        actions, t, scene, selected = self._actions, self._t, self._scene, self._hand.selected
        wide = scene.viewport.button_width
        if scene.take_back:
            return button(t("onze.take_back"), scene.take_back, width=2 * wide)
        if scene.is_my_turn and self._public.phase == "deal":
            return button(t("table.deal"), scene.move_action(Deal()), primary=True, width=wide)
        if draw := actions.draw_from_stock():
            take = button(t("onze.take"), actions.take_offer(), width=wide)
            return row(button(t("onze.draw"), draw, primary=True, width=wide), take, centered=True)
        if scene.wave and (claim := actions.take_offer()):
            wave = button(t("onze.wave"), scene.wave, width=wide)
            return row(
                button(t("onze.claim"), claim, primary=True, width=wide), wave, centered=True
            )
        if len(selected) > 2:
            if meld_problem := actions.meld_problem():
                return muted(meld_problem, centered=True)
            return button(t("onze.build"), actions.build, primary=True, width=2 * wide)
        if actions.picked and (places := actions.places(actions.picked)):
            discard = button(
                t("onze.discard"), actions.discard(actions.picked), width=_DISCARD_WIDTH
            )
            if len(places) * (OFFER_WIDTH + 4) + _DISCARD_WIDTH <= width:
                return row(*offers(actions), discard, gap=4, centered=True)
            label = (
                t("onze.back_to_table")
                if actions.is_choosing_a_place
                else t("onze.places", count=len(places))
            )
            choose = button(label, actions.toggle_places, primary=True, width=wide)
            return row(choose, discard, centered=True)
        if actions.can_play:
            lay = actions.lay()
            discard = button(
                t("onze.discard"), actions.discard(actions.picked), primary=not lay, width=wide
            )
            laying = [button(t("onze.lay"), lay, primary=True, width=wide)] if lay else []
            return row(*laying, discard, centered=True)
        return button(*scene.wait_action, primary=True) if scene.wait_action else None

    def _cards(self, area: Box, felt: Felt) -> list[Piece]:
        keys, selected = self._hand.loose, self._hand.selected
        is_from_offer = self._scene.event["type"] in ("took", "claimed")

        def sprite(key: Key, box: Box) -> Sprite:
            card = card_of(key)
            if selected == [key] and (flying := self._sent_card(key, felt)):
                return flying
            return Sprite(
                key,
                card,
                box,
                self._t.card(card),
                Action(self._actions.toggle, key),
                origin=felt.offer if is_from_offer else felt.stock,
                lit=key in selected,
                is_selected=key in selected,
                on_drop=Action(self._actions.drop_on_card, key),
            )

        return [sprite(*each) for each in zip(keys, self._fan.boxes(area, len(keys)), strict=True)]

    def _sent_card(self, key: Key, felt: Felt) -> Sprite | None:
        """Moves the card out of the hand at the tap. It returns if the move is refused."""
        match self._scene.sent:
            case Discard() if not self._scene.take_back:
                return Sprite(key, card_of(key), felt.offer)
            case Extend(meld=meld):
                return Sprite(key, card_of(key), felt.melds[meld].card(felt.offer.width), opacity=0)
        return None

    def _shift(self, by: int) -> Handler:
        [key] = self._hand.selected
        return Action(self._actions.rearrange, key, self._hand.order.index(key) + by)
