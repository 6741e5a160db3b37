"""What a card's braces mean: names, drinks and choices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from boteco.games.roti.problems import BadDeck, Problem

MAX_DEPTH = 8
MOST_NAMED = 3
"""A card names `{j1}` to `{j3}`."""


@dataclass(frozen=True)
class Name:
    player: int
    """0 for whoever drew the card."""


@dataclass(frozen=True)
class Drinks:
    fewest: int
    most: int


@dataclass(frozen=True)
class Choice:
    options: tuple["Template", ...]


Template = tuple[str | Name | Drinks | Choice, ...]


@dataclass
class _Group:
    start: int
    options: list[list[str | Name | Drinks | Choice]] = field(default_factory=lambda: [[]])


def parse(content: str, warnings: list[Problem] | None = None) -> Template:
    warnings = [] if warnings is None else warnings
    paired, groups, done = _paired_braces(content), [_Group(0)], 0
    for mark in re.finditer(r"[{|}]", content):
        if mark.start() not in paired and (mark[0] != "|" or len(groups) == 1):
            if mark[0] != "|":
                warnings.append(Problem("unpaired", mark[0]))
            continue
        groups[-1].options[-1] += filter(None, [content[done : mark.start()]])
        done = mark.end()
        if mark[0] == "{":
            groups.append(_Group(mark.start()))
            if len(groups) > MAX_DEPTH + 1:
                raise BadDeck(Problem("too_deep", MAX_DEPTH))
        elif mark[0] == "|":
            groups[-1].options.append([])
        else:
            group = groups.pop()
            groups[-1].options[-1].append(_meaning(content[group.start : done], group, warnings))
    return (*groups[0].options[0], *filter(None, [content[done:]]))


def players_needed(template: Template) -> int:
    """`{j3}` alone needs three, as it is never the drawer or `{j2}`."""
    names = (part.player + 1 for part in template if isinstance(part, Name))
    options = (each for part in template if isinstance(part, Choice) for each in part.options)
    return max([1, *names, *map(players_needed, options)])


def roll(template: Template, rng: Random) -> Iterator[str | Name | int]:
    """The card with its choices made and its drinks counted."""
    for part in template:
        if isinstance(part, Choice):
            yield from roll(rng.choice(part.options), rng)
        else:
            yield rng.randint(part.fewest, part.most) if isinstance(part, Drinks) else part


def _paired_braces(content: str) -> set[int]:
    opened: list[int] = []
    paired: set[int] = set()
    for brace in re.finditer(r"[{}]", content):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            paired |= {opened.pop(), brace.start()}
    return paired


def _meaning(typed: str, group: _Group, warnings: list[Problem]) -> str | Name | Drinks | Choice:
    if len(group.options) > 1 and any(group.options):
        return Choice(tuple(tuple(option) for option in group.options if option))
    if typed == "{b}":
        return Drinks(1, 1)
    if name := re.fullmatch(r"\{j([123])\}", typed):
        return Name(int(name[1]) - 1)
    if amounts := re.fullmatch(r"\{b([0-9]{1,6})-([0-9]{1,6})\}", typed):
        fewest, most = sorted(map(int, amounts.groups()))
        if fewest != int(amounts[1]):
            warnings.append(Problem("reversed", typed))
        return Drinks(fewest, most)
    warnings.append(Problem("not_a_template", typed))
    return typed
