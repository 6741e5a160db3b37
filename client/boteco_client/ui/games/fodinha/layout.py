"""Fodinha's `Layout`."""

from collections.abc import Callable, Mapping, Sequence

import flet as ft

from boteco.core.models import Input, Json
from boteco.games.fodinha.choices import choices
from boteco.games.fodinha.tricks import manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.locales.narration import shorten_name
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Layout, Scene, Statistics
from boteco_client.ui.games.fodinha.dock import Dock
from boteco_client.ui.games.fodinha.felt import Felt
from boteco_client.ui.games.fodinha.past_round import past_round
from boteco_client.ui.games.fodinha.rounds import rounds_in
from boteco_client.ui.games.fodinha.score_sheet import score_sheet
from boteco_client.ui.games.fodinha.seat import score_of
from boteco_client.ui.games.fodinha.selection import Selection
from boteco_client.ui.games.fodinha.summary import Summary
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box

_FULL_TRICK_SECONDS = 1.5
_NICKNAMES = ("pica_fumo", "espadilha", "copeta", "zap")


class FodinhaLayout(Layout[Public, Private]):
    pauses: Mapping[str, float] = {
        "dealt": 1,
        "bid": 0.6,
        "played": 0.6,
        "trick_taken": 0.6,
        "trick_tied": 0.9,
        "scored": 2.8,
    }
    opens_round, ends_round = "dealt", "scored"
    scoring_events = ("dealt", "bid", "trick_taken", "scored")
    awards: Mapping[str, Callable[[Statistics], float]] = {
        "sharpshooter": lambda each: each["exact_bids"] / max(4, each["bids"]),
    }

    def __init__(self) -> None:
        self._selection = Selection()

    def on_update(self, scene: Scene[Public, Private]) -> None:
        self._selection.on_update(scene)

    def on_key(self, scene: Scene[Public, Private], key: str) -> str | None:
        return self._selection.on_key(scene, key)

    def pause_after(self, event: Json, turn: Sequence[int]) -> float:
        is_full_trick = event["type"] == "played" and not turn
        return _FULL_TRICK_SECONDS if is_full_trick else super().pause_after(event, turn)

    def draw(self, scene: Scene[Public, Private]) -> list[Piece]:
        dock = Dock(scene, self._selection)
        felt_box, dock_box = scene.viewport.divide(dock.height)
        felt = Summary(scene, felt_box) if scene.is_hand_only else Felt(scene, felt_box)
        return felt.draw() + dock.draw(dock_box, felt)

    def draw_felt(self, scene: Scene[Public, Private], box: Box) -> list[Piece]:
        return Felt(scene, box).draw()

    def commentary(self, scene: Scene[Public, Private]) -> str:
        t, event, public = scene.t, scene.event, scene.public
        if event["type"] == "played" and event["card"] in (tops := manilhas(public.vira)):
            nickname = t(f"fodinha.nickname.{_NICKNAMES[tops.index(event['card'])]}")
            name = shorten_name(scene.names[event["seat"]])
            key = "you_played_manilha" if event["seat"] == scene.me else "played_manilha"
            return t(f"fodinha.{key}", name=name, nickname=nickname)
        if event["type"] == "scored":
            missed = [name for seat, name in enumerate(scene.names) if public.missed_by(seat)]
            names = ", ".join(map(shorten_name, missed))
            return t("fodinha.missed", names=names) if missed else t("fodinha.nobody_missed")
        if public.carried:
            return f"{scene.narration} {t('fodinha.carried', count=public.carried + 1)}"
        return scene.narration

    def past_round(
        self, scene: Scene[Public, Private], events: list[Json], rounds_ago: int
    ) -> list[ft.Control]:
        number = scene.public.round - rounds_ago
        return [each for it in rounds_in(events) for each in past_round(scene, it, number)]

    def forced_move(self, scene: Scene[Public, Private]) -> Input | None:
        public, offered = scene.public, choices(scene.public, scene.private)
        is_last_trick = len(public.played) >= (public.hand_size - 1) * sum(map(bool, public.lives))
        is_only_card = public.phase == "play" and is_last_trick and len(offered) == 1
        return offered[0].move if is_only_card else None

    def moods(self, scene: Scene[Public, Private]) -> Mapping[int, Mood]:
        public = scene.public
        if scene.event["type"] != "scored":
            return {}
        played = (seat for seat, bid in enumerate(public.bids) if bid is not None)
        return {seat: "sore" if public.missed_by(seat) else "glad" for seat in played}

    def scores(self, scene: Scene[Public, Private], events: list[Json]) -> ft.Control:
        return score_sheet(scene, events)

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        if public.lives[seat]:
            return score_of(t, public, seat)
        return t("fodinha.result.out_in", round=public.last_round_played(seat))

    def cost(self, t: Translator, public: Public, amount: float) -> str:
        return t("table.points" if public.points else "fodinha.lives", count=amount)

    def summary(self, t: Translator, statistics: Statistics) -> str:
        return t("fodinha.result.exact", exact=statistics["exact_bids"], bids=statistics["bids"])


LAYOUT = FodinhaLayout
