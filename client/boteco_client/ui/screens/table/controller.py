"""What the screens of a table that I am a member of have in common."""

import asyncio
from typing import Any

from boteco.core.models import Input, Json
from boteco.tables.commands import HandToBot, Nudge, Resume
from boteco.tables.views import TableDocument
from boteco_client.locales.narration import shortened
from boteco_client.state.context import Shell
from boteco_client.state.device import PACES
from boteco_client.state.platform import Sound
from boteco_client.state.table.actions import Errands
from boteco_client.state.table.cues import SECONDS_TO_READ, Cues, explain_once, tip_for
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.speech import Banter
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.games.setup import Company, setup_for
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.dock import Offer
from boteco_client.ui.widgets.geometry import Room
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.taps import Do

USUAL_PAUSE_SECONDS = 0.5


class AtTable:
    def __init__(self, shell: Shell, session: TableSession) -> None:
        self.shell, self.session, self.game = shell, session, session.table.game
        self.layout, self.setup = layout_for(self.game), setup_for(shell, self.game)
        self.errands, self.banter = Errands(shell, session), Banter(shell, session, self._play)
        self.cues = Cues(self._play, self.banter.hear)
        self._shown = self._moved_unasked = 0
        shell.connection.outbox.start(self.setup.load())
        shell.services.tell_page("keep")

    @property
    def table(self) -> TableDocument:
        return self.session.table

    @property
    def company(self) -> Company:
        bots = sum(bool(seat.bot) for seat in self.table.seats)
        return Company(max(2, len(self.table.seats)) - bots, bots)

    def follow(self) -> None:
        self.cues.follow_chat(self.table, is_open=self.shell.navigation.route.sheet == "chat")
        if views := self.session.views:
            self.cues.follow_game(views, is_my_turn=self.session.is_my_turn)
            self.layout.follow(scene := self.scene())
            if views.event["n"] != self._shown:
                self._shown = views.event["n"]
                self.banter.remark_on(views.event, self.layout.moods(scene))
                if self.table.status == "playing":
                    explain_once(self.shell, self.game, self.layout.happening(scene))
            if self._shown != self._moved_unasked and self._forced_move():
                self._moved_unasked = self._shown
                self.shell.connection.outbox.start(self._move_unasked(views.event))

    def pause_after(self, event: Json) -> float:
        pause = self.layout.pauses.get(event["type"], USUAL_PAUSE_SECONDS)
        pause *= PACES.get(self.shell.device.profile.pace, 1)
        is_new = tip_for(self.shell, self.game, event["type"])
        return max(pause, SECONDS_TO_READ if is_new else 0) * self.shell.site.pace

    def scene(self) -> Scene[Any, Any]:
        shell, session, table, moves = self.shell, self.session, self.table, self.session.moves
        assert session.views is not None
        width, height = shell.device.size
        return Scene(
            t=shell.t,
            game=self.game,
            room=Room(width, height - theme.BAR_HEIGHT),
            seats=table.seats,
            me=session.seat,
            order=order_from(
                session.seat or 0, len(table.seats), passes_right=shell.device.profile.passes_right
            ),
            public=session.views.public,
            private=session.views.private,
            event=session.views.event,
            can_move=moves.are_open,
            acts_for_turn=shell.uid in table.movers,
            move=moves.make,
            refuse=moves.refuse,
            sent=moves.sent,
            take_back=moves.take_back if moves.is_held else None,
            seconds_to_interject=moves.seconds_to_interject,
            wave=moves.wave if table.window and session.seat in table.window.waiting else None,
            way_on=self.way_on(),
            show_scores=Do(shell.navigation.open, "scores"),
            call_winner=self.errands.call_winner if session.can_call_winner else None,
            notes=self._notes,
            keep=self._keep,
        )

    def way_on(self) -> Offer | None:
        """Out of waiting: for my seat back, for bots to finish, or for someone who is silent."""
        t, send, code = self.shell.t, self.shell.send, self.table.code
        if self.session.is_away:
            return Offer(t("table.back"), Do(send, Resume(table=code)))
        if self.session.may("play_out"):
            return Offer(t("table.play_out"), self.errands.play_out)
        match self.session.holdup():
            case (seat, 0):
                name = self.table.seats[seat].name
                hand_over = HandToBot(table=code, seat=seat, name=name)
                return Offer(t("table.go_on_without", name=shortened(name)), Do(send, hand_over))
        match self.session.dawdler():
            case (seat, 0):
                name = self.table.seats[seat].name
                nudge = Nudge(table=code, seat=seat, name=name)
                return Offer(t("table.nudge", name=shortened(name)), Do(send, nudge))
        return None

    def _forced_move(self) -> Input | None:
        """On my turn, a move with nothing to decide, which I have chosen not to be asked for."""
        profile, views = self.shell.device.profile, self.session.views
        if views is None or not self.session.is_my_turn or self.session.moves.sent:
            return None
        if deal := views.public.deal_move:
            return deal if profile.deals_itself else None
        return self.layout.forced(self.scene()) if profile.plays_only_card else None

    async def _move_unasked(self, after: Json) -> None:
        await asyncio.sleep(self.pause_after(after))
        if self._shown == after["n"] and (move := self._forced_move()):
            self.session.moves.make(move)

    @property
    def _notes(self) -> Json:
        return self.shell.device.profile.notes.get(self.table.code, {})

    def _keep(self, notes: Json) -> None:
        if notes != self._notes:
            self.shell.device.keep("notes", self.table.code, notes)

    def _play(self, sound: Sound) -> None:
        if self.shell.device.profile.sound:
            self.shell.services.play(sound)
