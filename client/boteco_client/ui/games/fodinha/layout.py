"""Fodinha's `Layout`."""

from collections.abc import Callable, Mapping

import flet as ft

from boteco.core.models import Input, Json
from boteco.games.fodinha.choices import choices
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Layout, Scene, Statistics
from boteco_client.ui.games.fodinha.dock import Dock, Selection
from boteco_client.ui.games.fodinha.felt import Felt
from boteco_client.ui.games.fodinha.score_sheet import score_sheet
from boteco_client.ui.games.fodinha.seat import score_of
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box

_BIDS_IN_TWO_ROWS, _SEATS_WITH_ONE_A_SIDE, _CROWDED_HEIGHT = 14, 6, 480


class FodinhaLayout(Layout[Public, Private]):
    pauses: Mapping[str, float] = {
        "dealt": 0.8,
        "bid": 0.6,
        "played": 0.6,
        "trick_taken": 1.3,
        "trick_tied": 1.8,
        "scored": 2.8,
    }
    opens_round = "dealt"
    scoring_events = ("dealt", "bid", "trick_taken", "scored")
    awards: Mapping[str, Callable[[Statistics], float]] = {
        "sharpshooter": lambda each: each["exact_bids"] / max(4, each["bids"]),
    }

    def __init__(self) -> None:
        self._selection = Selection()

    def on_update(self, scene: Scene[Public, Private]) -> None:
        selection, public = self._selection, scene.public
        if scene.event != selection.event:
            selection.event, selection.shows_last_trick = scene.event, False
        if selection.raised in public.played or public.phase != "play":
            selection.raised = None

    def draw(self, scene: Scene[Public, Private]) -> list[Piece]:
        dock = Dock(scene, self._selection)
        felt_box, dock_box = scene.viewport.divide(dock.height)
        felt = Felt(scene, felt_box)
        return felt.draw(shows_last_trick=self._selection.shows_last_trick) + dock.draw(
            dock_box, felt.positions
        )

    def draw_felt(self, scene: Scene[Public, Private], box: Box) -> list[Piece]:
        return Felt(scene, box).draw()

    def fits(self, scene: Scene[Public, Private]) -> bool:
        has_long_bid_pad = scene.public.hand_size >= _BIDS_IN_TWO_ROWS
        is_crowded = has_long_bid_pad or len(scene.seats) > _SEATS_WITH_ONE_A_SIDE
        return not is_crowded or scene.viewport.height >= _CROWDED_HEIGHT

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

    def summary(self, t: Translator, statistics: Statistics) -> str:
        return t("fodinha.result.exact", exact=statistics["exact_bids"], bids=statistics["bids"])


LAYOUT = FodinhaLayout
