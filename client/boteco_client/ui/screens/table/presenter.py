"""Joins a table's controller to its game's layout."""

from collections.abc import Mapping
from typing import Any

from boteco.core.models import Input
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.table.controller import TableController
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.games.setup import PlayerCount, setup_for
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.seat_positions import order_from


class TablePresenter(TableController):
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self.layout = layout_for(session.table.game)
        self.setup = setup_for(ctx, session.table.game)
        super().__init__(ctx, session, self.layout.pauses)
        ctx.connection.outbox.start(self.setup.load())

    @property
    def player_count(self) -> PlayerCount:
        bots = sum(bool(seat.bot) for seat in self.table.seats)
        return PlayerCount(max(2, len(self.table.seats)) - bots, bots)

    def on_update(self) -> None:
        if self.session.views:
            self.layout.on_update(self.scene())
        super().on_update()

    def scene(self, room_taken: float = 0) -> Scene[Any, Any]:
        ctx, session, table, moves = self.ctx, self.session, self.table, self.session.moves
        assert session.views is not None
        (width, height), seats, me = ctx.device.size, session.shown_seats, session.shown_seat
        can_wave = table.window and me in table.window.waiting and not table.paused
        return Scene(
            t=ctx.t,
            game=self.game,
            viewport=Viewport(width, height - theme.BAR_HEIGHT - room_taken),
            seats=seats,
            me=me,
            order=order_from(me or 0, len(seats), passes_right=ctx.device.profile.passes_right),
            public=session.views.public,
            private=session.views.private,
            event=session.views.event,
            can_move=moves.can_move,
            acts_for_turn=ctx.uid in table.movers,
            move=moves.make,
            refuse=moves.refuse,
            sent=moves.sent,
            take_back=moves.take_back if moves.is_held else None,
            seconds_to_interject=moves.seconds_to_interject,
            wave=moves.wave if can_wave else None,
            wait_action=self.wait_action(),
            show_scores=Action(ctx.navigation.open_sheet, "scores"),
            call_winner=self.actions.call_winner if session.can_call_winner else None,
            notes=self.notes,
            save_notes=self.save_notes,
        )

    def _moods(self) -> Mapping[int, Mood]:
        return self.layout.moods(self.scene())

    def _tip_name(self) -> str:
        return self.layout.tip_name(self.scene())

    def _forced_move(self) -> Input | None:
        return self.layout.forced_move(self.scene())
