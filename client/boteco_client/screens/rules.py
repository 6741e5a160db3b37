"""A game's rules, for reading at the table."""

import flet as ft

from boteco.tables.documents import TableDocument
from boteco_client.screens.shell import Shell
from boteco_client.widgets.controls import Handler, icon_button, page, panel, text, top_bar
from boteco_client.widgets.options import options_form


def rules(shell: Shell, table: TableDocument, on_close: Handler) -> ft.Control:
    t = shell.t
    paragraphs = t(f"{table.game}.rules").strip().split("\n\n")
    return page(
        "rules",
        shell.size[0],
        [
            panel(*(text(" ".join(paragraph.split())) for paragraph in paragraphs)),
            options_form(t, table.game, table.options, None),
        ],
        bar=top_bar(icon_button(ft.Icons.CLOSE, t("action.close"), on_close), t("table.rules")),
    )
