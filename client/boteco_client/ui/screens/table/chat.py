"""Talking at a table."""

from collections.abc import Callable

import flet as ft

from boteco.tables.commands import Chat
from boteco.tables.views import Message
from boteco_client.state.device import Draft
from boteco_client.state.table.cues import in_words, messages
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, row
from boteco_client.ui.widgets.controls import button, field, icon_button, pressable
from boteco_client.ui.widgets.drawing import drawing
from boteco_client.ui.widgets.geometry import Room
from boteco_client.ui.widgets.overlays import layer
from boteco_client.ui.widgets.speech import REACTION_NAMES, REACTIONS
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import hint, named, text

_PHRASES = ("ouch", "luck", "one_more")
_TRAY_WIDTH, _TRAY_HEIGHT = 420, 170


def chat(at: AtTable) -> ft.Control:
    t = at.shell.t
    return page(
        "chat",
        at.shell.device.size[0],
        [_line(at, each) for each in messages(at.table)] or [hint(t("chat.empty"), centered=True)],
        bar=sheet_bar(at, t("chat.title")),
        foot=column(_reactions(at), row(*_typing(at, _send))),
        stays_at_end=True,
    )


def talk_tray(at: AtTable, room: Room) -> ft.Control:
    """Over the table, which stays in sight. A tap anywhere else puts it away."""
    t, show, width = at.shell.t, at.shell.navigation.open, min(room.width - 8, _TRAY_WIDTH)
    phrases = (t(f"chat.phrase.{name}") for name in _PHRASES)
    everything = icon_button(ft.Icons.FORUM_OUTLINED, t("chat.everything"), Do(show, "chat"))
    tray = ft.Container(
        column(
            _reactions(at),
            row(*(button(each, Do(_say, at, each), expand=True) for each in phrases), gap=4),
            row(everything, *_typing(at, _send_and_close), gap=4),
            gap=6,
        ),
        left=room.width - width - 4,
        top=0,
        width=width,
        padding=theme.GAP,
        bgcolor=theme.WOOD,
        border_radius=theme.RADIUS,
        shadow=theme.RIMMED,
    )
    below = ft.Container(height=room.height - _TRAY_HEIGHT, width=room.width)
    away = pressable(below, t("action.close"), Do(show, None), radius=0)
    outside = ft.Container(away, left=0, top=_TRAY_HEIGHT, width=below.width, height=below.height)
    return layer("talk", ft.Stack([outside, tray]))


def _reactions(at: AtTable) -> ft.Control:
    def offer(emoji: str) -> ft.Control:
        name = at.shell.t(f"chat.reaction.{REACTION_NAMES[emoji]}")
        face = pressable(drawing(REACTIONS[emoji], 38), name, Do(_say, at, emoji))
        return ft.Container(face, width=theme.TOUCH + 2, height=theme.TOUCH + 2)

    return row(*map(offer, REACTIONS), centered=True)


def _typing(at: AtTable, sending: Callable[[AtTable, Draft], None]) -> list[ft.Control]:
    t, draft = at.shell.t, at.shell.device.draft(f"chat {at.table.code}")
    send, has_sent = Do(sending, at, draft), sending is _send and draft.revision > 0
    message = field(t("chat.message"), draft, send, autofocus=has_sent)
    return [message, button(t("chat.send"), send, primary=True)]


def _line(at: AtTable, message: Message) -> ft.Control:
    said = in_words(at.shell.t, message)
    if message.kind != "said":
        return hint(said, centered=True)
    colors = (theme.player_color(s.color) for s in at.table.seats if s.uid == message.uid)
    words = drawing(art, 34) if (art := REACTIONS.get(message.text)) else text(message.text)
    bubble = ft.Container(
        ft.Column([text(message.name, theme.SMALL, theme.CHALK_DIM, lines=1), words], spacing=0),
        bgcolor=theme.WOOD,
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        border=ft.Border(left=ft.BorderSide(4, next(colors, theme.RAIL))),
    )
    side = ft.Alignment.CENTER_RIGHT if message.uid == at.shell.uid else ft.Alignment.CENTER_LEFT
    return ft.Container(named(said, bubble), alignment=side)


def _say(at: AtTable, words: str) -> None:
    at.shell.send(Chat(table=at.table.code, text=words))
    at.shell.navigation.open(None)


def _send(at: AtTable, draft: Draft) -> None:
    at.shell.connection.outbox.send_draft(draft, Chat(table=at.table.code, text=draft.text))


def _send_and_close(at: AtTable, draft: Draft) -> None:
    _send(at, draft)
    at.shell.navigation.open(None)
