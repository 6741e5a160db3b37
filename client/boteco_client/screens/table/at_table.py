"""What the screens of a table that I am a member of have in common."""

from typing import Any

from boteco.model import Json
from boteco.tables.commands import HandToBot, Resume
from boteco.tables.documents import Message, TableDocument
from boteco_client.games import Scene, layout_for, shortened
from boteco_client.games.setup import setup_for
from boteco_client.screens.table.errands import Errands
from boteco_client.session.cues import Cues, Sound, in_words
from boteco_client.session.table import TableSession
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.dock import Offer
from boteco_client.widgets.geometry import Room
from boteco_client.widgets.taps import Do


class AtTable:
    def __init__(self, shell: Shell, session: TableSession) -> None:
        self.shell, self.session, self.game = shell, session, session.table.game
        self.layout, self.setup = layout_for(self.game), setup_for(shell, self.game)
        self.errands, self.cues = Errands(shell, session), Cues(self._play, self._announce)
        shell.connection.outbox.start(self.setup.load())
        shell.connection.outbox.start(shell.services.tell_page("keep"))

    @property
    def table(self) -> TableDocument:
        return self.session.table

    def follow(self) -> None:
        self.cues.follow_chat(self.table, is_open=self.shell.navigation.route.sheet == "chat")
        if views := self.session.views:
            self.cues.follow_game(views, is_my_turn=self.session.is_my_turn)
            self.layout.follow(self.scene())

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
            notes=self._notes,
            keep=self._keep,
        )

    def way_on(self) -> Offer | None:
        """Out of waiting: for my seat back, for bots to finish, or for someone who is silent."""
        t, send, code = self.shell.t, self.shell.send, self.table.code
        if self.session.is_away:
            return Offer(t("table.back"), Do(send, Resume(table=code)))
        if self.session.can_play_out:
            return Offer(t("table.play_out"), self.errands.play_out)
        match self.session.holdup():
            case (seat, 0):
                name = self.table.seats[seat].name
                hand_over = HandToBot(table=code, seat=seat, name=name)
                return Offer(t("table.go_on_without", name=shortened(name)), Do(send, hand_over))
        return None

    @property
    def _notes(self) -> Json:
        return self.shell.device.profile.notes.get(self.table.code, {})

    def _keep(self, notes: Json) -> None:
        if notes != self._notes:
            self.shell.device.keep("notes", self.table.code, notes)

    def _play(self, sound: Sound) -> None:
        if self.shell.device.profile.sound:
            self.shell.connection.outbox.start(self.shell.services.play(sound))

    def _announce(self, message: Message) -> None:
        self.shell.notices.say(in_words(self.shell.t, message))
