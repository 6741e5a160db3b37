"""The player's own area: the prompt, the buttons with a tool at each side, and the hand."""

import math

import flet as ft

from boteco.games.onze.moves import Discard, Extend
from boteco_client.state.action import Action
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.buttons import (
    BUTTON_GAP,
    Button,
    buttons_for,
    is_building,
    prompt_for,
    row_width,
)
from boteco_client.ui.games.onze.felt import Felt, seats_on_felt
from boteco_client.ui.games.onze.geometry import rows_of_seats
from boteco_client.ui.games.onze.hand import Key, card_of
from boteco_client.ui.games.onze.places import PLACE_WIDTH, place_button
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.cards import LIFT, Piece, Sprite
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.dock import prompt, tool_button
from boteco_client.ui.widgets.felt import placeholder, positioned
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.text import fitted_text, semantics

_USUAL_HAND, _MOST_ROWS, _WIDEST_CARD = 12, 3, 70
_HAND_ONCE_LAID, _WIDEST_CARD_ALONE = 6, 112
_PROMPT_HEIGHT, _NARROWEST_STRIP = 21, 24
_SEAT_HEIGHT = 76
"""What each row of the felt gets before the hand may grow."""


class Dock:
    def __init__(self, actions: OnzeActions) -> None:
        self._scene, self._actions, self._hand = actions.scene, actions, actions.hand
        self._t, self._scale = self._scene.t, self._scene.viewport.scale
        self.controls_height = _PROMPT_HEIGHT * self._scale + self._scene.button_height
        # It has room for the card that is yet to be drawn, so that the table stays still.
        has_drawn = self._scene.me in actions.public.turn and actions.public.phase == "play"
        has_laid = any(meld.seat == self._scene.me for meld in actions.public.melds)
        least = _HAND_ONCE_LAID if self._scene.is_hand_only and has_laid else _USUAL_HAND
        count = max(least, len(self._hand.order) + (not has_drawn))
        self._fan = self._fan_for(count)
        self._lift = LIFT * ASPECT * self._fan.card_width + 2
        hand = 0 if self._scene.me is None else self._lift + self._fan.height(count)
        self.height = self.controls_height + hand

    def controls(self, box: Box) -> list[Piece]:
        scene, width = self._scene, row_width(self._scene.viewport)
        line, rest = box.split(_PROMPT_HEIGHT * self._scale)
        buttons = Box(rest.center[0] - width / 2, rest.top, width, scene.button_height)
        is_mine = scene.is_my_turn or scene.wave is not None
        return [
            prompt(line.inset(4, 0), prompt_for(self._actions), self._scale, is_mine=is_mine),
            positioned("actions", buttons, self._buttons(width)),
            *self._tools(buttons),
        ]

    def cards(self, box: Box, felt: Felt) -> list[Piece]:
        keys, area = self._hand.loose, box.split(self.controls_height + self._lift)[1]
        boxes = self._fan.boxes(area, len(keys))
        return [self._card(*each, felt) for each in zip(keys, boxes, strict=True)]

    def _fan_for(self, count: int) -> Fan:
        viewport, scale = self._scene.viewport, self._scale
        seats = len(seats_on_felt(self._scene))
        rows = len(rows_of_seats(seats, viewport.dock_width / scale)) if seats > 1 else 2
        widest = _WIDEST_CARD_ALONE if self._scene.is_hand_only else _WIDEST_CARD
        felt = 0 if viewport.is_landscape else rows * _SEAT_HEIGHT * scale
        room = (viewport.height - felt - self.controls_height) / (1 + LIFT)
        fan = Fan.fitting(viewport.dock_width - theme.GAP, room, count, widest * scale)
        if fan.height(count) > room:  # A row less leaves the melds legible.
            fan = Fan(viewport.dock_width - 2, fan.card_width, _NARROWEST_STRIP)
        squeezed = (fan.width - fan.card_width) // (math.ceil(count / _MOST_ROWS) - 1)
        return Fan(fan.width, fan.card_width, min(fan.strip, squeezed))

    def _tools(self, buttons: Box) -> list[Piece]:
        t, actions, hand = self._t, self._actions, self._hand
        left, right = (
            Box(x, buttons.top, theme.TOUCH, buttons.height)
            for x in (buttons.left - theme.TOUCH - 2, buttons.right + 2)
        )
        show, icon = self._scene.show_scores, ft.Icons.FORMAT_LIST_NUMBERED
        scores = tool_button("right", right, icon, t("table.scores"), show)
        if actions.finished_round or not hand.order:
            return [placeholder("left", left), scores]
        if actions.picked:
            [key] = hand.selected
            back, on = (Action(actions.shift, key, by) for by in (-1, 1))
            return [
                tool_button("left", left, ft.Icons.CHEVRON_LEFT, t("onze.move_left"), back),
                tool_button("right", right, ft.Icons.CHEVRON_RIGHT, t("onze.move_right"), on),
            ]
        if hand.selected:
            clear = actions.clear_selection
            return [tool_button("left", left, ft.Icons.CLOSE, t("onze.put_down"), clear), scores]
        sorting = t("onze.by_suit") if hand.sorts_by_suit else t("onze.by_rank")
        return [tool_button("left", left, ft.Icons.SORT, sorting, actions.sort), scores]

    def _buttons(self, room: float) -> ft.Control | None:
        if is_building(self._actions) and (problem := self._actions.meld_problem()):
            words = fitted_text(problem, room, theme.TOUCH, centered=True)
            return semantics(problem, words, live=True)
        buttons = buttons_for(self._actions)
        places = sum(each.place is not None for each in buttons)
        spare = room - places * PLACE_WIDTH - BUTTON_GAP * (len(buttons) - 1)
        width = min(spare / max(1, len(buttons) - places), 240 if len(buttons) == 1 else 200)
        return row(*(self._button(it, width) for it in buttons), gap=BUTTON_GAP, centered=True)

    def _button(self, shown: Button, width: float) -> ft.Control:
        if shown.place:
            return place_button(self._actions, shown.place)
        control = button(shown.label, shown.on_click, primary=shown.is_primary, width=width)
        control.key, control.height = shown.key, self._scene.button_height
        return control

    def _card(self, key: Key, box: Box, felt: Felt) -> Sprite:
        selected, source = self._hand.selected, self._hand.sources[key]
        if selected == [key] and (flying := self._sent_card(key, felt)):
            return flying
        return Sprite(
            key,
            card_of(key),
            box,
            self._t.card(card_of(key)),
            Action(self._actions.toggle, key),
            origin=felt.sources[source],
            flips=source in ("dealer", "stock"),
            lit=key in selected,
            is_selected=key in selected,
            on_drop=Action(self._actions.drop_on_card, key),
        )

    def _sent_card(self, key: Key, felt: Felt) -> Sprite | None:
        """Moves the card out of the hand at the tap. It returns if the move is refused."""
        match self._scene.sent:
            case Discard() if not self._scene.take_back:
                return Sprite(key, card_of(key), felt.offer)
            case Extend(meld=meld):
                return Sprite(key, card_of(key), felt.melds[meld].card(felt.offer.width), opacity=0)
        return None
