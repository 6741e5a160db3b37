"""Joins a table's controller to its game's layout."""

from collections.abc import Mapping, Sequence
from typing import Any

from boteco.core.models import Input, Json
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.table.controller import TableController
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.games.setup import PlayerCount, setup_for
from boteco_client.ui.screens.table.frame import TableFrame, frame_for
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.seat_positions import order_from


class TablePresenter(TableController):
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self.layout = layout_for(session.table.game)
        self.setup = setup_for(ctx, session.table.game)
        super().__init__(ctx, session)
        self._banner_title = ""
        self.is_typing = False
        """Whether the chat beside the table has the keyboard."""
        ctx.connection.outbox.start(self.setup.load())

    @property
    def player_count(self) -> PlayerCount:
        bots = sum(bool(seat.bot) for seat in self.table.seats)
        return PlayerCount(max(2, len(self.table.seats)) - bots, bots)

    def on_update(self) -> None:
        if self.session.views:
            self.layout.on_update(self.scene())
        super().on_update()
        banner = self.banners.during_game()
        before, self._banner_title = self._banner_title, banner.title if banner else ""
        if self._banner_title not in ("", before) and not self.frame().has_banner_row:
            self.ctx.toasts.show("")  # They share the strip, and the newer one has it.

    def scene(self, viewport: Viewport | None = None) -> Scene[Any, Any]:
        ctx, session, table, moves = self.ctx, self.session, self.table, self.session.moves
        assert session.views is not None
        seats, me = session.shown_seats, session.shown_seat
        can_wave = table.window and me in table.window.waiting and not table.paused
        return Scene(
            t=ctx.t,
            game=self.game,
            viewport=viewport or self.frame().viewport,
            seats=seats,
            me=me,
            order=order_from(me or 0, len(seats), passes_right=ctx.device.profile.passes_right),
            public=session.views.public,
            private=session.views.private,
            event=session.views.event,
            can_move=moves.can_move,
            acts_for_turn=ctx.uid in table.movers,
            is_hand_only=self.hand_only.is_on,
            one_tap=ctx.device.profile.one_tap,
            move=moves.make,
            refuse=moves.refuse,
            sent=moves.sent,
            take_back=moves.take_back if moves.is_held else None,
            seconds_to_interject=session.feed.seconds_to_interject,
            wave=moves.wave if can_wave else None,
            wait_action=self.wait_action(),
            show_scores=Action(ctx.navigation.open_sheet, "scores"),
            call_winner=self.actions.call_winner if session.can_call_winner else None,
            notes=self.notes,
            save_notes=self.save_notes,
        )

    def frame(self) -> TableFrame:
        has_banner = self.banners.during_game() is not None
        is_idle = self.session.seat is None or self.session.is_away or bool(self.table.paused)
        return frame_for(self.ctx.device.size, has_banner, is_idle=is_idle)

    def _usual_pause(self, event: Json, turn: Sequence[int]) -> float:
        return self.layout.pause_after(event, turn)

    def _moods(self) -> Mapping[int, Mood]:
        return self.layout.moods(self.scene())

    def _tip_name(self) -> str:
        return self.layout.tip_name(self.scene())

    def _forced_move(self) -> Input | None:
        return self.layout.forced_move(self.scene())
