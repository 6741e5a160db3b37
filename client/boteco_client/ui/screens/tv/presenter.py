"""Joins a table on a shared screen to its game's layout, its sounds and what people say."""

from typing import Any

from boteco.core.models import Json
from boteco_client.state.context import AppContext
from boteco_client.state.platform import Sound
from boteco_client.state.table.cues import Cues
from boteco_client.state.table.playback import Views
from boteco_client.state.table.speech import SpeechBubbles
from boteco_client.state.table.watched import WatchedTable
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.seat_positions import order_from


class TvPresenter:
    def __init__(self, ctx: AppContext, session: WatchedTable) -> None:
        self.ctx, self.session, self.game = ctx, session, session.table.game
        self.layout = layout_for(self.game)
        self.speech = SpeechBubbles(ctx, session, self._play)
        self._cues = Cues(ctx, self._play, self.speech.announce)
        self._shown_event = 0

    @property
    def views(self) -> Views:
        assert self.session.views is not None
        return self.session.views

    def on_update(self) -> None:
        self._cues.follow_chat(self.session.table, is_open=False)
        if views := self.session.views:
            self._cues.follow_game(views, is_my_turn=False)
            if views.event["n"] != self._shown_event:
                self._shown_event = views.event["n"]
                scene = self.scene(Viewport(*self.ctx.device.size))
                self.speech.comment_on(views.event, self.layout.moods(scene))

    def pause_after(self, event: Json) -> float:
        """It ignores this device's own pace, as the phones keep step with the usual one."""
        turn = (self.session.feed.playback.public or {}).get("turn", ())
        return self.layout.pause_after(event, turn) * self.ctx.config.pace

    def scene(self, viewport: Viewport) -> Scene[Any, Any]:
        seats, passes_right = self.session.shown_seats, self.ctx.device.profile.passes_right
        return Scene(
            t=self.ctx.t,
            game=self.game,
            viewport=viewport,
            seats=seats,
            me=None,
            order=order_from(0, len(seats), passes_right=passes_right),
            public=self.views.public,
            private=self.views.private,
            event=self.views.event,
            seconds_to_interject=self.session.feed.seconds_to_interject,
        )

    def _play(self, sound: Sound) -> None:
        if self.ctx.device.profile.sound:
            self.ctx.platform.play(sound)
