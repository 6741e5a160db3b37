"""Validates and normalizes a deck, whether it came from a file, the editor or a command."""

import json
import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files

from boteco.core.models import Json
from boteco.games.roti.files import MAX_BYTES, read_json, too_large
from boteco.games.roti.problems import BadDeck, Problem
from boteco.games.roti.spans import dropped_markup, without_controls
from boteco.games.roti.templates import MAX_NAMED_PLAYERS, parse, players_needed

MAX_CARDS = 2000
MAX_CHARACTERS = 1000
MAX_NAME, MAX_DESCRIPTION = 60, 300
TYPES = ("action", "question", "spin", "role", "regle")
BUILT_IN = {"en": "last-orders", "pt": "saideira", "es": "sobremesa", "fr": "comptoir"}
"""The name of the built-in deck for each language."""


@dataclass(frozen=True)
class DeckCard:
    type: str
    content: str
    count: int = 1
    skip: int = 1
    """How many seats the turn moves on."""
    players: int = 1
    """How many players the card needs."""

    def redacted(self) -> "DeckCard":
        """Returns a card with no text, that is as likely to be drawn and needs as many players."""
        content = "?" if self.players == 1 else f"{{j{self.players}}}"
        return DeckCard("", content, self.count, players=self.players)

    def to_json(self) -> Json:
        numbers = {"count": self.count, "skipTurn": self.skip}
        non_default = {key: number for key, number in numbers.items() if number != 1}
        return {"type": self.type, "content": self.content} | non_default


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
        """Counts each card's copies. A card that needs more players has none."""
        return self._copies_by_players[min(players, MAX_NAMED_PLAYERS) - 1]

    @cached_property
    def _copies_by_players(self) -> list[tuple[int, ...]]:
        return [
            tuple(card.count if card.players <= players else 0 for card in self.cards)
            for players in range(1, MAX_NAMED_PLAYERS + 1)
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
    fields = _read_fields(raw)
    if not isinstance(entries := fields.get("cards"), list):
        raise BadDeck(Problem("not_a_deck"))
    if len(entries) > MAX_CARDS:
        raise _too_many()
    cards, warnings = [], []
    for number, entry in enumerate(entries, 1):
        card_warnings: list[Problem] = []
        try:
            cards.append(parse_card(entry, card_warnings))
        except BadDeck as refusal:
            raise BadDeck(replace(refusal.problem, card=number)) from None
        warnings += [replace(warning, card=number) for warning in card_warnings]
    info = _read_fields(fields.get("info"))
    name = _read_text(info.get("nom") or info.get("name") or info.get("nometendu"))
    description = _read_text(info.get("description") or info.get("nometendu"))
    deck = Deck(
        name[:MAX_NAME],
        description[:MAX_DESCRIPTION],
        tuple(cards),
        (*cut_warnings(name, description), *warnings),
    )
    if not deck.size:
        raise BadDeck(Problem("no_cards"))
    if deck.size > MAX_CARDS:
        raise _too_many()
    compact = json.dumps(deck.to_json(), ensure_ascii=False, separators=(",", ":"))
    if len(compact.encode()) > MAX_BYTES:
        raise too_large()
    return deck


def parse_card(entry: object, warnings: list[Problem]) -> DeckCard:
    fields = _read_fields(entry)
    content, kind = _read_text(fields.pop("content", None)), _read_text(fields.pop("type", None))
    if not content:
        raise BadDeck(Problem("no_content"))
    if len(content) > MAX_CHARACTERS:
        raise BadDeck(Problem("too_long", MAX_CHARACTERS))
    if _normalize_word(kind) not in TYPES:
        warnings.append(Problem("unknown_type", kind[:30]))
    count = _read_number("count", fields.pop("count", None))
    skip = _read_number("skipTurn", fields.pop("skipturn", None))
    warnings += [Problem("unknown_key", key[:30]) for key in fields]
    warnings += [Problem("dropped_tag", tag[:30]) for tag in dropped_markup(content)]
    return DeckCard(
        _normalize_word(kind)[:30], content, count, skip, players_needed(parse(content, warnings))
    )


def cut_warnings(name: str, description: str) -> list[Problem]:
    limits = (("name_cut", name, MAX_NAME), ("description_cut", description, MAX_DESCRIPTION))
    return [Problem(key, most) for key, text, most in limits if len(_read_text(text)) > most]


def _read_fields(raw: object) -> Json:
    if not isinstance(raw, dict):
        return {}
    return {_normalize_word(key): value for key, value in raw.items()}


def _normalize_word(word: str) -> str:
    """Drops case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", word)).casefold()


def _read_text(value: object) -> str:
    text = str(value) if isinstance(value, str | int | float) else ""
    return unicodedata.normalize("NFC", without_controls(text)).strip()


def _read_number(key: str, value: object) -> int:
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
