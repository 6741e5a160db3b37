"""My side of the table: what is happening, what I can do, and my hand."""

import math

import flet as ft

from boteco.games.cards import Card
from boteco.games.onze.moves import Deal, Discard, End, Extend
from boteco.games.onze.views import Public
from boteco.games.protocol import PrivateView
from boteco_client.games import Piece, Scene
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.felt import Felt
from boteco_client.games.onze.hand import Key, card_of
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import Handler, kept
from boteco_client.widgets.cards import Sprite, strip
from boteco_client.widgets.controls import button, icon_button, pressable
from boteco_client.widgets.dock import ACTIONS_HEIGHT, PROMPT_HEIGHT, commentary, prompt
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box, Fan
from boteco_client.widgets.lettering import hint, text
from boteco_client.widgets.taps import Do

_USUAL_HAND = 12
_MOST_ROWS = 3
_DISCARD_WIDTH = 104
_EXTENSION_WIDTH = 88


class Dock:
    def __init__(self, scene: Scene[Public, PrivateView], actions: Actions) -> None:
        self._scene, self._public, self._do, self._hand = scene, scene.public, actions, actions.hand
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
        is_mine = self._scene.is_my_turn or self._scene.wave is not None
        return [
            prompt(line, self._prompt(), scale, is_mine=is_mine),
            place("actions", actions, self._actions(actions.width)),
            *self._cards(hand, felt),
            _tools(
                self._t, tools, self._do, self._nudge(-1), self._nudge(1), self._scene.show_scores
            ),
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
            offers = [self._extension(do.picked, *each) for each in places]
            room = min(len(offers) * (_EXTENSION_WIDTH + 4), width - _DISCARD_WIDTH - 4)
            scrolling = ft.Row(offers, spacing=4, width=room, scroll=ft.ScrollMode.AUTO)
            return row(scrolling, discard, gap=4, centered=True)
        if do.can_play:
            lay = do.lay()
            discard = button(t("onze.discard"), do.discard(do.picked), primary=not lay, width=wide)
            laying = [button(t("onze.lay"), lay, primary=True, width=wide)] if lay else []
            return row(*laying, discard, centered=True)
        return commentary(scene.narration, scene.way_on)

    def _extension(self, card: Card, meld: int, end: End) -> ft.Control:
        """The end of a meld, with a plus where the card would go."""
        cards, plus = self._public.melds[meld].cards, text("+", 22, theme.NIGHT, bold=True)
        parts = (plus, strip(cards[:3], 36)) if end == "low" else (strip(cards[-3:], 36), plus)
        name = self._t(f"onze.add_{end}", card=self._t.card(card), meld=self._do.spelt(meld))
        face, extend = (
            row(*parts, gap=4, centered=True),
            self._scene.sends(Extend(meld=meld, card=card, end=end)),
        )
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

    def _nudge(self, by: int) -> Handler | None:
        if self._do.picked is None:
            return None
        [key] = self._hand.selected
        return Do(self._do.rearrange, key, self._hand.order.index(key) + by)


@kept
def _tools(
    t: Words,
    box: Box,
    do: Actions,
    move_left: Handler | None,
    move_right: Handler | None,
    show_scores: Handler | None,
) -> ft.Control:
    tools = row(
        button(t("onze.by_suit"), Do(do.sort, by_suit=True), width=84),
        button(t("onze.by_rank"), Do(do.sort, by_suit=False), width=84),
        icon_button(ft.Icons.CHEVRON_LEFT, t("onze.move_left"), move_left),
        icon_button(ft.Icons.CHEVRON_RIGHT, t("onze.move_right"), move_right),
        icon_button(ft.Icons.FORMAT_LIST_NUMBERED, t("table.scores"), show_scores),
        gap=4,
        centered=True,
    )
    return place("tools", box, tools)
