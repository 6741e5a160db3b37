"""What happens at an open table besides drawing: sounds, speech, tips and automatic moves."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from boteco.core.models import Input, Json
from boteco.tables.commands import HandToBot, Nudge
from boteco.tables.views import TableDocument
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, NamedAction
from boteco_client.state.context import AppContext
from boteco_client.state.platform import Sound
from boteco_client.state.table.actions import TableActions
from boteco_client.state.table.banners import Banners
from boteco_client.state.table.changes import describe_changes
from boteco_client.state.table.cues import Cues
from boteco_client.state.table.event_history import EventHistory
from boteco_client.state.table.hand_only import HandOnly
from boteco_client.state.table.playback import Views
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.speech import Mood, SpeechBubbles

_TIP_SECONDS = 3.5


class TableController(ABC):
    """`TablePresenter` implements the abstract methods with the game's layout."""

    def __init__(self, ctx: AppContext, session: TableSession) -> None:
        self.ctx, self.session, self.game = ctx, session, session.table.game
        self.actions = TableActions(ctx, session)
        self.hand_only = HandOnly(ctx, session)
        self.banners = Banners(ctx, session, self.actions)
        self.speech = SpeechBubbles(ctx, session, self._play)
        self.cues = Cues(ctx, self._play, self.speech.announce)
        self.history = EventHistory(session.code, ctx.send)
        self._last_table = session.table
        self._shown_event = self._auto_moved_event = 0
        ctx.platform.notify_page("keep")

    @property
    def table(self) -> TableDocument:
        return self.session.table

    @property
    def is_game_on(self) -> bool:
        """It stays True until the last event is shown, so that nothing tells of the end sooner."""
        return self.table.status != "lobby" and not self.session.is_over

    def on_update(self) -> None:
        """Reacts to a change in the session."""
        self.cues.follow_chat(self.table, is_open=self.ctx.navigation.route.sheet == "chat")
        before, self._last_table = self._last_table, self.table
        for words in describe_changes(self.ctx.t, before, self._last_table, self.ctx.uid):
            self.ctx.toasts.show(words)
        if self._last_table.paused:  # A move that the pause stopped is made after it.
            self._auto_moved_event = 0
        if views := self.session.views:
            self.cues.follow_game(views, is_my_turn=self.session.is_my_turn)
            if views.event["n"] != self._shown_event:
                self._shown_event = views.event["n"]
                self.history.add(views.event)
                self.speech.comment_on(views.event, self._moods())
                if self.table.status == "playing":
                    self._show_tip_once(self._tip_name())
            if self._shown_event != self._auto_moved_event and self._auto_move():
                self._auto_moved_event = self._shown_event
                self.ctx.connection.outbox.start(self._make_auto_move(views))

    def pause_after(self, event: Json, turn: Sequence[int]) -> float:
        pause = self._usual_pause(event, turn) * self.hand_only.pace
        if self._unseen_tip(event["type"]):
            pause = max(pause, _TIP_SECONDS)
        return pause * self.ctx.config.pace

    def wait_action(self) -> NamedAction | None:
        """Returns what the player can do to end a wait, if anything."""
        t, send, code = self.ctx.t, self.ctx.send, self.table.code
        if self.session.is_away:
            return NamedAction(t("table.back"), self.actions.come_back)
        if self.session.may("play_out") and not self.session.is_someone_out_unseen:
            return NamedAction(t("table.play_out"), self.actions.play_out)
        match self.session.seat_to_skip():
            case (seat, 0):
                name = self.table.seats[seat].name
                skip = Action(send, HandToBot(table=code, seat=seat, name=name))
                return NamedAction(t("table.go_on_without", name=shorten_name(name)), skip)
        match self.session.seat_to_nudge():
            case (seat, 0):
                name = self.table.seats[seat].name
                nudge = Action(send, Nudge(table=code, seat=seat, name=name))
                return NamedAction(t("table.nudge", name=shorten_name(name)), nudge)
        return None

    def toggle_sound(self) -> None:
        self.ctx.device.update_profile(sound=not self.ctx.device.profile.sound)

    @property
    def notes(self) -> Json:
        return self.ctx.device.profile.notes.get(self.table.code, {})

    def save_notes(self, notes: Json) -> None:
        if notes != self.notes:
            self.ctx.device.set_profile_entry("notes", self.table.code, notes)

    @abstractmethod
    def _usual_pause(self, event: Json, turn: Sequence[int]) -> float: ...

    @abstractmethod
    def _moods(self) -> Mapping[int, Mood]: ...

    @abstractmethod
    def _tip_name(self) -> str: ...

    @abstractmethod
    def _forced_move(self) -> Input | None: ...

    def _auto_move(self) -> Input | None:
        """Returns a move with nothing to decide, if the player's settings have it made for them."""
        profile, views = self.ctx.device.profile, self.session.views
        if views is None or not self.session.is_my_turn or self.session.moves.sent:
            return None
        if deal := views.public.deal_move:
            return deal if profile.deals_itself else None
        return self._forced_move() if profile.plays_only_card else None

    async def _make_auto_move(self, after: Views) -> None:
        await asyncio.sleep(self.pause_after(after.event, after.public.turn))
        if self._shown_event == after.event["n"] and (move := self._auto_move()):
            self.session.moves.make(move)

    def _unseen_tip(self, name: str) -> str | None:
        key, profile = f"{self.game}.first.{name}", self.ctx.device.profile
        is_due = profile.explains and key not in profile.explained and self.ctx.t.has(key)
        return key if is_due else None

    def _show_tip_once(self, name: str) -> None:
        if key := self._unseen_tip(name):
            self.ctx.device.update_profile(explained=[*self.ctx.device.profile.explained, key])
            self.ctx.toasts.show(self.ctx.t(key))

    def _play(self, sound: Sound) -> None:
        if self.ctx.device.profile.sound and not self.hand_only.leaves_sound:
            self.ctx.platform.play(sound)
