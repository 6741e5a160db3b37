"""Choosing a deck and how to play it."""

from functools import partial

import flet as ft

from boteco.games.roti.deck import BUILT_IN
from boteco.games.roti.problems import BadDeck
from boteco.model import Json
from boteco_client.games.roti.editor import Editor
from boteco_client.games.roti.importing import Importer
from boteco_client.games.roti.shelf import Shelf, explained, opened, title_of
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, panel, row
from boteco_client.widgets.controls import button, choice, icon_button
from boteco_client.widgets.lettering import heading, hint, text
from boteco_client.widgets.options import Choose, option_row

_LENGTHS = (20, 40, "all")


class DeckSetup:
    def __init__(self, shell: Shell, _game: str) -> None:
        self._shell, self._shelf = shell, Shelf(shell)
        self._importer = Importer(shell)
        self._editor: Editor | None = None
        shell.spawn(self._shelf.load())

    async def suggested(self) -> Json:
        await self._shelf.load()
        deck = self._shelf.last
        if asked := self._shell.query.get("deck"):
            try:
                found = await self._shelf.named(asked)
            except BadDeck as refusal:
                self._importer.problem = explained(self._shell, refusal)
            else:
                deck = found or deck
                self._importer.problem = (
                    "" if found else self._shell.t("roti.no_such_deck", name=asked[:60])
                )
        await self._shelf.use(deck)
        return {"deck": deck, "length": "all", "alcohol_free": False}

    def page(self) -> ft.Control | None:
        return self._editor.view() if self._editor else None

    def form(self, values: Json, choose: Choose | None) -> ft.Control:
        t = self._shell.t
        lengths = (
            choice(
                t("roti.whole_deck") if n == "all" else str(n),
                choose and partial(choose, "length", n),
                chosen=n == values["length"],
            )
            for n in dict.fromkeys((*_LENGTHS, values["length"]))
        )
        play = panel(
            option_row(t, "roti", "alcohol_free", values, choose),
            text(t("roti.length"), bold=True),
            row(*lengths, gap=4),
        )
        name = title_of(values["deck"]) or t("roti.untitled")
        about = [heading(t("roti.deck")), text(name, theme.LARGE, theme.ACCENT, bold=True)]
        if description := _description(values["deck"]):
            about.append(hint(description))
        return column(
            play, panel(*about, *(self._chooser(values["deck"], choose) if choose else ())), gap=12
        )

    def _chooser(self, current: str | Json, choose: Choose) -> list[ft.Control]:
        shell, t = self._shell, self._shell.t

        def take(deck: str | Json) -> None:
            choose("deck", deck)
            shell.spawn(self._shelf.use(deck))

        def built_in(language: str) -> ft.Control:
            deck = BUILT_IN[language]
            return choice(
                f"{title_of(deck)} ({language})", partial(take, deck), chosen=deck == current
            )

        def saved(name: str, deck: Json) -> ft.Control:
            delete = icon_button(
                ft.Icons.DELETE_OUTLINE,
                t("roti.delete_deck", name=name),
                lambda: shell.spawn(self._shelf.delete(name)),
            )
            return row(choice(name, partial(take, deck), chosen=name == title_of(current)), delete)

        def close_editor(deck: Json | None) -> None:
            self._editor = None
            if deck:
                take(deck)
            shell.repaint()

        def edit(deck: str | Json | None) -> None:
            self._editor = Editor(shell, self._shelf, opened(deck) if deck else None, close_editor)
            shell.repaint()

        # A lobby's document names the deck but holds no card of it.
        editable = current if isinstance(current, str) or "cards" in current else self._shelf.last
        first, second, third, fourth = map(built_in, BUILT_IN)
        return [
            row(first, second, gap=4),
            row(third, fourth, gap=4),
            *(saved(*each) for each in self._shelf.saved.items()),
            *self._importer.view(lambda deck: take(deck.to_json())),
            row(
                button(t("roti.edit"), partial(edit, editable), expand=True),
                button(t("roti.new"), partial(edit, None), expand=True),
                gap=4,
            ),
        ]


def _description(deck: str | Json) -> str:
    if isinstance(deck, str):
        return opened(deck).description if deck in BUILT_IN.values() else ""
    return str(deck["info"].get("description", ""))


SETUP = DeckSetup
