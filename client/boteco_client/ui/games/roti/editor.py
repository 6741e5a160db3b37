"""Writing a deck, one card at a time, with the card shown as it will be drawn."""

import json
from collections.abc import Callable
from dataclasses import replace
from random import Random

import flet as ft

from boteco.core.models import Json
from boteco.games.roti.deck import TYPES, Deck, cut_warnings, parse_card
from boteco.games.roti.problems import BadDeck, Problem
from boteco.games.roti.spans import expand
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.decks.drafts import DeckDraft, DeckDrafts, draft_title
from boteco_client.state.decks.library import (
    DeckLibrary,
    agrees_to_lose,
    describe_bad_deck,
    describe_losses,
    describe_problems,
    file_stem,
    fingerprint,
)
from boteco_client.ui.games.roti.card import face
from boteco_client.ui.games.roti.importing import Importer
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, panel, row, top_bar, wrapped
from boteco_client.ui.widgets.controls import alert, button, choice, field, icon_button, stepper
from boteco_client.ui.widgets.text import muted, text

_SAMPLE_NAMES = ("Ana", "Bia", "Caio")
_WARNINGS_SHOWN = 3


class Editor:
    def __init__(self, ctx: AppContext, library: DeckLibrary) -> None:
        self._ctx, self._library, self._importer = ctx, library, Importer(ctx)
        self.drafts = DeckDrafts(ctx.device)
        self.draft = DeckDraft(self.drafts, ctx.changed)
        self._cards_added = 0

    async def begin(self, deck: Deck | None, origin: str | None = None) -> bool:
        """Starts a new draft.

        Returns False if the player chooses to keep editing the current one.
        """
        t, draft = self._ctx.t, self.draft
        if draft.is_unsaved:
            seen, drop = draft.data, t("roti.drop_draft")
            asked = t("roti.draft_unsaved", name=draft_title(t, seen))
            both = t("roti.keep_both")
            if not (answer := await self._ctx.toasts.ask(asked, both, drop, destructive=drop)):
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
        content, warnings = self._parsed_card()
        failed = [alert(t("roti.draft_not_kept"))] if self.drafts.stored.has_failed else []
        cuts = cut_warnings(draft.name.text, "")
        add = button(t("roti.add_card"), self._add, expand=True, subject=len(draft.cards))
        save = button(t("roti.save"), Action(self._save, use), primary=True, expand=True)
        return page(
            f"deck-editor-{self._cards_added}",  # A new key scrolls back to the new card's text.
            ctx.device.size[0],
            [
                column(*failed, row(field(t("roti.deck_name"), draft.name)), *self._alerts(cuts)),
                column(row(field(t("roti.text"), draft.text, lines=3)), *self._alerts(warnings)),
                self._preview(content),
                panel(wrapped(*kinds), muted(t("roti.syntax")), *numbers),
                panel(
                    button(t("roti.export"), self._export), *self._importer.view(self._import_deck)
                ),
            ],
            bar=self._bar(),
            foot=row(add, save),
        )

    def _bar(self) -> ft.Control:
        ctx, t, draft = self._ctx, self._ctx.t, self.draft
        at, count = draft.position, len(draft.cards)
        progress = t("roti.progress", drawn=at + 1, total=count)
        pager = row(
            icon_button(
                ft.Icons.CHEVRON_LEFT, t("roti.previous_card"), Action(draft.go_to, at - 1)
            ),
            text(progress, theme.SMALL + 2, bold=True, lines=2, centered=True, expand=True),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("roti.next_card"), Action(draft.go_to, at + 1)),
            gap=0,
        )
        side = max(0, ctx.device.size[0] - theme.COLUMN_WIDTH) / 2
        delete = draft.delete if count > 1 else None
        return top_bar(
            icon_button(ft.Icons.CLOSE, t("action.close"), Action(ctx.navigation.open_sheet, None)),
            ft.Container(pager, padding=ft.Padding.symmetric(horizontal=side), expand=True),
            icon_button(
                ft.Icons.DELETE_OUTLINE, t("roti.delete_card"), delete, subject=(at, count)
            ),
            icon_button(
                ft.Icons.UNDO, t("roti.undelete"), draft.undelete if draft.deleted else None
            ),
        )

    def _add(self) -> None:
        self._cards_added += 1
        self.draft.add()

    def _parsed_card(self) -> tuple[str, list[Problem]]:
        """Returns the text of the card on show, if it can be played, and what is wrong with it."""
        card = self.draft.card
        warnings: list[Problem] = []
        try:
            return parse_card(card, warnings).content if card["content"].strip() else "", warnings
        except BadDeck as refusal:
            return "", [refusal.problem]

    def _alerts(self, problems: list[Problem]) -> list[ft.Control]:
        return [*map(alert, describe_problems(self._ctx.t, problems, _WARNINGS_SHOWN))]

    def _preview(self, content: str) -> ft.Control:
        width = min(self._ctx.device.size[0] - 24, theme.COLUMN_WIDTH)
        spans = expand(content, _SAMPLE_NAMES, Random(self.draft.position))
        t, kind = self._ctx.t, self.draft.card["type"]
        by = t("roti.drawn_by", name=_SAMPLE_NAMES[0])
        return face(t, kind, spans, by, (width, 160), alcohol_free=False)

    async def _deck(self, anyway: str) -> Deck | None:
        """Returns None if it cannot be played, or the player would first fix what it loses."""
        ctx, t = self._ctx, self._ctx.t
        try:
            deck = self.draft.deck()
        except BadDeck as refusal:
            ctx.toasts.show(describe_bad_deck(t, refusal))
            return None
        losses = describe_losses(t, deck)
        if losses and not await agrees_to_lose(ctx, losses, anyway, t("roti.fix_first")):
            self.draft.go_to_card_of(next(each for each in deck.warnings if each.loses_text))
            return None
        return replace(deck, name=deck.name or t("roti.untitled"))

    async def _import_deck(self, deck: Deck) -> bool:
        if has_begun := await self.begin(deck):
            self.draft.store()
        return has_begun

    async def _save(self, use: Callable[[Json], object]) -> None:
        draft = self.draft
        await self.drafts.stored.sync()  # Another tab may have added cards.
        seen = draft.data
        deck = await self._deck(self._ctx.t("roti.save_anyway"))
        if saved := deck and await self._library.save(deck, over=draft.origin):
            self.drafts.remove(draft.id, seen)
            draft.start(saved, fingerprint(saved.to_json()))
            use(saved.to_json())
            self._ctx.navigation.open_sheet(None)

    async def _export(self) -> None:
        if deck := await self._deck(self._ctx.t("roti.export_anyway")):
            ctx, content = self._ctx, json.dumps(deck.to_json(), ensure_ascii=False, indent=1)
            await ctx.platform.save_file(ctx.t, f"{file_stem(deck.name)}.json", content)
