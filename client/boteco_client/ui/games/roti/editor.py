"""Writing a deck, one card at a time, with the card shown as it will be drawn."""

import json
from collections.abc import Callable
from dataclasses import replace
from random import Random

import flet as ft

from boteco.core.models import Json
from boteco.games.roti.deck import TYPES, Deck, parse_card
from boteco.games.roti.problems import BadDeck, Problem
from boteco.games.roti.spans import expand
from boteco_client.state.context import Shell
from boteco_client.state.decks.drafts import DeckDrafts, Manuscript, draft_title
from boteco_client.state.decks.library import Shelf, explained, file_stem, fingerprint, in_words
from boteco_client.ui.games.roti.card import face
from boteco_client.ui.games.roti.importing import Importer
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, panel, row, top_bar, wrapped
from boteco_client.ui.widgets.controls import alert, button, choice, field, icon_button, stepper
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import hint, text

_SAMPLE_NAMES = ("Ana", "Bia", "Caio")


class Editor:
    def __init__(self, shell: Shell, shelf: Shelf) -> None:
        self._shell, self._shelf, self._importer = shell, shelf, Importer(shell)
        self.drafts = DeckDrafts(shell.device)
        self.manuscript = Manuscript(self.drafts, shell.changed)

    async def begin(self, deck: Deck | None, origin: str | None = None) -> bool:
        """False if the player would rather go on with what they were writing."""
        t, written = self._shell.t, self.manuscript
        if written.is_unsaved:
            seen, drop = written.written, t("roti.drop_draft")
            asked = t("roti.draft_unsaved", name=draft_title(t, seen))
            if not (answer := await self._shell.notices.ask(asked, t("roti.keep_both"), drop)):
                return False
            if answer == drop:
                self.drafts.remove(written.id, seen)
        written.start(deck, origin)
        return True

    def view(self, use: Callable[[Json], object]) -> ft.Control:
        shell, t, written = self._shell, self._shell.t, self.manuscript
        kinds = (
            choice(
                t(f"roti.type.{kind}"),
                Do(written.set, "type", kind),
                chosen=kind == written.card["type"],
                expand=False,
            )
            for kind in TYPES
        )
        numbers = (
            stepper(
                t, t(label), t(about), written.card.get(key, 1), range(100), Do(written.set, key)
            )
            for key, label, about in (
                ("count", "roti.copies", "roti.copies_help"),
                ("skipTurn", "roti.skip", "roti.skip_help"),
            )
        )
        content = row(field(t("roti.text"), written.text, lines=3))
        close = icon_button(ft.Icons.CLOSE, t("action.close"), Do(shell.navigation.open, None))
        undo = icon_button(
            ft.Icons.UNDO, t("roti.undelete"), written.undelete if written.deleted else None
        )
        return page(
            "deck-editor",
            shell.device.size[0],
            [
                *([alert(t("roti.draft_not_kept"))] if self.drafts.stored.has_failed else []),
                row(field(t("roti.deck_name"), written.name)),
                self._pager(),
                ft.Column(self._preview(), spacing=theme.GAP),
                panel(content, hint(t("roti.syntax")), wrapped(*kinds), *numbers),
                panel(*self._importer.view(self._bring_in)),
            ],
            bar=top_bar(close, t("roti.editor"), undo),
            foot=row(
                button(t("roti.export"), self._export, expand=True),
                button(t("roti.save"), Do(self._save, use), primary=True, expand=True),
            ),
        )

    def _pager(self) -> ft.Control:
        t, written = self._shell.t, self.manuscript
        at, count = written.at, len(written.cards)
        delete = written.delete if count > 1 else None
        return row(
            icon_button(
                ft.Icons.CHEVRON_LEFT, t("roti.previous_card"), Do(written.turn_to, at - 1)
            ),
            text(t("roti.progress", drawn=at + 1, total=count), centered=True, expand=True),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("roti.next_card"), Do(written.turn_to, at + 1)),
            icon_button(ft.Icons.ADD, t("roti.add_card"), written.add, subject=count),
            icon_button(
                ft.Icons.DELETE_OUTLINE, t("roti.delete_card"), delete, subject=(at, count)
            ),
            gap=0,
        )

    def _preview(self) -> list[ft.Control]:
        t, card = self._shell.t, self.manuscript.card
        width = min(self._shell.device.size[0] - 24, theme.COLUMN_WIDTH)
        warnings: list[Problem] = []
        try:
            content = parse_card(card, warnings).content if card["content"].strip() else ""
        except BadDeck as refusal:
            content, warnings = "", [refusal.problem]
        spans = expand(content, _SAMPLE_NAMES, Random(self.manuscript.at))
        shown = face(t, card["type"], spans, _SAMPLE_NAMES[0], (width, 190), alcohol_free=False)
        return [shown, *(alert(in_words(t, each)) for each in warnings[:3])]

    def _deck(self) -> Deck | None:
        try:
            deck = self.manuscript.deck()
        except BadDeck as refusal:
            self._shell.notices.say(explained(self._shell.t, refusal))
            return None
        return replace(deck, name=deck.name or self._shell.t("roti.untitled"))

    async def _bring_in(self, deck: Deck) -> bool:
        if has_begun := await self.begin(deck):
            self.manuscript.keep()
        return has_begun

    async def _save(self, use: Callable[[Json], object]) -> None:
        written = self.manuscript
        await self.drafts.stored.sync()  # For the cards that another tab has added.
        deck, seen = self._deck(), written.written
        if saved := deck and await self._shelf.save(deck, over=written.origin):
            self.drafts.remove(written.id, seen)
            written.start(saved, fingerprint(saved.to_json()))
            use(saved.to_json())
            self._shell.navigation.open(None)

    async def _export(self) -> None:
        if deck := self._deck():
            shell, content = self._shell, json.dumps(deck.to_json(), ensure_ascii=False, indent=1)
            await shell.services.save_file(shell.t, f"{file_stem(deck.name)}.json", content)
