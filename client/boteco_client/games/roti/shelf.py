"""The decks that this device can reach: built in, saved here, or in the operator's folder."""

import json
import re

from boteco.formats import FIRST_FORMAT, require_known_format
from boteco.games.roti.deck import BUILT_IN, Deck, built_in, deck_from, read_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco.model import Json
from boteco_client.locales import Words
from boteco_client.shell import Shell

_KEY = "boteco.decks"


class Shelf:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.saved: dict[str, Json] = {}
        self.last: str | Json = BUILT_IN[shell.t.language]

    async def load(self) -> None:
        stored = json.loads(await self._shell.recall(_KEY) or "{}")
        require_known_format(stored)
        self.saved, self.last = stored.get("saved", {}), stored.get("last") or self.last

    async def use(self, deck: str | Json) -> None:
        await self.load()
        self.last = deck
        await self._store()

    async def save(self, deck: Deck) -> None:
        await self.load()
        self.saved[deck.name] = deck.to_json()
        await self._store()

    async def delete(self, name: str) -> None:
        await self.load()
        self.saved.pop(name, None)
        await self._store()

    async def named(self, typed: str) -> str | Json | None:
        """A name from a link. It is never a path or an address."""
        name = re.sub(r"(?i)\.json$", "", typed.strip())
        if name.casefold() in BUILT_IN.values():
            return name.casefold()
        for title, deck in self.saved.items():
            if title.casefold() == name.casefold():
                return deck
        if re.fullmatch(r"\w[\w -]{0,63}", name) and (
            raw := await self._shell.site.deck_file(name)
        ):
            return read_deck(raw).to_json()
        return None

    async def _store(self) -> None:
        stored = {"format": FIRST_FORMAT, "saved": self.saved, "last": self.last}
        await self._shell.store(_KEY, json.dumps(stored, ensure_ascii=False))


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


def explained(shell: Shell, refusal: BadDeck) -> str:
    return shell.t("roti.cannot_read", cause=in_words(shell.t, refusal.problem))
