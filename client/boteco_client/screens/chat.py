"""Talking at a table."""

from functools import partial

import flet as ft

from boteco.tables.documents import Message, TableDocument
from boteco_client.locales import Words
from boteco_client.screens.sheets import sheet
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, row
from boteco_client.widgets.controls import Handler, button, field
from boteco_client.widgets.lettering import hint, text

_REACTIONS = ("👍", "😂", "😱", "🤔", "👏", "🍺")


def in_words(t: Words, message: Message) -> str:
    return t(f"chat.{message.kind}", name=message.name, text=message.text)


class Chat:
    def __init__(self, shell: Shell, table: TableDocument) -> None:
        self._shell, self._code = shell, table.code
        self._heard = self._read = table.chat[-1].n if table.chat else 0
        self._new_field()

    def listen(self, table: TableDocument, *, is_open: bool) -> int:
        """Shows what is new over the table, and returns how many messages are unread."""
        for message in table.chat:
            if message.n > self._heard and not is_open:
                self._shell.notify(in_words(self._shell.t, message))
            self._heard = max(self._heard, message.n)
        if is_open:
            self._read = self._heard
        return sum(
            each.n > self._read and each.uid != self._shell.backend.uid for each in table.chat
        )

    def view(self, table: TableDocument, on_close: Handler) -> ft.Control:
        shell, t = self._shell, self._shell.t

        def react(reaction: str) -> None:
            shell.spawn(shell.send("chat", table=self._code, text=reaction))
            on_close()

        lines = [
            (text if each.kind == "said" else hint)(in_words(t, each))
            for each in reversed(table.chat)
        ]
        reactions = (
            button(each, partial(react, each), width=theme.TOUCH + 4) for each in _REACTIONS
        )
        send = button(t("chat.send"), lambda: shell.spawn(self._send()), primary=True)
        foot = column(row(*reactions, centered=True), row(self._field, send))
        return sheet(
            shell,
            t("chat.title"),
            [*lines] or [hint(t("chat.empty"), centered=True)],
            on_close,
            foot,
        )

    def _new_field(self, *, autofocus: bool = False) -> None:
        self._field = field(
            self._shell.t("chat.message"), on_submit=lambda: self._shell.spawn(self._send())
        )
        self._field.key, self._field.autofocus = f"message-{id(self._field)}", autofocus

    async def _send(self) -> None:
        await self._shell.send("chat", table=self._code, text=self._field.value)
        self._new_field(autofocus=True)
