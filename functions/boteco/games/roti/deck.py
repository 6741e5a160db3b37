"""A deck, checked and tidied, whether it came from a file, an editor or a command."""

import json
import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files

from boteco.core.models import Json
from boteco.games.roti.files import MAX_BYTES, read_json, too_large
from boteco.games.roti.problems import BadDeck, Problem
from boteco.games.roti.spans import without_controls
from boteco.games.roti.templates import MOST_NAMED, parse, players_needed

MAX_CARDS = 2000
MAX_CHARACTERS = 1000
TYPES = ("action", "question", "spin", "role", "regle")
BUILT_IN = {"en": "last-orders", "pt": "saideira", "es": "sobremesa", "fr": "comptoir"}
"""A name for each language."""


@dataclass(frozen=True)
class DeckCard:
    type: str
    content: str
    count: int = 1
    skip: int = 1
    players: int = 1

    def blanked(self) -> "DeckCard":
        """As likely to be drawn, by as many players, but with nothing on it."""
        content = "?" if self.players == 1 else f"{{j{self.players}}}"
        return DeckCard("", content, self.count, players=self.players)

    def to_json(self) -> Json:
        numbers = {"count": self.count, "skipTurn": self.skip}
        return {"type": self.type, "content": self.content} | {
            k: n for k, n in numbers.items() if n != 1
        }


@dataclass(frozen=True)
class Deck:
    name: str
    description: str
    cards: tuple[DeckCard, ...]
    warnings: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def size(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def info(self) -> Json:
        return {"nom": self.name} | ({"description": self.description} if self.description else {})

    def copies_for(self, players: int) -> tuple[int, ...]:
        """Of each card; none of one that needs more players."""
        return self._copies[min(players, MOST_NAMED) - 1]

    @cached_property
    def _copies(self) -> list[tuple[int, ...]]:
        return [
            tuple(card.count if card.players <= players else 0 for card in self.cards)
            for players in range(1, MOST_NAMED + 1)
        ]

    def to_json(self) -> Json:
        return {"info": self.info, "cards": [card.to_json() for card in self.cards]}


def read_deck(raw: bytes) -> Deck:
    return parse_deck(read_json(raw))


@cache
def built_in(name: str) -> Deck:
    if name not in BUILT_IN.values():
        raise BadDeck(Problem("not_built_in", ", ".join(BUILT_IN.values())))
    return read_deck((files("boteco.games.roti") / "decks" / f"{name}.json").read_bytes())


def parse_deck(raw: object) -> Deck:
    top = _fields(raw)
    if not isinstance(entries := top.get("cards"), list):
        raise BadDeck(Problem("not_a_deck"))
    if len(entries) > MAX_CARDS:
        raise _too_many()
    cards, warnings = [], []
    for number, entry in enumerate(entries, 1):
        notes: list[Problem] = []
        try:
            cards.append(parse_card(entry, notes))
        except BadDeck as refusal:
            raise BadDeck(replace(refusal.problem, card=number)) from None
        warnings += [replace(note, card=number) for note in notes]
    info = _fields(top.get("info"))
    name = _text(info.get("nom") or info.get("name") or info.get("nometendu"))[:60]
    deck = Deck(
        name,
        _text(info.get("description") or info.get("nometendu"))[:300],
        tuple(cards),
        tuple(warnings),
    )
    if not deck.size:
        raise BadDeck(Problem("no_cards"))
    if deck.size > MAX_CARDS:
        raise _too_many()
    if (
        len(json.dumps(deck.to_json(), ensure_ascii=False, separators=(",", ":")).encode())
        > MAX_BYTES
    ):
        raise too_large()
    return deck


def parse_card(entry: object, warnings: list[Problem]) -> DeckCard:
    fields = _fields(entry)
    content, kind = _text(fields.pop("content", None)), _text(fields.pop("type", None))
    if not content:
        raise BadDeck(Problem("no_content"))
    if len(content) > MAX_CHARACTERS:
        raise BadDeck(Problem("too_long", MAX_CHARACTERS))
    if _folded(kind) not in TYPES:
        warnings.append(Problem("unknown_type", kind[:30]))
    count, skip = (_number(key, fields.pop(key.lower(), None)) for key in ("count", "skipTurn"))
    warnings += [Problem("unknown_key", key[:30]) for key in fields]
    return DeckCard(
        _folded(kind)[:30], content, count, skip, players_needed(parse(content, warnings))
    )


def _fields(raw: object) -> Json:
    return {_folded(key): value for key, value in raw.items()} if isinstance(raw, dict) else {}


def _folded(word: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", word)).casefold()


def _text(value: object) -> str:
    text = str(value) if isinstance(value, str | int | float) else ""
    return unicodedata.normalize("NFC", without_controls(text)).strip()


def _number(key: str, value: object) -> int:
    if isinstance(value, list | dict):
        raise BadDeck(Problem("number", f'"{key}"'))
    typed = "" if value is None else str(value).strip()
    if not typed:
        return 1
    if whole := re.fullmatch(r"\+?(\d{1,9})(\.0*)?", typed):
        return int(whole[1])
    raise BadDeck(Problem("number", f'"{key}" ({typed[:30]})'))


def _too_many() -> BadDeck:
    return BadDeck(Problem("too_many", MAX_CARDS))
