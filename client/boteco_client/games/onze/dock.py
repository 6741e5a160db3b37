"""My side of the table: what is happening, what I can do, and my hand."""

import math
from functools import partial

import flet as ft

from boteco.games.cards import Card
from boteco.games.onze.moves import Deal, Discard, End, Extend
from boteco_client.games import Piece
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.felt import Felt
from boteco_client.games.onze.hand import Key, card_of
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.cards import Sprite, strip
from boteco_client.widgets.controls import Handler, button, icon_button, pressable
from boteco_client.widgets.dock import ACTIONS_HEIGHT, PROMPT_HEIGHT, commentary, prompt
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box, Fan
from boteco_client.widgets.lettering import hint, text

_USUAL_HAND = 12
_MOST_ROWS = 3
_DISCARD_WIDTH = 104
_EXTENSION_WIDTH = 88


class Dock:
    def __init__(self, actions: Actions, toggle_scores: Handler) -> None:
        self._do, self._toggle_scores = actions, toggle_scores
        self._scene, self._public, self._hand = actions.scene, actions.public, actions.hand
        self._t, room = self._scene.t, self._scene.room
        count, width = max(_USUAL_HAND, len(self._hand.order)), room.dock_width - theme.MARGIN
        card = room.card_width - 8
        squeezed = (width - card) // max(1, math.ceil(count / _MOST_ROWS) - 1)
        self._fan = Fan(width, card, min(theme.TOUCH, squeezed))
        self._hand_height = self._fan.height(count) + 3 * theme.GAP
        self.height = PROMPT_HEIGHT * room.scale + ACTIONS_HEIGHT + self._hand_height + theme.TOUCH

    def draw(self, box: Box, felt: Felt) -> list[Piece]:
        scale = self._scene.room.scale
        line, rest = box.inset(theme.GAP, 0).split(PROMPT_HEIGHT * scale)
        actions, rest = rest.split(ACTIONS_HEIGHT)
        hand, tools = rest.split(rest.height - theme.TOUCH)
        is_mine = self._do.is_my_turn or self._scene.wave is not None
        return [
            place("prompt", line, prompt(self._prompt(), scale, is_mine=is_mine)),
            place("actions", actions, self._actions(actions.width)),
            *self._cards(hand, felt),
            place("tools", tools, self._tools()),
        ]

    def _prompt(self) -> str:
        t, public, scene = self._t, self._public, self._scene
        if isinstance(scene.sent, Discard) and scene.seconds_to_interject:
            return t("onze.discard_waits")
        if self._do.can_play:
            return t("onze.extend_or_discard" if self._do.has_melded else "onze.meld_or_discard")
        if self._do.is_my_turn:
            return t(f"onze.your_turn.{public.phase}")
        if public.turn and scene.me not in public.turn:
            return t("table.their_turn", name=scene.names[public.turn[0]])
        return ""

    def _actions(self, width: float) -> ft.Control:
        do, t, scene, selected = self._do, self._t, self._scene, self._hand.selected
        wide = scene.room.button_width
        if do.is_my_turn and self._public.phase == "deal":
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
            offers = [self._extension(do.picked, *each) for each in places]
            room = min(len(offers) * (_EXTENSION_WIDTH + 4), width - _DISCARD_WIDTH - 4)
            scrolling = ft.Row(offers, spacing=4, width=room, scroll=ft.ScrollMode.AUTO)
            return row(scrolling, discard, gap=4, centered=True)
        if do.can_play:
            lay = do.lay()
            discard = button(t("onze.discard"), do.discard(do.picked), primary=not lay, width=wide)
            laying = [button(t("onze.lay"), lay, primary=True, width=wide)] if lay else []
            return row(*laying, discard, centered=True)
        return commentary(scene.narration)

    def _extension(self, card: Card, meld: int, end: End) -> ft.Control:
        """The end of a meld, with a plus where the card would go."""
        cards, plus = self._public.melds[meld].cards, text("+", 22, theme.NIGHT, bold=True)
        parts = (plus, strip(cards[:3], 36)) if end == "low" else (strip(cards[-3:], 36), plus)
        name = self._t(f"onze.add_{end}", card=self._t.card(card), meld=self._do.spelt(meld))
        face, extend = row(*parts, gap=4, centered=True), partial(self._do.extend, meld, end, card)
        offer = pressable(face, name, extend, fill=theme.ACCENT)
        return ft.Container(offer, width=_EXTENSION_WIDTH, height=theme.TOUCH)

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
                partial(self._do.toggle, key),
                origin=felt.offer if is_from_offer else felt.stock,
                lit=key in selected,
                is_selected=key in selected,
                on_drop=partial(self._do.drop_on_card, key),
            )

        return [sprite(*each) for each in zip(keys, self._fan.boxes(area, len(keys)), strict=True)]

    def _on_its_way(self, key: Key, felt: Felt) -> Sprite | None:
        """The card leaves my hand at my tap, and comes back if the move is refused."""
        match self._scene.sent:
            case Discard() if not self._scene.seconds_to_interject:
                return Sprite(key, card_of(key), felt.offer)
            case Extend(meld=meld):
                return Sprite(key, card_of(key), felt.melds[meld].card(felt.offer.width), opacity=0)
        return None

    def _tools(self) -> ft.Control:
        do, t, hand = self._do, self._t, self._hand

        def nudge(by: int) -> Handler | None:
            if do.picked is None:
                return None
            return partial(do.rearrange, hand.selected[0], hand.order.index(hand.selected[0]) + by)

        return row(
            button(t("onze.by_suit"), partial(do.sort, by_suit=True), width=84),
            button(t("onze.by_rank"), partial(do.sort, by_suit=False), width=84),
            icon_button(ft.Icons.CHEVRON_LEFT, t("onze.move_left"), nudge(-1)),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("onze.move_right"), nudge(1)),
            icon_button(ft.Icons.FORMAT_LIST_NUMBERED, t("onze.sheet"), self._toggle_scores),
            gap=4,
            centered=True,
        )
