"""Importing a deck file, by upload or by pasting it."""

from collections.abc import Awaitable, Callable

import flet as ft

from boteco.games.roti.deck import Deck, read_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.decks.library import (
    agrees_to_lose,
    describe_bad_deck,
    describe_losses,
    describe_problems,
)
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import alert, button, field, with_client_action
from boteco_client.ui.widgets.text import muted

_WARNINGS_SHOWN = 5

Take = Callable[[Deck], Awaitable[object]]


class Importer:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._pasted = ctx, ctx.device.draft("pasted deck")
        self._is_pasting = bool(self._pasted.text)
        self._warnings: tuple[Problem, ...] = ()
        self._refusal: BadDeck | None = None

    def view(self, take: Take) -> list[ft.Control]:
        t, pick = self._ctx.t, self._ctx.platform.pick_file_action
        upload = button(t("roti.upload"), Action(self._upload, take), expand=True)
        parts: list[ft.Control] = [
            row(
                with_client_action(upload, pick),
                button(t("roti.paste"), self._toggle_paste, expand=True),
                gap=4,
            )
        ]
        if self._is_pasting:
            parts.append(row(field(t("roti.pasted"), self._pasted, lines=5)))
            parts.append(button(t("roti.use_pasted"), Action(self._use_pasted, take)))
        if self._refusal:
            parts.append(alert(describe_bad_deck(t, self._refusal)))
        return [*parts, *map(muted, describe_problems(t, self._warnings, _WARNINGS_SHOWN))]

    def _toggle_paste(self) -> None:
        self._is_pasting = not self._is_pasting

    async def _upload(self, take: Take) -> None:
        if (raw := await self._ctx.platform.wait_for_file()) is not None:
            await self._read(raw, take)

    async def _use_pasted(self, take: Take) -> None:
        if await self._read(self._pasted.text.encode(errors="replace"), take):
            self._pasted.replace()
            self._is_pasting = False

    async def _read(self, raw: bytes, take: Take) -> bool:
        try:
            deck = read_deck(raw)
        except BadDeck as refusal:
            self._refusal, self._warnings = refusal, ()
            return False
        self._refusal, self._warnings = None, deck.warnings
        t = self._ctx.t
        if losses := describe_losses(t, deck):
            anyway = t("roti.use_anyway")
            if not await agrees_to_lose(self._ctx, losses, anyway, t("roti.fix_first")):
                return False
        return bool(await take(deck))
