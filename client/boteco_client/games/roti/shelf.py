"""The decks that this device can reach: built in, saved here, or in the operator's folder."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from boteco.formats import FIRST_FORMAT, require_known_format
from boteco.games.roti.deck import BUILT_IN, Deck, built_in, deck_from, read_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco.model import Json
from boteco_client.locales import Words
from boteco_client.shell import Shell

_KEY = "boteco.decks"


class Shelf:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._stored = shell, shell.device.saved(_KEY)

    @property
    def saved(self) -> dict[str, Json]:
        saved: dict[str, Json] = self._stored.value.get("saved", {})
        return saved

    @property
    def last(self) -> str | Json:
        return self._stored.value.get("last") or BUILT_IN[self._shell.t.language]

    async def load(self) -> None:
        await self._stored.sync()
        require_known_format(self._stored.value)

    def use(self, deck: str | Json) -> None:
        self._change(lambda _: {"last": deck})

    async def save(self, deck: Deck, *, over: str | None = None) -> Deck | None:
        """Returns it as it was saved. It asks before replacing any deck but the one `over`."""
        await self.load()
        t = self._shell.t
        deck = replace(deck, name=deck.name or t("roti.untitled"))
        if deck.name != over and self.saved.get(deck.name) not in (None, deck.to_json()):
            asked, both = t("roti.name_taken", name=deck.name), t("roti.keep_both")
            if not (answer := await self._shell.notices.ask(asked, both, t("roti.replace"))):
                return None
            if answer == both:
                names = (f"{deck.name[:56]} {number}" for number in count(2))
                deck = replace(deck, name=next(n for n in names if n not in self.saved))
        self._change(lambda saved: {"saved": saved | {deck.name: deck.to_json()}})
        await self._stored.sync()
        return deck

    async def delete(self, name: str) -> None:
        t = self._shell.t
        if await self._shell.notices.ask(t("roti.delete_for_good", name=name), t("roti.delete")):
            self._change(lambda saved: {"saved": {k: d for k, d in saved.items() if k != name}})

    async def named(self, typed: str) -> str | Json | None:
        """A name from a link: a deck's, or its file's. It is never a path or an address."""
        name = re.sub(r"(?i)\.json$", "", typed.strip())
        if name in self.saved:
            return self.saved[name]
        known: list[tuple[str, str | Json]] = [(deck, deck) for deck in BUILT_IN.values()]
        for title, deck in [*known, *self.saved.items()]:
            if file_stem(title).casefold() == file_stem(name).casefold():
                return deck
        if re.fullmatch(r"\w[\w -]{0,63}", name) and (
            raw := await self._shell.site.deck_file(name)
        ):
            return read_deck(raw).to_json()
        return None

    def _change(self, changes: Callable[[Json], Json]) -> None:
        """`changes` is given the saved decks, as they are once another tab's are counted in."""

        def edit(stored: Json) -> Json:
            require_known_format(stored)
            return {"format": FIRST_FORMAT, "saved": {}} | stored | changes(stored.get("saved", {}))

        self._stored.edit(edit)


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-") or "deck"


def opened(deck: str | Json) -> Deck:
    return built_in(deck) if isinstance(deck, str) else deck_from(deck)


def title_of(deck: str | Json) -> str:
    if isinstance(deck, str):  # A later release may have more built in.
        return built_in(deck).name if deck in BUILT_IN.values() else deck
    return str(deck["info"]["nom"])


def in_words(t: Words, problem: Problem) -> str:
    said = t(f"roti.problem.{problem.key}", detail=problem.detail)
    if problem.place:
        return t("roti.at_line", line=problem.place[0], column=problem.place[1], problem=said)
    return t("roti.at_card", card=problem.card, problem=said) if problem.card else said


def explained(t: Words, refusal: BadDeck) -> str:
    return t("roti.cannot_read", cause=in_words(t, refusal.problem))
