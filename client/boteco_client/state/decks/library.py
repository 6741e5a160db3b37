"""The decks available on this device: built in, saved here, or in the operator's folder."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain, count

from boteco.core.formats import FORMAT, require_known_format
from boteco.core.models import Json
from boteco.games.roti.deck import BUILT_IN, Deck, built_in, parse_deck, read_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco_client.locales import Translator
from boteco_client.state.context import AppContext

_KEY = "boteco.decks"


class DeckLibrary:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._stored = ctx, ctx.device.stored_object(_KEY)

    @property
    def saved(self) -> dict[str, Json]:
        saved: dict[str, Json] = self._upgraded(self._stored.value)["saved"]
        return saved

    @property
    def last(self) -> str | Json:
        return self._upgraded(self._stored.value).get("last") or BUILT_IN[self._ctx.t.language]

    async def load(self) -> None:
        await self._stored.sync()
        require_known_format(self._stored.value)

    def use(self, deck: str | Json) -> None:
        self._change(lambda _: {"last": deck})

    async def save(self, deck: Deck, *, over: str | None = None) -> Deck | None:
        """Returns the deck as saved, or None if the player cancels.

        It asks before replacing a deck, unless `over` is that deck's fingerprint.
        """
        await self.load()
        t = self._ctx.t
        deck = replace(deck, name=deck.name or t("roti.untitled"))
        there = self.saved.get(deck.name)
        if there not in (None, deck.to_json()) and fingerprint(there) != over:
            asked, both = t("roti.name_taken", name=deck.name), t("roti.keep_both")
            overwrite = t("roti.replace")
            answer = await self._ctx.toasts.ask(asked, both, overwrite, destructive=overwrite)
            if not answer:
                return None
            await self.load()  # Another tab may have saved a deck meanwhile.
            if answer == both:
                deck = replace(deck, name=_free_name(deck.name, self.saved))
        self._change(lambda stored: {"saved": stored["saved"] | {deck.name: deck.to_json()}})
        await self._stored.sync()
        return deck

    async def delete(self, name: str) -> None:
        def without(stored: Json) -> Json:
            saved = dict(stored["saved"])
            was_last = saved.pop(name, None) == stored.get("last")
            return {"saved": saved} | ({"last": None} if was_last else {})

        t = self._ctx.t
        if await agrees_to_lose(self._ctx, t("roti.delete_for_good", name=name), t("roti.delete")):
            self._change(without)

    def find_cards(self, deck: str | Json) -> str | Json | None:
        """Finds the whole of a deck on this device, as a lobby's document holds only its name."""
        if isinstance(deck, str):
            return deck if deck in BUILT_IN.values() else None
        if "cards" in deck:
            return deck
        own = (each for each in (self.last, *self.saved.values()) if not isinstance(each, str))
        return next((each for each in own if each["info"] == deck["info"]), None)

    async def find_by_name(self, typed: str) -> str | Json | None:
        """Finds the deck that a link names. The name is never used as a path or an address."""
        name = re.sub(r"(?i)\.json$", "", typed.strip())
        if name in self.saved:
            return self.saved[name]
        known: list[tuple[str, str | Json]] = [(deck, deck) for deck in BUILT_IN.values()]
        for title, deck in [*known, *self.saved.items()]:
            if file_stem(title).casefold() == file_stem(name).casefold():
                return deck
        if re.fullmatch(r"\w[\w -]{0,63}", name) and (
            raw := await self._ctx.config.deck_file(name)
        ):
            return read_deck(raw).to_json()
        return None

    def _change(self, changes: Callable[[Json], Json]) -> None:
        """Applies `changes` to what is stored, including other tabs' changes."""

        def edit(stored: Json) -> Json:
            require_known_format(stored)
            stored = self._upgraded(stored)
            return stored | changes(stored)

        self._stored.edit(edit)

    def _upgraded(self, stored: Json) -> Json:
        """Migrates the first release's data, which kept an upload only as the last deck used."""
        if stored.get("saves_uploads"):
            return stored
        saved, last = stored.get("saved", {}), stored.get("last")
        if isinstance(last, dict) and last not in saved.values():
            name = _free_name(title_of(last) or self._ctx.t("roti.untitled"), saved)
            last = last | {"info": last["info"] | {"nom": name}}
            saved = saved | {name: last}
        upgraded = {"saved": saved, "last": last, "saves_uploads": True}
        return {"format": FORMAT} | stored | upgraded


async def agrees_to_lose(ctx: AppContext, question: str, answer: str, safe: str = "") -> bool:
    """Asks before something is lost. The highlighted answer is the `safe` one, which keeps it."""
    safe = safe or ctx.t("roti.keep")
    return await ctx.toasts.ask(question, safe, answer, destructive=answer) == answer


def _free_name(name: str, saved: Json) -> str:
    names = chain([name], (f"{name[:56]} {number}" for number in count(2)))
    return next(each for each in names if each not in saved)


def fingerprint(deck: Json | None) -> str:
    return sha256(json.dumps(deck, sort_keys=True).encode()).hexdigest()[:16]


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-") or "deck"


def load_deck(deck: str | Json) -> Deck:
    return built_in(deck) if isinstance(deck, str) else parse_deck(deck)


def title_of(deck: str | Json) -> str:
    if isinstance(deck, str):  # A later release may have more built-in decks.
        return built_in(deck).name if deck in BUILT_IN.values() else deck
    return str(deck["info"]["nom"])


def describe_problem(t: Translator, problem: Problem) -> str:
    said = t(f"roti.problem.{problem.key}", detail=problem.detail)
    if problem.place:
        return t("roti.at_line", line=problem.place[0], column=problem.place[1], problem=said)
    return t("roti.at_card", card=problem.card, problem=said) if problem.card else said


def describe_problems(t: Translator, problems: Sequence[Problem], most: int) -> list[str]:
    """Describes the first few, and counts the rest."""
    lines = [describe_problem(t, each) for each in problems[:most]]
    rest = len(problems) - len(lines)
    return [*lines, t("roti.more_warnings", count=rest)] if rest else lines


def describe_losses(t: Translator, deck: Deck) -> str:
    """Says what was typed in a deck but will not reach the players, if anything."""
    losses = [each for each in deck.warnings if each.loses_text]
    return "\n".join([t("roti.will_lose"), *describe_problems(t, losses, 2)]) if losses else ""


def describe_bad_deck(t: Translator, refusal: BadDeck) -> str:
    return t("roti.cannot_read", cause=describe_problem(t, refusal.problem))
