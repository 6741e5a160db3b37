"""Speech bubbles: chat messages, and the bots' comments."""

import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Literal, NamedTuple

from boteco.core.models import Json
from boteco.tables.views import BOT_NAMES, Message, SeatView
from boteco_client.locales.narration import shorten_name
from boteco_client.state.context import AppContext
from boteco_client.state.muting import is_muted
from boteco_client.state.platform import Sound
from boteco_client.state.table.cues import describe_message
from boteco_client.state.table.watched import WatchedTable

_MAX_BUBBLE_LENGTH = 60
_SECONDS, _LETTERS_A_SECOND = 3, 25
Mood = Literal["hello", "glad", "sore"]
BOT_CHARACTERS = ("zeca", "dona_lu", "tiao", "cida", "bene", "nair", "juca", "dede")
"""These are in the order of `BOT_NAMES`. Each has a face, and lines in the locales."""
_COMMENT_PROBABILITY = 0.5
_OWN_DOING = ("rules", "on_break")


class Bubble(NamedTuple):
    words: str
    since: float
    until: float
    speaker: str | None = None

    @property
    def seconds_left(self) -> float:
        return self.until - time.monotonic()


def bot_character(seat: SeatView) -> str:
    return dict(zip(BOT_NAMES, BOT_CHARACTERS, strict=True)).get(seat.name, "zeca")


class SpeechBubbles:
    def __init__(
        self, ctx: AppContext, session: WatchedTable, play: Callable[[Sound], None]
    ) -> None:
        self._ctx, self._session, self._play = ctx, session, play
        self._latest: dict[int, Bubble] = {}
        self._has_commented = False

    def of(self, seat: int) -> Bubble | None:
        bubble = self._latest.get(seat)
        if bubble is None or bubble.seconds_left <= 0:
            return None
        return None if is_muted(self._ctx, bubble.speaker) else bubble

    def announce(self, message: Message) -> bool:
        """Shows a message as a bubble or as a toast. Returns whether that counts as reading it."""
        t, table = self._ctx.t, self._session.table
        seat, me = table.seat_of(message.uid) if message.uid else None, self._session.seat
        if message.kind == "nudged" and me is not None and table.seats[me].name == message.text:
            self._play("turn")
            self._ctx.toasts.show(t("chat.nudged_you", name=message.name))
            return False
        is_in_lobby = table.status == "lobby" and self._ctx.navigation.route.sheet is None
        is_own = message.name_by == self._ctx.uid
        if (message.kind == "rules" and is_in_lobby) or (message.kind in _OWN_DOING and is_own):
            return True  # The screen already shows it.
        words = {"said": message.text, "nudged": t("chat.hurry", name=shorten_name(message.text))}
        said = words.get(message.kind, "")
        if seat is not None and 0 < len(said) <= _MAX_BUBBLE_LENGTH and self._is_table_visible:
            self._show(seat, said, message.uid)
            return True
        self._ctx.toasts.show(describe_message(t, message))
        return False

    def comment_on(self, event: Json, moods: Mapping[int, Mood]) -> None:
        """Lets at most one bot comment. The seed makes it the same on every device."""
        table, rng = self._session.table, Random(f"{self._session.code} {event['n']}")
        is_first, self._has_commented = not self._has_commented, True
        if is_first and event["n"] <= len(table.seats):  # Bots may have moved already.
            moods = dict.fromkeys(range(len(table.seats)), "hello")
        elif rng.random() > _COMMENT_PROBABILITY:
            return
        bots = [seat for seat in sorted(moods) if table.seats[seat].bot]
        if bots and self._ctx.device.profile.bots_talk:
            seat = rng.choice(bots)
            line = self._ctx.t(f"bot_line.{bot_character(table.seats[seat])}.{moods[seat]}")
            self._show(seat, line)

    def _show(self, seat: int, words: str, speaker: str | None = None) -> None:
        now = time.monotonic()
        seconds = _SECONDS + len(words) / _LETTERS_A_SECOND
        self._latest[seat] = Bubble(words, now, now + seconds, speaker)

    @property
    def _is_table_visible(self) -> bool:
        is_on = self._session.views is not None and not self._session.is_over
        return is_on and self._ctx.navigation.route.sheet in (None, "talk")
