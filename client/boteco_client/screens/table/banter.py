"""What is said at the seats: people's chat and nudges, and the bots' own lines."""

from collections.abc import Callable, Mapping
from random import Random

from boteco.core.models import Json
from boteco.tables.views import Message
from boteco_client.games import Mood, shortened
from boteco_client.session.bubbles import LONGEST, Bubbles
from boteco_client.session.cues import Sound, in_words
from boteco_client.session.table import TableSession
from boteco_client.shell import Shell
from boteco_client.widgets.avatars import regular_in

_CHATTINESS = 0.5


class Banter:
    def __init__(self, shell: Shell, session: TableSession, play: Callable[[Sound], None]) -> None:
        self._shell, self._session, self._play = shell, session, play
        self.bubbles, self._has_remarked = Bubbles(), False

    def hear(self, message: Message) -> bool:
        """Whether it became a bubble."""
        t, table = self._shell.t, self._session.table
        seat, me = table.seat_of(message.uid) if message.uid else None, self._session.seat
        if message.kind == "nudged" and me is not None and table.seats[me].name == message.text:
            self._play("turn")
            self._shell.notices.say(t("chat.nudged_you", name=message.name))
            return False
        words = {"said": message.text, "nudged": t("chat.hurry", name=shortened(message.text))}
        said = words.get(message.kind, "")
        if seat is not None and 0 < len(said) <= LONGEST and self._is_table_in_sight:
            self.bubbles.say(seat, said)
            return True
        self._shell.notices.say(in_words(t, message))
        return False

    def remark_on(self, event: Json, moods: Mapping[int, Mood]) -> None:
        """One bot at most, and the same on every phone."""
        table, rng = self._session.table, Random(f"{self._session.code} {event['n']}")
        is_first, self._has_remarked = not self._has_remarked, True
        if is_first and event["n"] <= len(table.seats):  # Bots may have moved before I arrived.
            moods = dict.fromkeys(range(len(table.seats)), "hello")
        elif rng.random() > _CHATTINESS:
            return
        bots = [seat for seat in sorted(moods) if table.seats[seat].bot]
        if bots and self._shell.device.profile.bots_talk:
            seat = rng.choice(bots)
            line = self._shell.t(f"regular.{regular_in(table.seats[seat])}.{moods[seat]}")
            self.bubbles.say(seat, line)

    @property
    def _is_table_in_sight(self) -> bool:
        is_on = self._session.views is not None and not self._session.is_over
        return is_on and self._shell.navigation.route.sheet in (None, "talk")
