"""The privacy page."""

import flet as ft

from boteco_client.backends.protocol import EmailAccounts
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.privacy import Section, operator_section, storage_sections
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import loading_indicator
from boteco_client.ui.widgets.containers import page, panel, top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.text import heading, text


class PrivacyScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx

    async def run(self) -> None:
        await self._ctx.connection.site.load()

    def view(self) -> ft.Control:
        ctx, t, site = self._ctx, self._ctx.t, self._ctx.connection.site.value
        on_firebase = isinstance(ctx.connection.backend, EmailAccounts)
        to_settings, to_data = (Action(ctx.navigation.go, it) for it in ("/settings", "/account"))
        return page(
            "privacy",
            ctx.device.size[0],
            [
                _panel(operator_section(t, site)) if site else loading_indicator(ctx),
                *map(_panel, storage_sections(t, on_firebase=on_firebase)),
                button(t("my_data.title"), to_data),
            ],
            bar=top_bar(
                icon_button(ft.Icons.ARROW_BACK, t("action.back"), to_settings), t("privacy.title")
            ),
        )


def _panel(section: Section) -> ft.Control:
    return panel(heading(section.title), *map(text, section.paragraphs))
