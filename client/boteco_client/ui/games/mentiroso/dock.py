"""The player's own area: choosing cards, naming a rank and calling a lie."""

from functools import partial

import flet as ft

from boteco.games.cards import RANKS, Card, rank_of, sort_cards
from boteco.games.game import PrivateView
from boteco.games.mentiroso.choices import choices
from boteco.games.mentiroso.moves import Accept, Challenge, Play
from boteco.games.mentiroso.views import Public
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.mentiroso.felt import Felt, Summary
from boteco_client.ui.games.mentiroso.selection import Selection, fan_for, stacks_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.cards import LIFT, Piece, Sprite, drop_area
from boteco_client.ui.widgets.containers import row, wrapped
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.dock import PROMPT_HEIGHT, prompt
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box, Fan


class Dock:
    def __init__(self, scene: Scene[Public, PrivateView], selection: Selection) -> None:
        self._scene, self._selection, self._t = scene, selection, scene.t
        self._public = scene.public
        self._my_turn, self._fan = scene.is_my_turn, fan_for(scene)
        self._lift = LIFT * ASPECT * self._fan.card_width
        hand = 0 if scene.me is None else self._lift + self._fan.height(len(RANKS))
        self._actions_height = scene.button_height + 4
        self.height = PROMPT_HEIGHT * scene.viewport.scale + self._actions_height + hand

    def draw(self, box: Box, felt: Felt | Summary) -> list[Piece]:
        scale = self._scene.viewport.scale
        line, rest = box.inset(theme.GAP, 0).split(PROMPT_HEIGHT * scale)
        actions, hand = rest.split(self._actions_height)
        spoken_text = prompt(line, self._prompt(), scale, is_mine=self._my_turn)
        if self._selection.is_naming:
            chosen = sort_cards(self._selection.cards)
            spots = zip(chosen, felt.laid_out(len(chosen)), strict=True)
            ahead = (Sprite(f"card-{card}", card, spot) for card, spot in spots)
            return [spoken_text, positioned("ranks", rest, self._ranks()), *ahead]
        return [
            spoken_text,
            positioned("actions", actions, self._actions()),
            drop_area("drop", felt.box, self._selection.drop),
            *self._cards(hand.split(self._lift)[1], felt.pile),
        ]

    def _prompt(self) -> str:
        t, public, names = self._t, self._public, self._scene.names
        if self._selection.is_naming:
            return t("mentiroso.name_a_rank")
        if self._my_turn and public.rank is None:
            return " ".join(filter(None, [self._my_loss(), t("mentiroso.your_lead")]))
        if self._my_turn and public.phase == "last_call":
            return t("mentiroso.last_call", name=names[public.claims[-1].seat])
        if self._my_turn:
            return t("mentiroso.your_turn")
        if public.turn and self._scene.me not in public.turn:
            turn = t("table.their_turn", name=shorten_name(names[public.turn[0]]))
            return " ".join(filter(None, [self._my_loss(), turn]))
        return ""

    def _my_loss(self) -> str:
        """Says that the player took the pile, for as long as that is the latest event."""
        event = self._scene.event
        is_mine = event["type"] == "pile_taken" and event["seat"] == self._scene.me
        return self._t("mentiroso.you_took", count=event["count"]) if is_mine else ""

    def _actions(self) -> ft.Control | None:
        scene, t, rank = self._scene, self._t, self._public.rank
        if not self._my_turn:
            return button(*scene.wait_action, primary=True) if scene.wait_action else None
        count = len(self._selection.cards)
        open_moves = [
            each.move for each in choices(self._public, scene.private) if not each.refusal_code
        ]
        sized = partial(button, width=scene.viewport.button_width, height=scene.button_height)
        if Challenge() not in open_moves:
            name = self._selection.toggle_naming if count else None
            return sized(t("mentiroso.play_as"), name, primary=True, width=220)
        if Accept() in open_moves:
            first = sized(t("mentiroso.accept"), scene.move_action(Accept()))
        else:
            play = self._play(rank) if count and rank else None
            label = t("mentiroso.add", count=count) if count else t("mentiroso.choose")
            first = sized(label, play, primary=True)
        call = sized(t("mentiroso.challenge"), scene.move_action(Challenge()), primary=not count)
        return row(first, call, centered=True)

    def _ranks(self) -> ft.Control:
        t, held = self._t, set(map(rank_of, self._selection.cards))
        side = self._scene.button_height

        def say(rank: str) -> ft.Control:
            name = t("mentiroso.say", rank=t(f"ranks.{rank}"))
            key = button(
                rank, self._play(rank), primary=held == {rank}, name=name, width=side, height=side
            )
            key.key = f"rank-{rank}"
            return key

        back = icon_button(ft.Icons.UNDO, t("action.back"), self._selection.toggle_naming)
        return wrapped(*map(say, RANKS), back)

    def _cards(self, area: Box, pile: Box) -> list[Piece]:
        sent = self._scene.sent.cards if isinstance(self._scene.sent, Play) else []
        stacks = list(stacks_of(self._scene).values())
        height, widest = self._fan.height(len(RANKS)), self._scene.widest_card
        fan = Fan.fitting(self._fan.width, height, len(stacks), widest)
        boxes = (fan if fan.strip >= self._fan.strip else self._fan).boxes(area, len(stacks))
        return [
            *(self._stack(stack, box, pile) for stack, box in zip(stacks, boxes, strict=True)),
            *(Sprite(f"card-{card}", None, pile) for card in sent),
        ]

    def _stack(self, cards: list[Card], box: Box, pile: Box) -> Sprite:
        chosen = len(self._selection.cards.intersection(cards))
        name = self._t.card(cards[0])
        badge = ""
        if len(cards) > 1:
            rank = self._t(f"ranks.{rank_of(cards[0])}")
            name = self._t("mentiroso.stack", rank=rank, count=len(cards), chosen=chosen)
            badge = f"{chosen}/{len(cards)}" if chosen else f"×{len(cards)}"
        pick = Action(self._selection.pick, cards)
        return Sprite(
            f"card-{cards[0]}",
            cards[0],
            box,
            name,
            pick,
            pile,
            lit=chosen > 0,
            badge=badge,
            is_selected=chosen > 0,
            is_draggable=True,
        )

    def _play(self, rank: str) -> Handler:
        return self._scene.move_action(Play(cards=sorted(self._selection.cards), rank=rank))
