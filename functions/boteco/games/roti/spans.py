"""Turns a card into styled text. Names are put in after tags are read, so no name is a tag."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from boteco.games.roti.templates import PlayerName, parse, roll

_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline"}
# A deck's text holds no control character, so these can mark where names and drinks go.
_PLACEHOLDER = re.compile(r"\x00(\d+)\x01")
_TAG = re.compile(
    r"(?P<hidden><!--.*?-->|<(script|style)(?=[\s/>])[^<>]*>.*?(?:</\2\s*>|\Z))"
    r"|(?P<beer><i\s[^<>]*\bfa-beer\b[^<>]*(?:/>|>\s*</i\s*>))"
    r"|<(?P<closes>/?)(?P<name>[a-z][a-z0-9]*)(?:[\s/][^<>]*)?>",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Span:
    text: str = ""
    drinks: int | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False


def expand(content: str, names: Sequence[str], rng: Random) -> tuple[Span, ...]:
    """Fills in a card's template. `names` replace `{j1}`, `{j2}` and `{j3}`."""
    parts = list(roll(parse(content), rng))
    text = "".join(
        part if isinstance(part, str) else f"\x00{n}\x01" for n, part in enumerate(parts)
    )
    open_tags: Counter[str] = Counter()

    def span(text: str = "", drinks: int | None = None) -> Span:
        return Span(
            text, drinks, open_tags["bold"] > 0, open_tags["italic"] > 0, open_tags["underline"] > 0
        )

    def between_tags(fragment: str) -> Iterator[Span]:
        for index, piece in enumerate(_PLACEHOLDER.split(fragment)):
            # `split` alternates between text and the number inside a placeholder.
            part = parts[int(piece)] if index % 2 else without_controls(html.unescape(piece))
            if isinstance(part, int):
                yield span(drinks=part)
            elif part:
                yield span(names[part.player] if isinstance(part, PlayerName) else part)

    spans: list[Span] = []
    position = 0
    for tag in _TAG.finditer(text):
        spans += between_tags(text[position : tag.start()])
        position, name = tag.end(), (tag["name"] or "").lower()
        if tag["beer"]:
            spans.append(span(drinks=1))
        elif name == "br":
            spans.append(span("\n"))
        elif style := _STYLES.get(name):
            open_tags[style] = max(0, open_tags[style] + (-1 if tag["closes"] else 1))
    return (*spans, *between_tags(text[position:]))


def dropped_markup(content: str) -> list[str]:
    """Lists the tags and comments in a card's text that `expand` leaves out, once each."""
    shown = (*_STYLES, "br")
    tags = (tag for tag in _TAG.finditer(content) if not tag["beer"])
    dropped: dict[str, str] = {}
    for tag in tags:
        if (name := (tag["name"] or tag[0]).lower()) not in shown:
            dropped.setdefault(name, tag[0])
    return list(dropped.values())


def to_plain_text(spans: Iterable[Span], *, alcohol_free: bool = False) -> str:
    """Writes drinks as signs that need no translation."""
    unit = " pt" if alcohol_free else "🍺"
    return "".join(span.text if span.drinks is None else f"{span.drinks}{unit}" for span in spans)


def without_controls(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text.replace("\t", " "))
