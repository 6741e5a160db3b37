"""Joining two tabs' edits of one text."""

from typing import NamedTuple


class _Change(NamedTuple):
    start: int
    end: int
    typed: str


def merge_text(base: str, mine: str, theirs: str) -> str:
    """Applies both changes to `base`. Where they touch the same place, both texts are kept."""
    if base in (mine, theirs) or mine == theirs:
        return theirs if mine == base else mine
    first, second = sorted((_change(base, theirs), _change(base, mine)), key=lambda it: it.start)
    between, rest = base[first.end : second.start], base[max(first.end, second.end) :]
    return base[: first.start] + first.typed + between + second.typed + rest


def _change(before: str, after: str) -> _Change:
    start = _common_length(before, after)
    same_end = _common_length(before[start:][::-1], after[start:][::-1])
    return _Change(start, len(before) - same_end, after[start : len(after) - same_end])


def _common_length(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)
