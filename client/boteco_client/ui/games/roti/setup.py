"""Choosing a deck and how to play it."""

from collections.abc import Iterator

import flet as ft

from boteco.core.models import Json
from boteco.games.roti.deck import BUILT_IN, Deck
from boteco.games.roti.problems import BadDeck
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.decks.drafts import draft_title
from boteco_client.state.decks.library import (
    DeckLibrary,
    agrees_to_lose,
    describe_bad_deck,
    fingerprint,
    load_deck,
    title_of,
)
from boteco_client.ui.games.roti.editor import Editor
from boteco_client.ui.games.roti.importing import Importer
from boteco_client.ui.games.setup import PlayerCount, Setup
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.controls import button, choice, icon_button
from boteco_client.ui.widgets.options import Choose, option_row
from boteco_client.ui.widgets.text import heading, muted, text

_LENGTHS = (20, 40, "all")
_EDITOR = "deck"


class DeckSetup(Setup):
    def __init__(self, ctx: AppContext, game: str) -> None:
        super().__init__(ctx, game)
        self._library, self._importer = DeckLibrary(ctx), Importer(ctx)
        self._editor = Editor(ctx, self._library)

    async def load(self) -> None:
        await self._library.load()
        await self._editor.draft.load()

    async def suggested(self) -> Json:
        await self.load()
        if asked := self._ctx.navigation.route.query.get("deck"):
            await self._find(asked)
        return {"deck": self._library.last, "length": "all", "alcohol_free": False}

    def sheet(self, choose: Choose) -> ft.Control | None:
        is_editing = self._ctx.navigation.route.sheet == _EDITOR
        return self._editor.view(Action(self._use, choose)) if is_editing else None

    def house_rules(
        self, values: Json, choose: Choose | None, player_count: PlayerCount
    ) -> ft.Control:
        t = self._ctx.t
        lengths = (
            choice(
                t("roti.whole_deck") if n == "all" else str(n),
                choose and Action(choose, {"length": n}),
                chosen=n == values["length"],
            )
            for n in dict.fromkeys((*_LENGTHS, values["length"]))
        )
        return panel(
            option_row(t, "roti", "alcohol_free", values, choose),
            text(t("roti.length"), bold=True),
            row(*lengths, gap=4),
        )

    def form(self, values: Json, choose: Choose | None, player_count: PlayerCount) -> ft.Control:
        t, play = self._ctx.t, self.house_rules(values, choose, player_count)
        name = title_of(values["deck"]) or t("roti.untitled")
        about = [heading(t("roti.deck")), text(name, theme.LARGE, theme.ACCENT, bold=True)]
        if description := _description(values["deck"]):
            about.append(muted(description))
        return column(
            play, panel(*about, *(self._chooser(values["deck"], choose) if choose else ())), gap=12
        )

    def _chooser(self, current: str | Json, choose: Choose) -> list[ft.Control]:
        t, library = self._ctx.t, self._library

        def built_in(language: str) -> ft.Control:
            deck = BUILT_IN[language]
            label = f"{title_of(deck)} ({language})"
            return choice(label, Action(self._use, choose, deck), chosen=deck == current)

        def saved(name: str, deck: Json) -> ft.Control:
            label = t("roti.delete_deck", name=name)
            is_chosen = not isinstance(current, str) and name == title_of(current)
            return row(
                choice(name, Action(self._use, choose, deck), chosen=is_chosen),
                icon_button(ft.Icons.DELETE_OUTLINE, label, Action(library.delete, name)),
            )

        editable = library.find_cards(current)
        decks = list(map(built_in, BUILT_IN))
        return [
            *self._drafts(),
            *(row(*decks[n : n + 2], gap=4) for n in range(0, len(decks), 2)),
            *(saved(*each) for each in library.saved.items()),
            *self._importer.view(lambda deck: self._import_deck(choose, deck)),
            row(
                button(
                    t("roti.edit"), Action(self._edit, editable) if editable else None, expand=True
                ),
                button(t("roti.new"), Action(self._edit, None), expand=True),
                gap=4,
            ),
            *([] if editable else [muted(t("roti.not_on_device"))]),
        ]

    def _drafts(self) -> Iterator[ft.Control]:
        t, drafts = self._ctx.t, self._editor.drafts.by_id()
        for draft_id, draft in reversed(drafts.items()):
            name = draft_title(t, draft)
            label = t("roti.resume") if len(drafts) == 1 else t("roti.resume_named", name=name)
            drop = Action(self._drop_draft, draft_id, draft)
            yield row(
                button(label, Action(self._resume, draft_id), primary=True, expand=True),
                icon_button(ft.Icons.DELETE_OUTLINE, t("roti.drop_named", name=name), drop),
            )

    async def _find(self, name: str) -> None:
        t = self._ctx.t
        try:
            deck = await self._library.find_by_name(name)
        except BadDeck as refusal:
            self.problem = describe_bad_deck(t, refusal)
            return
        if deck is None:
            self.problem = t("roti.no_such_deck", name=name[:60])
        else:
            self._library.use(deck)

    def _use(self, choose: Choose, deck: str | Json) -> None:
        self.problem = ""
        self._library.use(deck)
        choose({"deck": deck})

    async def _import_deck(self, choose: Choose, deck: Deck) -> bool:
        if saved := await self._library.save(deck):
            self._use(choose, saved.to_json())
        return saved is not None

    async def _edit(self, deck: str | Json | None) -> None:
        origin = fingerprint(deck) if isinstance(deck, dict) else None
        if await self._editor.begin(load_deck(deck) if deck else None, origin):
            self._ctx.navigation.open_sheet(_EDITOR)

    def _resume(self, draft_id: str) -> None:
        self._editor.draft.resume(draft_id)
        self._ctx.navigation.open_sheet(_EDITOR)

    async def _drop_draft(self, draft_id: str, draft: Json) -> None:
        t = self._ctx.t
        asked = t("roti.draft_unsaved", name=draft_title(t, draft))
        if await agrees_to_lose(self._ctx, asked, t("roti.drop_draft")):
            self._editor.drafts.remove(draft_id, draft)


def _description(deck: str | Json) -> str:
    if isinstance(deck, str):
        return load_deck(deck).description if deck in BUILT_IN.values() else ""
    return str(deck["info"].get("description", ""))


SETUP = DeckSetup
