"""What a table makes known whatever is on the screen: its sounds, and what has been said."""

from collections.abc import Callable
from typing import get_args

from boteco.tables.views import Message, MessageKind, TableDocument
from boteco_client.locales import Words
from boteco_client.state.context import Shell
from boteco_client.state.platform import Sound
from boteco_client.state.table.playback import Views


def messages(table: TableDocument) -> list[Message]:
    """Less those of a kind that a later release has added."""
    return [each for each in table.chat if each.kind in get_args(MessageKind)]


def in_words(t: Words, message: Message) -> str:
    return t(f"chat.{message.kind}", name=message.name, text=message.text)


class Cues:
    def __init__(self, play: Callable[[Sound], None], announce: Callable[[Message], bool]) -> None:
        """`announce` says whether that was as good as reading it."""
        self._play, self._announce = play, announce
        self._sounded: tuple[int, bool] | None = None
        self._heard: int | None = None
        self._read = 0

    def follow_game(self, views: Views, *, is_my_turn: bool) -> None:
        before, self._sounded = self._sounded, (views.event["n"], is_my_turn)
        if before is None or before == self._sounded:
            return
        if views.public.is_over:
            self._play("end")
        else:
            self._play("turn" if is_my_turn and not before[1] else "move")

    def follow_chat(self, table: TableDocument, *, is_open: bool) -> None:
        newest = table.chat[-1].n if table.chat else 0
        if self._heard is None or is_open:
            self._read = newest
        else:
            for message in messages(table):
                is_seen = message.n > self._heard and self._announce(message)
                if is_seen and self._read == message.n - 1:
                    self._read = message.n
        self._heard = newest

    def has_unread(self, table: TableDocument, me: str) -> bool:
        return any(each.n > self._read and each.uid != me for each in messages(table))


SECONDS_TO_READ = 3.5


def tip_for(shell: Shell, game: str, happening: str) -> str | None:
    """The key of one that has yet to be shown."""
    key, profile = f"{game}.first.{happening}", shell.device.profile
    return key if profile.explains and key not in profile.explained and shell.t.has(key) else None


def explain_once(shell: Shell, game: str, happening: str) -> None:
    if key := tip_for(shell, game, happening):
        shell.device.remember(explained=[*shell.device.profile.explained, key])
        shell.notices.say(shell.t(key))
