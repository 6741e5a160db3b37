"""Talking at a table."""

from functools import partial
from typing import get_args

import flet as ft

from boteco.tables.documents import Message, MessageKind, TableDocument
from boteco_client.locales import Words
from boteco_client.screens.sheets import sheet_bar
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, row
from boteco_client.widgets.controls import Handler, button, field
from boteco_client.widgets.lettering import hint, named, text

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
        for message in self._known(table):
            if message.n > self._heard and not is_open:
                self._shell.notify(in_words(self._shell.t, message))
            self._heard = max(self._heard, message.n)
        if is_open:
            self._read = self._heard
        return sum(
            each.n > self._read and each.uid != self._shell.backend.uid
            for each in self._known(table)
        )

    def _known(self, table: TableDocument) -> list[Message]:
        return [each for each in table.chat if each.kind in get_args(MessageKind)]

    def view(self, table: TableDocument, on_close: Handler) -> ft.Control:
        shell, t = self._shell, self._shell.t

        def react(reaction: str) -> None:
            shell.spawn(shell.send("chat", table=self._code, text=reaction))
            on_close()

        lines = [self._line(table, each) for each in self._known(table)]
        reactions = (
            button(each, partial(react, each), width=theme.TOUCH + 4) for each in _REACTIONS
        )
        send = button(t("chat.send"), lambda: shell.spawn(self._send()), primary=True)
        foot = column(row(*reactions, centered=True), row(self._field, send))
        return page(
            "chat",
            shell.size[0],
            lines or [hint(t("chat.empty"), centered=True)],
            bar=sheet_bar(shell, t("chat.title"), on_close),
            foot=foot,
            stays_at_end=True,
        )

    def _line(self, table: TableDocument, message: Message) -> ft.Control:
        said = in_words(self._shell.t, message)
        if message.kind != "said":
            return hint(said, centered=True)
        colors = (theme.player_color(s.color) for s in table.seats if s.uid == message.uid)
        bubble = ft.Container(
            ft.Column(
                [text(message.name, theme.SMALL, theme.CHALK_DIM, lines=1), text(message.text)],
                spacing=0,
            ),
            bgcolor=theme.WOOD,
            padding=ft.Padding.symmetric(horizontal=12, vertical=6),
            border=ft.Border(left=ft.BorderSide(4, next(colors, theme.RAIL))),
        )
        is_mine = message.uid == self._shell.backend.uid
        side = ft.Alignment.CENTER_RIGHT if is_mine else ft.Alignment.CENTER_LEFT
        return ft.Container(named(said, bubble), alignment=side)

    def _new_field(self, *, autofocus: bool = False) -> None:
        self._field = field(
            self._shell.t("chat.message"), on_submit=lambda: self._shell.spawn(self._send())
        )
        self._field.key, self._field.autofocus = f"message-{id(self._field)}", autofocus

    async def _send(self) -> None:
        await self._shell.send("chat", table=self._code, text=self._field.value)
        self._new_field(autofocus=True)
