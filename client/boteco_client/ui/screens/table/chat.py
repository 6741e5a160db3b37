"""A table's chat: its messages, and the ways to send one."""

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
from boteco_client.ui.widgets.controls import button, field, pressable
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.speech import REACTION_NAMES, REACTIONS
from boteco_client.ui.widgets.text import muted, semantics, text

_PHRASES = ("ouch", "luck", "one_more")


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


def message_input(presenter: TablePresenter, **field_options: object) -> ft.Control:
    t, draft = presenter.ctx.t, presenter.ctx.device.draft(f"chat {presenter.table.code}")
    send = Action(_send, presenter, draft)
    phrases = (t(f"chat.phrase.{name}") for name in _PHRASES)
    # The field is rebuilt once it is sent, and must get the keyboard back.
    options = {"autofocus": draft.revision > 0} | field_options
    return column(
        reaction_row(presenter),
        row(*(button(it, Action(_say, presenter, it), expand=True) for it in phrases), gap=4),
        row(
            field(t("chat.message"), draft, send, lines=1, **options),
            button(t("chat.send"), send, primary=True),
        ),
        gap=4,
    )


def reaction_row(presenter: TablePresenter) -> ft.Control:
    def offer(emoji: str) -> ft.Control:
        name = presenter.ctx.t(f"chat.reaction.{REACTION_NAMES[emoji]}")
        face = pressable(svg_image(REACTIONS[emoji], 38), name, Action(_say, presenter, emoji))
        return ft.Container(face, width=theme.TOUCH, height=theme.TOUCH)

    return row(*map(offer, REACTIONS), gap=0, centered=True)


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
