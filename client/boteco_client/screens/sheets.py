"""Pages that open over a table."""

import flet as ft

from boteco_client.locales import Words
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import page, panel, top_bar
from boteco_client.widgets.controls import Handler, icon_button
from boteco_client.widgets.lettering import text


def sheet_bar(shell: Shell, title: str, on_close: Handler, *tools: ft.Control) -> ft.Control:
    return top_bar(icon_button(ft.Icons.CLOSE, shell.t("action.close"), on_close), title, *tools)


def sheet(
    shell: Shell,
    title: str,
    controls: list[ft.Control],
    on_close: Handler,
    foot: ft.Control | None = None,
) -> ft.Control:
    bar = sheet_bar(shell, title, on_close)
    return page(f"sheet-{title}", shell.size[0], controls, bar=bar, foot=foot)


def rules(t: Words, game: str) -> ft.Control:
    paragraphs = t(f"{game}.rules").strip().split("\n\n")
    return panel(*(text(paragraph.replace("\n", " ")) for paragraph in paragraphs))
