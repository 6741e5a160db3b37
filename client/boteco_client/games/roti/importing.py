"""Bringing in a deck file, by upload or by pasting it."""

from collections.abc import Callable

import flet as ft

from boteco.games.roti.deck import Deck, read_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco_client.games.roti.shelf import explained, in_words
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import row
from boteco_client.widgets.controls import alert, button, field
from boteco_client.widgets.lettering import hint

_WARNINGS_SHOWN = 5


class Importer:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._picker = shell, ft.FilePicker()
        self._pasted: ft.TextField | None = None
        self._warnings: tuple[Problem, ...] = ()
        self.problem = ""

    def view(self, take: Callable[[Deck], None]) -> list[ft.Control]:
        shell, t = self._shell, self._shell.t
        upload = button(t("roti.upload"), lambda: shell.spawn(self._upload(take)), expand=True)
        parts: list[ft.Control] = [
            row(upload, button(t("roti.paste"), self._toggle_paste, expand=True), gap=4)
        ]
        if (pasted := self._pasted) is not None:
            use = button(
                t("roti.use_pasted"),
                lambda: self._read(pasted.value.encode(errors="replace"), take),
            )
            parts += [row(pasted), use]
        if self.problem:
            parts.append(alert(self.problem))
        return [*parts, *(hint(in_words(t, each)) for each in self._warnings[:_WARNINGS_SHOWN])]

    def _toggle_paste(self) -> None:
        self._pasted = None if self._pasted else field(self._shell.t("roti.pasted"), lines=5)
        self._shell.repaint()

    async def _upload(self, take: Callable[[Deck], None]) -> None:
        for file in await self._picker.pick_files(with_data=True):
            self._read(file.bytes or b"", take)

    def _read(self, raw: bytes, take: Callable[[Deck], None]) -> None:
        try:
            deck = read_deck(raw)
        except BadDeck as refusal:
            self.problem, self._warnings = explained(self._shell, refusal), ()
        else:
            self.problem, self._warnings, self._pasted = "", deck.warnings, None
            take(deck)
        self._shell.repaint()
