"""A table's sounds and unread messages, which are tracked whichever sheet is open."""

from collections.abc import Callable
from typing import get_args

from boteco.tables.views import Message, MessageKind, TableDocument
from boteco_client.locales import Translator
from boteco_client.state.context import AppContext
from boteco_client.state.muting import is_silenced
from boteco_client.state.platform import Sound
from boteco_client.state.table.playback import Views
from boteco_client.state.table.rule_changes import describe_rules


def shown_messages(ctx: AppContext, table: TableDocument) -> list[Message]:
    """Leaves out those of muted people, and of a kind that a later release has added."""
    known = (each for each in table.chat if each.kind in get_args(MessageKind))
    return [each for each in known if not is_silenced(ctx, each)]


def describe_message(t: Translator, message: Message) -> str:
    text = describe_rules(t, message.changes) if message.changes else message.text
    return t(f"chat.{message.kind}", name=message.name, text=text)


class Cues:
    def __init__(
        self, ctx: AppContext, play: Callable[[Sound], None], announce: Callable[[Message], bool]
    ) -> None:
        """`announce` shows a new message, and returns whether that counts as reading it."""
        self._ctx, self._play, self._announce = ctx, play, announce
        self._last_state: tuple[int, bool] | None = None
        self._last_message: int | None = None
        self._last_read = 0

    def follow_game(self, views: Views, *, is_my_turn: bool) -> None:
        before, self._last_state = self._last_state, (views.event["n"], is_my_turn)
        if before is None or before == self._last_state:
            return
        if views.public.is_over:
            self._play("end")
        else:
            self._play("turn" if is_my_turn and not before[1] else "move")

    def follow_chat(self, table: TableDocument, *, is_open: bool) -> None:
        newest = table.chat[-1].n if table.chat else 0
        if self._last_message is None or is_open:
            self._last_read = newest
        else:
            shown = shown_messages(self._ctx, table)
            for message in (each for each in table.chat if each.n > self._last_message):
                is_seen = message not in shown or self._announce(message)
                if is_seen and self._last_read == message.n - 1:
                    self._last_read = message.n
        self._last_message = newest

    def has_unread(self, table: TableDocument, me: str) -> bool:
        shown = shown_messages(self._ctx, table)
        return any(each.n > self._last_read and each.uid != me for each in shown)
