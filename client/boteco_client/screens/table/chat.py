"""Talking at a table."""

import flet as ft

from boteco.tables.commands import Chat
from boteco.tables.documents import Message
from boteco_client.screens.table.at_table import AtTable
from boteco_client.screens.table.bar import sheet_bar
from boteco_client.session.cues import in_words, messages
from boteco_client.session.device import Draft
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, row
from boteco_client.widgets.controls import button, field
from boteco_client.widgets.lettering import hint, named, text
from boteco_client.widgets.taps import Do

_REACTIONS = ("👍", "😂", "😱", "🤔", "👏", "🍺")


def chat(at: AtTable) -> ft.Control:
    t, draft = at.shell.t, at.shell.device.draft(f"chat {at.table.code}")
    reactions = (button(each, Do(_react, at, each), width=theme.TOUCH + 4) for each in _REACTIONS)
    send = Do(_send, at, draft)
    message = field(t("chat.message"), draft, send, autofocus=draft.revision > 0)
    return page(
        "chat",
        at.shell.device.size[0],
        [_line(at, each) for each in messages(at.table)] or [hint(t("chat.empty"), centered=True)],
        bar=sheet_bar(at, t("chat.title")),
        foot=column(
            row(*reactions, centered=True), row(message, button(t("chat.send"), send, primary=True))
        ),
        stays_at_end=True,
    )


def _line(at: AtTable, message: Message) -> ft.Control:
    said = in_words(at.shell.t, message)
    if message.kind != "said":
        return hint(said, centered=True)
    colors = (theme.player_color(s.color) for s in at.table.seats if s.uid == message.uid)
    bubble = ft.Container(
        ft.Column(
            [text(message.name, theme.SMALL, theme.CHALK_DIM, lines=1), text(message.text)],
            spacing=0,
        ),
        bgcolor=theme.WOOD,
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        border=ft.Border(left=ft.BorderSide(4, next(colors, theme.RAIL))),
    )
    side = ft.Alignment.CENTER_RIGHT if message.uid == at.shell.uid else ft.Alignment.CENTER_LEFT
    return ft.Container(named(said, bubble), alignment=side)


def _react(at: AtTable, reaction: str) -> None:
    at.shell.send(Chat(table=at.table.code, text=reaction))
    at.shell.navigation.open(None)


def _send(at: AtTable, draft: Draft) -> None:
    at.shell.connection.outbox.send_draft(draft, Chat(table=at.table.code, text=draft.text))
