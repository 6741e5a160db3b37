"""Writing a deck, one card at a time, with the card shown as it will be drawn."""

import json
import re
from collections.abc import Callable
from functools import partial
from random import Random

import flet as ft

from boteco.games.roti.deck import TYPES, Deck, card_from, deck_from
from boteco.games.roti.problems import BadDeck, Problem
from boteco.games.roti.spans import expand
from boteco.model import Json
from boteco_client.games.roti.card import face
from boteco_client.games.roti.importing import Importer
from boteco_client.games.roti.shelf import Shelf, explained, in_words
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import page, panel, row, top_bar, wrapped
from boteco_client.widgets.controls import alert, button, choice, field, icon_button, stepper
from boteco_client.widgets.lettering import hint, text

_SAMPLE_NAMES = ("Ana", "Bia", "Caio")


class Editor:
    def __init__(
        self, shell: Shell, shelf: Shelf, deck: Deck | None, on_close: Callable[[Json | None], None]
    ) -> None:
        self._shell, self._shelf, self._on_close = shell, shelf, on_close
        self._importer, self._picker = Importer(shell), ft.FilePicker()
        self._load(deck or Deck("", "", ()))

    def view(self) -> ft.Control:
        shell, t, card = self._shell, self._shell.t, self._cards[self._at]
        kinds = (
            choice(
                t(f"roti.type.{k}"),
                partial(self._set, "type", k),
                chosen=k == card["type"],
                expand=False,
            )
            for k in TYPES
        )
        close = icon_button(ft.Icons.CLOSE, t("action.close"), partial(self._on_close, None))
        export = button(t("roti.export"), lambda: shell.spawn(self._export()), expand=True)
        save = button(t("roti.save"), lambda: shell.spawn(self._save()), primary=True, expand=True)
        numbers = (
            stepper(t, t(label), t(about), card.get(key, 1), range(100), partial(self._set, key))
            for key, label, about in (
                ("count", "roti.copies", "roti.copies_help"),
                ("skipTurn", "roti.skip", "roti.skip_help"),
            )
        )
        return page(
            "deck-editor",
            shell.size[0],
            [
                row(self._name),
                self._pager(),
                ft.Column(self._preview(), spacing=theme.GAP),
                panel(row(self._content), hint(t("roti.syntax")), wrapped(*kinds), *numbers),
                panel(*self._importer.view(self._load)),
            ],
            bar=top_bar(close, t("roti.editor")),
            foot=row(export, save),
        )

    def _pager(self) -> ft.Control:
        t, count = self._shell.t, len(self._cards)
        return row(
            icon_button(
                ft.Icons.CHEVRON_LEFT, t("roti.previous_card"), partial(self._go, self._at - 1)
            ),
            text(t("roti.progress", drawn=self._at + 1, total=count), centered=True, expand=True),
            icon_button(
                ft.Icons.CHEVRON_RIGHT, t("roti.next_card"), partial(self._go, self._at + 1)
            ),
            icon_button(ft.Icons.ADD, t("roti.add_card"), self._add),
            icon_button(
                ft.Icons.DELETE_OUTLINE, t("roti.delete_card"), self._delete if count > 1 else None
            ),
            gap=0,
        )

    def _preview(self) -> list[ft.Control]:
        card, width = self._cards[self._at], min(self._shell.size[0] - 24, theme.COLUMN_WIDTH)
        warnings: list[Problem] = []
        try:
            content = card_from(card, warnings).content if card["content"].strip() else ""
        except BadDeck as refusal:
            content, warnings = "", [refusal.problem]
        spans = expand(content, _SAMPLE_NAMES, Random(self._at))
        shown = face(
            self._shell.t, card["type"], spans, _SAMPLE_NAMES[0], (width, 190), alcohol_free=False
        )
        return [shown, *(alert(in_words(self._shell.t, each)) for each in warnings[:3])]

    def _load(self, deck: Deck) -> None:
        self._name = field(self._shell.t("roti.deck_name"), deck.name)
        self._description = deck.description
        self._cards = [card.to_json() for card in deck.cards] or [_blank()]
        self._go(0)

    def _go(self, place: int) -> None:
        self._at = place % len(self._cards)
        content = self._content = field(
            self._shell.t("roti.text"), self._cards[self._at]["content"], lines=3
        )
        content.key, content.on_change = (
            f"text-{id(content)}",
            lambda: self._set("content", content.value),
        )
        self._shell.repaint()

    def _set(self, key: str, value: object) -> None:
        self._cards[self._at][key] = value
        self._shell.repaint()

    def _add(self) -> None:
        self._cards.insert(self._at + 1, _blank())
        self._go(self._at + 1)

    def _delete(self) -> None:
        del self._cards[self._at]
        self._go(min(self._at, len(self._cards) - 1))

    def _deck(self) -> Deck | None:
        info = {
            "nom": self._name.value.strip() or self._shell.t("roti.untitled"),
            "description": self._description,
        }
        try:
            return deck_from(
                {"info": info, "cards": [c for c in self._cards if c["content"].strip()]}
            )
        except BadDeck as refusal:
            self._shell.notify(explained(self._shell, refusal))
            return None

    async def _save(self) -> None:
        if deck := self._deck():
            await self._shelf.save(deck)
            self._on_close(deck.to_json())

    async def _export(self) -> None:
        if deck := self._deck():
            content = json.dumps(deck.to_json(), ensure_ascii=False, indent=1).encode()
            await self._picker.save_file(
                file_name=re.sub(r"\W+", "-", deck.name) + ".json", src_bytes=content
            )


def _blank() -> Json:
    return {"type": TYPES[0], "content": ""}
