"""A table's chat: the full sheet, and the small tray of reactions."""

from collections.abc import Callable

import flet as ft

from boteco.tables.commands import Chat
from boteco.tables.views import Message, Person
from boteco_client.state.action import Action
from boteco_client.state.device import TextDraft
from boteco_client.state.muting import is_muted
from boteco_client.state.table.cues import describe_message, shown_messages
from boteco_client.state.table.person_menu import has_menu
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.roster import person_menu_button
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, row
from boteco_client.ui.widgets.controls import button, field, icon_button, pressable
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.overlays import layer
from boteco_client.ui.widgets.speech import REACTION_NAMES, REACTIONS
from boteco_client.ui.widgets.text import muted, semantics, text

_PHRASES = ("ouch", "luck", "one_more")
_TRAY_WIDTH, _TRAY_HEIGHT = 420, 170


def chat(presenter: TablePresenter) -> ft.Control:
    return page(
        "chat",
        presenter.ctx.device.size[0],
        message_list(presenter),
        bar=sheet_bar(presenter, presenter.ctx.t("chat.title")),
        foot=message_input(presenter),
        stays_at_end=True,
    )


def message_list(presenter: TablePresenter) -> list[ft.Control]:
    """Each person's latest message has their menu, which also reaches someone who has left."""
    ctx, t, table = presenter.ctx, presenter.ctx.t, presenter.table
    messages = shown_messages(ctx, table)
    latest = {each.uid: each for each in messages if each.kind == "said"}
    lines = [_line(presenter, each, is_latest=each is latest.get(each.uid)) for each in messages]
    if silenced := dict.fromkeys(each.name for each in table.chat if is_muted(ctx, each.uid)):
        lines.insert(0, muted(t("moderation.hidden", names=", ".join(silenced)), centered=True))
    return lines or [muted(t("chat.empty"), centered=True)]


def message_input(presenter: TablePresenter) -> ft.Control:
    return column(_reactions(presenter), row(*_message_field(presenter, _send)))


def talk_tray(presenter: TablePresenter, viewport: Viewport) -> ft.Control:
    """Opens over the table without hiding it. A tap anywhere else closes it."""
    t = presenter.ctx.t
    show = presenter.ctx.navigation.open_sheet
    width = min(viewport.width - 8, _TRAY_WIDTH)
    phrases = (t(f"chat.phrase.{name}") for name in _PHRASES)
    open_chat = icon_button(ft.Icons.FORUM_OUTLINED, t("chat.everything"), Action(show, "chat"))
    tray = ft.Container(
        column(
            _reactions(presenter),
            row(
                *(button(each, Action(_say, presenter, each), expand=True) for each in phrases),
                gap=4,
            ),
            row(open_chat, *_message_field(presenter, _send_and_close), gap=4),
            gap=6,
        ),
        left=viewport.width - width - 4,
        top=0,
        width=width,
        padding=theme.GAP,
        bgcolor=theme.WOOD,
        border_radius=theme.RADIUS,
        shadow=theme.RIMMED,
    )
    below = ft.Container(height=viewport.height - _TRAY_HEIGHT, width=viewport.width)
    away = pressable(below, t("action.close"), Action(show, None), radius=0)
    outside = ft.Container(away, left=0, top=_TRAY_HEIGHT, width=below.width, height=below.height)
    return layer("talk", ft.Stack([outside, tray]))


def _reactions(presenter: TablePresenter) -> ft.Control:
    def offer(emoji: str) -> ft.Control:
        name = presenter.ctx.t(f"chat.reaction.{REACTION_NAMES[emoji]}")
        face = pressable(svg_image(REACTIONS[emoji], 38), name, Action(_say, presenter, emoji))
        return ft.Container(face, width=theme.TOUCH + 2, height=theme.TOUCH + 2)

    return row(*map(offer, REACTIONS), gap=4, centered=True)


def _message_field(
    presenter: TablePresenter, sending: Callable[[TablePresenter, TextDraft], None]
) -> list[ft.Control]:
    t, draft = presenter.ctx.t, presenter.ctx.device.draft(f"chat {presenter.table.code}")
    send, has_sent = Action(sending, presenter, draft), sending is _send and draft.revision > 0
    message = field(t("chat.message"), draft, send, autofocus=has_sent)
    return [message, button(t("chat.send"), send, primary=True)]


def _line(presenter: TablePresenter, message: Message, *, is_latest: bool) -> ft.Control:
    spoken_text = describe_message(presenter.ctx.t, message)
    if message.kind != "said":
        return muted(spoken_text, centered=True)
    colors = (theme.player_color(s.color) for s in presenter.table.seats if s.uid == message.uid)
    words = svg_image(art, 34) if (art := REACTIONS.get(message.text)) else text(message.text)
    bubble = ft.Container(
        ft.Column([text(message.name, theme.SMALL, theme.CHALK_DIM, lines=1), words], spacing=0),
        bgcolor=theme.WOOD,
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        border=ft.Border(left=ft.BorderSide(4, next(colors, theme.RAIL))),
    )
    side = (
        ft.Alignment.CENTER_RIGHT if message.uid == presenter.ctx.uid else ft.Alignment.CENTER_LEFT
    )
    line = ft.Container(semantics(spoken_text, bubble), alignment=side, expand=True)
    speaker = Person(uid=message.uid or "", name=message.name)
    if is_latest and has_menu(presenter.ctx, speaker):
        return row(line, person_menu_button(presenter, speaker), gap=0)
    return row(line)


def _say(presenter: TablePresenter, words: str) -> None:
    presenter.ctx.send(Chat(table=presenter.table.code, text=words))
    presenter.ctx.navigation.open_sheet(None)


def _send(presenter: TablePresenter, draft: TextDraft) -> None:
    presenter.ctx.connection.outbox.send_draft(
        draft, Chat(table=presenter.table.code, text=draft.text)
    )


def _send_and_close(presenter: TablePresenter, draft: TextDraft) -> None:
    _send(presenter, draft)
    presenter.ctx.navigation.open_sheet(None)
