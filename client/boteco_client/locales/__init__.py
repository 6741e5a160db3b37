"""Every string that a player reads, in a folder for each language and a TOML file for each topic.

A key is the file's name, then the path within it; `common.toml` adds no prefix. A table of `one`
and `other` is a plural, chosen by the `count` argument, which may be a fraction.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.cards import Card, rank_of, suit_of

_IS_SINGULAR: dict[str, Callable[[float], bool]] = {
    "en": lambda count: count == 1,
    "pt": lambda count: 0 < count < 2,
    "es": lambda count: count == 1,
    "fr": lambda count: count < 2,
}
LANGUAGES = tuple(_IS_SINGULAR)


class Translator(NamedTuple):
    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        strings, count = catalogue(self.language), values.get("count")
        if key not in strings and isinstance(count, int | float):
            key += ".one" if _IS_SINGULAR[self.language](count) else ".other"
        if isinstance(count, float):
            values["count"] = f"{count:g}".replace(".", self("app.decimal_point"))
        return strings[key].format_map(values)

    def has(self, key: str) -> bool:
        """A later release may send an event or a name that this one has no string for."""
        strings = catalogue(self.language)
        return key in strings or f"{key}.other" in strings

    def card(self, card: Card) -> str:
        if card == "joker":
            return self("card.joker")
        rank, suit = self(f"rank.{rank_of(card)}"), self(f"suit.{suit_of(card)}")
        return self("card.named", rank=rank, suit=suit)

    def cards(self, cards: Iterable[Card]) -> str:
        return ", ".join(map(self.card, cards))

    def refusal(self, refusal: Refusal, game: str | None = None) -> str:
        strings = catalogue(self.language)
        keys = f"{game}.refusal.{refusal.code}", f"refusal.{refusal.code}"
        return next((self(key) for key in keys if key in strings), refusal.message)


def translator_for(preferred: Iterable[str | None]) -> Translator:
    return Translator(
        next((language for language in preferred if language in LANGUAGES), None) or "en"
    )


@cache
def catalogue(language: str) -> dict[str, str]:
    strings: dict[str, str] = {}
    for file in (files(__name__) / language).iterdir():
        name = file.name.removesuffix(".toml")
        tree = tomllib.loads(file.read_text(encoding="utf-8"))
        strings.update(_flatten(tree if name == "common" else {name: tree}))
    return strings


def _flatten(tree: Json, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def for_scripts(*prefixes: str) -> dict[str, dict[str, str]]:
    """Returns the strings with these prefixes, by language, for the page's JavaScript."""
    return {
        language: {k: v for k, v in catalogue(language).items() if k.startswith(prefixes)}
        for language in LANGUAGES
    }
