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
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.decks.drafts import DeckDraft, DeckDrafts, draft_title
from boteco_client.state.decks.library import (
    DeckLibrary,
    describe_bad_deck,
    describe_problem,
    file_stem,
    fingerprint,
)
from boteco_client.ui.games.roti.card import face
from boteco_client.ui.games.roti.importing import Importer
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, panel, row, top_bar, wrapped
from boteco_client.ui.widgets.controls import alert, button, choice, field, icon_button, stepper
from boteco_client.ui.widgets.text import muted, text

_SAMPLE_NAMES = ("Ana", "Bia", "Caio")


class Editor:
    def __init__(self, ctx: AppContext, library: DeckLibrary) -> None:
        self._ctx, self._library, self._importer = ctx, library, Importer(ctx)
        self.drafts = DeckDrafts(ctx.device)
        self.draft = DeckDraft(self.drafts, ctx.changed)

    async def begin(self, deck: Deck | None, origin: str | None = None) -> bool:
        """Starts a new draft.

        Returns False if the player chooses to keep editing the current one.
        """
        t, draft = self._ctx.t, self.draft
        if draft.is_unsaved:
            seen, drop = draft.data, t("roti.drop_draft")
            asked = t("roti.draft_unsaved", name=draft_title(t, seen))
            if not (answer := await self._ctx.toasts.ask(asked, t("roti.keep_both"), drop)):
                return False
            if answer == drop:
                self.drafts.remove(draft.id, seen)
        draft.start(deck, origin)
        return True

    def view(self, use: Callable[[Json], object]) -> ft.Control:
        ctx, t, draft = self._ctx, self._ctx.t, self.draft
        kinds = (
            choice(
                t(f"roti.type.{kind}"),
                Action(draft.set, "type", kind),
                chosen=kind == draft.card["type"],
                expand=False,
            )
            for kind in TYPES
        )
        numbers = (
            stepper(
                t, t(label), t(about), draft.card.get(key, 1), range(100), Action(draft.set, key)
            )
            for key, label, about in (
                ("count", "roti.copies", "roti.copies_help"),
                ("skipTurn", "roti.skip", "roti.skip_help"),
            )
        )
        content = row(field(t("roti.text"), draft.text, lines=3))
        close = icon_button(
            ft.Icons.CLOSE, t("action.close"), Action(ctx.navigation.open_sheet, None)
        )
        undo = icon_button(
            ft.Icons.UNDO, t("roti.undelete"), draft.undelete if draft.deleted else None
        )
        return page(
            "deck-editor",
            ctx.device.size[0],
            [
                *([alert(t("roti.draft_not_kept"))] if self.drafts.stored.has_failed else []),
                row(field(t("roti.deck_name"), draft.name)),
                self._pager(),
                ft.Column(self._preview(), spacing=theme.GAP),
                panel(content, muted(t("roti.syntax")), wrapped(*kinds), *numbers),
                panel(*self._importer.view(self._import_deck)),
            ],
            bar=top_bar(close, t("roti.editor"), undo),
            foot=row(
                button(t("roti.export"), self._export, expand=True),
                button(t("roti.save"), Action(self._save, use), primary=True, expand=True),
            ),
        )

    def _pager(self) -> ft.Control:
        t, draft = self._ctx.t, self.draft
        at, count = draft.position, len(draft.cards)
        delete = draft.delete if count > 1 else None
        return row(
            icon_button(
                ft.Icons.CHEVRON_LEFT, t("roti.previous_card"), Action(draft.go_to, at - 1)
            ),
            text(t("roti.progress", drawn=at + 1, total=count), centered=True, expand=True),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("roti.next_card"), Action(draft.go_to, at + 1)),
            icon_button(ft.Icons.ADD, t("roti.add_card"), draft.add, subject=count),
            icon_button(
                ft.Icons.DELETE_OUTLINE, t("roti.delete_card"), delete, subject=(at, count)
            ),
            gap=0,
        )

    def _preview(self) -> list[ft.Control]:
        t, card = self._ctx.t, self.draft.card
        width = min(self._ctx.device.size[0] - 24, theme.COLUMN_WIDTH)
        warnings: list[Problem] = []
        try:
            content = parse_card(card, warnings).content if card["content"].strip() else ""
        except BadDeck as refusal:
            content, warnings = "", [refusal.problem]
        spans = expand(content, _SAMPLE_NAMES, Random(self.draft.position))
        shown = face(t, card["type"], spans, _SAMPLE_NAMES[0], (width, 190), alcohol_free=False)
        return [shown, *(alert(describe_problem(t, each)) for each in warnings[:3])]

    def _deck(self) -> Deck | None:
        try:
            deck = self.draft.deck()
        except BadDeck as refusal:
            self._ctx.toasts.show(describe_bad_deck(self._ctx.t, refusal))
            return None
        return replace(deck, name=deck.name or self._ctx.t("roti.untitled"))

    async def _import_deck(self, deck: Deck) -> bool:
        if has_begun := await self.begin(deck):
            self.draft.store()
        return has_begun

    async def _save(self, use: Callable[[Json], object]) -> None:
        draft = self.draft
        await self.drafts.stored.sync()  # Another tab may have added cards.
        deck, seen = self._deck(), draft.data
        if saved := deck and await self._library.save(deck, over=draft.origin):
            self.drafts.remove(draft.id, seen)
            draft.start(saved, fingerprint(saved.to_json()))
            use(saved.to_json())
            self._ctx.navigation.open_sheet(None)

    async def _export(self) -> None:
        if deck := self._deck():
            ctx, content = self._ctx, json.dumps(deck.to_json(), ensure_ascii=False, indent=1)
            await ctx.platform.save_file(ctx.t, f"{file_stem(deck.name)}.json", content)
