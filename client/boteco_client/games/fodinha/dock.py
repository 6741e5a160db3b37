"""My side of the table: what is happening, what I can do, and my hand."""

import math

import flet as ft

from boteco.games.cards import Card, rank_of
from boteco.games.fodinha.moves import Bid, Deal, Play
from boteco.games.fodinha.tricks import manilha_for, strength
from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Piece, Scene
from boteco_client.widgets import theme
from boteco_client.widgets.cards import Sprite
from boteco_client.widgets.controls import Handler, button, hint, named, text
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box, Fan

_BID_STEP = theme.TOUCH + 4


class Dock:
    def __init__(self, scene: Scene, public: Public, private: Private) -> None:
        self._scene, self._public, self._private, self._t = scene, public, private, scene.t
        self._my_turn = scene.me in public.turn and scene.move is not None
        width = scene.room.dock_width - theme.MARGIN
        self._fan = Fan(width, scene.room.card_width)
        # Sized for the whole round, so that the table does not move as the hand shrinks.
        self._prompt_height = 26 * scene.room.scale
        self._actions_height = _BID_STEP * math.ceil((public.hand_size + 1) / (width // _BID_STEP))
        hand_height = self._fan.height(public.hand_size) + 2 * theme.GAP
        self.height = self._prompt_height + self._actions_height + hand_height

    def draw(self, box: Box) -> list[Piece]:
        prompt, rest = box.inset(theme.GAP, 0).split(self._prompt_height)
        actions, hand = rest.split(self._actions_height)
        return [
            place("prompt", prompt, self._prompt()),
            place("actions", actions, self._actions()),
            *self._hand(hand),
        ]

    def _prompt(self) -> ft.Control:
        scene, public = self._scene, self._public
        if self._my_turn:
            words = self._t(f"fodinha.your_turn.{public.phase}")
        elif public.turn and scene.me not in public.turn:
            words = self._t(f"fodinha.their_turn.{public.phase}", name=scene.names[public.turn[0]])
        else:
            words = ""
        ink = theme.ACCENT if self._my_turn else theme.CHALK
        line = text(words, theme.BODY * scene.room.scale, ink, bold=self._my_turn, lines=1)
        return named(words, line, live=True)

    def _actions(self) -> ft.Control:
        t, public = self._t, self._public
        if self._my_turn and public.phase == "deal":
            return button(t("table.deal"), self._scene.sends(Deal()), primary=True, width=180)
        if self._my_turn and public.phase == "bid":
            allowed = public.bids_open_to(self._scene.bottom)
            bids: list[ft.Control] = [
                button(
                    str(bid),
                    self._scene.sends(Bid(tricks=bid)) if bid in allowed else None,
                    primary=True,
                    name=t("fodinha.bid", count=bid),
                    width=theme.TOUCH,
                )
                for bid in range(public.hand_size + 1)
            ]
            return ft.Row(
                bids, wrap=True, spacing=4, run_spacing=4, alignment=ft.MainAxisAlignment.CENTER
            )
        return hint(self._scene.narration, centered=True)

    def _hand(self, area: Box) -> list[Piece]:
        public, me = self._public, self._scene.me
        if me is None:
            return [place("out", area, hint(self._t("table.watching"), centered=True))]
        if not public.lives[me]:
            return [place("out", area, hint(self._t("fodinha.you_are_out"), centered=True))]
        if public.vira is None:
            return []
        if public.blind:
            if any(each.seat == me for each in public.trick + public.last_trick):
                return []
            box = self._fan.boxes(area, 1)[0]
            return [Sprite("blind", None, box, self._t("fodinha.blind_card"), self._play(None))]
        vira = public.vira
        # My hand's document may be a moment behind the table's.
        held = [card for card in self._private.cards if card not in public.played]
        held.sort(key=lambda card: strength(card, vira, "suit"))
        return [
            Sprite(
                f"card-{card}",
                card,
                box,
                self._t.card(card),
                self._play(card),
                lit=rank_of(card) == manilha_for(vira),
            )
            for card, box in zip(held, self._fan.boxes(area, len(held)), strict=True)
        ]

    def _play(self, card: Card | None) -> Handler | None:
        can_play = self._my_turn and self._public.phase == "play"
        return self._scene.sends(Play(card=card)) if can_play else None
