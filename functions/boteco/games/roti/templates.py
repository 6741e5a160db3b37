"""Parses the braces in a card's text: players' names, drinks and alternatives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from boteco.games.roti.problems import BadDeck, Problem

MAX_DEPTH = 8
MAX_NAMED_PLAYERS = 3
"""A card names `{j1}` to `{j3}`."""


@dataclass(frozen=True)
class PlayerName:
    player: int
    """0 for whoever drew the card."""


@dataclass(frozen=True)
class Drinks:
    fewest: int
    most: int


@dataclass(frozen=True)
class Alternatives:
    options: tuple["Template", ...]


_Part = str | PlayerName | Drinks | Alternatives
Template = tuple[_Part, ...]


@dataclass
class _OpenBrace:
    start: int
    options: list[list[_Part]] = field(default_factory=lambda: [[]])


def parse(content: str, warnings: list[Problem] | None = None) -> Template:
    warnings = [] if warnings is None else warnings
    paired, stack, position = _paired_braces(content), [_OpenBrace(0)], 0
    for token in re.finditer(r"[{|}]", content):
        if token[0] == "|" and len(stack) == 1:  # Outside braces it is ordinary text.
            continue
        if token[0] != "|" and token.start() not in paired:
            warnings.append(Problem("unpaired", token[0]))
            continue
        if text := content[position : token.start()]:
            stack[-1].options[-1].append(text)
        position = token.end()
        if token[0] == "{":
            stack.append(_OpenBrace(token.start()))
            if len(stack) > MAX_DEPTH + 1:
                raise BadDeck(Problem("too_deep", MAX_DEPTH))
        elif token[0] == "|":
            stack[-1].options.append([])
        else:
            brace = stack.pop()
            stack[-1].options[-1].append(
                _interpret_braces(content[brace.start : position], brace, warnings)
            )
    if text := content[position:]:
        stack[0].options[0].append(text)
    return tuple(stack[0].options[0])


def players_needed(template: Template) -> int:
    """Even on its own `{j3}` needs three players, as it is never the drawer or `{j2}`."""
    names = (part.player + 1 for part in template if isinstance(part, PlayerName))
    options = (each for part in template if isinstance(part, Alternatives) for each in part.options)
    return max([1, *names, *map(players_needed, options)])


def roll(template: Template, rng: Random) -> Iterator[str | PlayerName | int]:
    """Yields the template's parts, with an alternative and a number of drinks picked at random."""
    for part in template:
        if isinstance(part, Alternatives):
            yield from roll(rng.choice(part.options), rng)
        else:
            yield rng.randint(part.fewest, part.most) if isinstance(part, Drinks) else part


def _paired_braces(content: str) -> set[int]:
    """Returns the offsets of the braces that have a partner."""
    opened: list[int] = []
    paired: set[int] = set()
    for brace in re.finditer(r"[{}]", content):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            paired |= {opened.pop(), brace.start()}
    return paired


def _interpret_braces(typed: str, brace: _OpenBrace, warnings: list[Problem]) -> _Part:
    if len(brace.options) > 1 and any(brace.options):
        return Alternatives(tuple(tuple(option) for option in brace.options if option))
    if typed == "{b}":
        return Drinks(1, 1)
    if name := re.fullmatch(r"\{j([123])\}", typed):
        return PlayerName(int(name[1]) - 1)
    if amounts := re.fullmatch(r"\{b([0-9]{1,6})-([0-9]{1,6})\}", typed):
        fewest, most = sorted(map(int, amounts.groups()))
        if fewest != int(amounts[1]):
            warnings.append(Problem("reversed", typed))
        return Drinks(fewest, most)
    warnings.append(Problem("not_a_template", typed))
    return typed
