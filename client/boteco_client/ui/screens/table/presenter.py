"""What the screens of a table that I am a member of have in common."""

import asyncio
from typing import Any

from boteco.core.models import Input, Json
from boteco.tables.commands import HandToBot, Nudge, Resume
from boteco.tables.views import TableDocument
from boteco_client.locales.narration import shorten_name
from boteco_client.state.context import AppContext
from boteco_client.state.device import PACES
from boteco_client.state.platform import Sound
from boteco_client.state.table.actions import TableActions
from boteco_client.state.table.cues import SECONDS_TO_READ, Cues, show_tip_once, unseen_tip
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.speech import SpeechBubbles
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.games.setup import PlayerCount, setup_for
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.dock import NamedAction
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.taps import Action

USUAL_PAUSE_SECONDS = 0.5


class TablePresenter:
    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self.ctx, self.session, self.game = ctx, session, session.table.game
        self.layout, self.setup = layout_for(self.game), setup_for(ctx, self.game)
        self.actions, self.speech = (
            TableActions(ctx, session),
            SpeechBubbles(ctx, session, self._play),
        )
        self.cues = Cues(self._play, self.speech.announce)
        self._shown = self._moved_unasked = 0
        ctx.connection.outbox.start(self.setup.load())
        ctx.platform.notify_page("keep")

    @property
    def table(self) -> TableDocument:
        return self.session.table

    @property
    def player_count(self) -> PlayerCount:
        bots = sum(bool(seat.bot) for seat in self.table.seats)
        return PlayerCount(max(2, len(self.table.seats)) - bots, bots)

    def follow(self) -> None:
        self.cues.follow_chat(self.table, is_open=self.ctx.navigation.route.sheet == "chat")
        if views := self.session.views:
            self.cues.follow_game(views, is_my_turn=self.session.is_my_turn)
            self.layout.follow(scene := self.scene())
            if views.event["n"] != self._shown:
                self._shown = views.event["n"]
                self.speech.comment_on(views.event, self.layout.moods(scene))
                if self.table.status == "playing":
                    show_tip_once(self.ctx, self.game, self.layout.tip_name(scene))
            if self._shown != self._moved_unasked and self._forced_move():
                self._moved_unasked = self._shown
                self.ctx.connection.outbox.start(self._move_unasked(views.event))

    def pause_after(self, event: Json) -> float:
        pause = self.layout.pauses.get(event["type"], USUAL_PAUSE_SECONDS)
        pause *= PACES.get(self.ctx.device.profile.pace, 1)
        is_new = unseen_tip(self.ctx, self.game, event["type"])
        return max(pause, SECONDS_TO_READ if is_new else 0) * self.ctx.config.pace

    def scene(self) -> Scene[Any, Any]:
        ctx, session, table, moves = self.ctx, self.session, self.table, self.session.moves
        assert session.views is not None
        width, height = ctx.device.size
        return Scene(
            t=ctx.t,
            game=self.game,
            viewport=Viewport(width, height - theme.BAR_HEIGHT),
            seats=table.seats,
            me=session.seat,
            order=order_from(
                session.seat or 0, len(table.seats), passes_right=ctx.device.profile.passes_right
            ),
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
            wave=moves.wave if table.window and session.seat in table.window.waiting else None,
            wait_action=self.wait_action(),
            show_scores=Action(ctx.navigation.open_sheet, "scores"),
            call_winner=self.actions.call_winner if session.can_call_winner else None,
            notes=self._notes,
            save_notes=self._keep,
        )

    def wait_action(self) -> NamedAction | None:
        """Out of waiting: for my seat back, for bots to finish, or for someone who is silent."""
        t, send, code = self.ctx.t, self.ctx.send, self.table.code
        if self.session.is_away:
            return NamedAction(t("table.back"), Action(send, Resume(table=code)))
        if self.session.may("play_out"):
            return NamedAction(t("table.play_out"), self.actions.play_out)
        match self.session.seat_to_skip():
            case (seat, 0):
                name = self.table.seats[seat].name
                hand_over = HandToBot(table=code, seat=seat, name=name)
                return NamedAction(
                    t("table.go_on_without", name=shorten_name(name)), Action(send, hand_over)
                )
        match self.session.seat_to_nudge():
            case (seat, 0):
                name = self.table.seats[seat].name
                nudge = Nudge(table=code, seat=seat, name=name)
                return NamedAction(t("table.nudge", name=shorten_name(name)), Action(send, nudge))
        return None

    def _forced_move(self) -> Input | None:
        """On my turn, a move with nothing to decide, which I have chosen not to be asked for."""
        profile, views = self.ctx.device.profile, self.session.views
        if views is None or not self.session.is_my_turn or self.session.moves.sent:
            return None
        if deal := views.public.deal_move:
            return deal if profile.deals_itself else None
        return self.layout.forced_move(self.scene()) if profile.plays_only_card else None

    async def _move_unasked(self, after: Json) -> None:
        await asyncio.sleep(self.pause_after(after))
        if self._shown == after["n"] and (move := self._forced_move()):
            self.session.moves.make(move)

    @property
    def _notes(self) -> Json:
        return self.ctx.device.profile.notes.get(self.table.code, {})

    def _keep(self, notes: Json) -> None:
        if notes != self._notes:
            self.ctx.device.set_profile_entry("notes", self.table.code, notes)

    def _play(self, sound: Sound) -> None:
        if self.ctx.device.profile.sound:
            self.ctx.platform.play(sound)
