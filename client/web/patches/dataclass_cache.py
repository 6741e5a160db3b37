"""Moves the slow parts of `dataclasses` from each start of the hosted site to its build.

Flet defines over 200 dataclasses as it is imported. docs/web.md has the time that this saves.
Tested by test_dataclasses_still_uses_the_precompiled_methods.
"""

import ast
import dataclasses
from hashlib import md5
from types import CodeType

COMPILED: dict[bytes, CodeType] = {}
"""The methods that `dataclasses` generates as text, by the digest of that text."""


def patch_dataclasses() -> None:
    """Makes `dataclasses` look its methods up in `COMPILED`, and add those that are missing."""

    def exec_cached(source: str, *scopes: dict[str, object]) -> None:
        digest = md5(source.encode()).digest()
        if digest not in COMPILED:
            COMPILED[digest] = compile(source, "<string>", "exec")
        exec(COMPILED[digest], *scopes)

    vars(dataclasses)["exec"] = exec_cached


def add_placeholder_docstrings(module: ast.Module) -> None:
    """The build drops docstrings, and `dataclasses` is slow to generate one that is missing."""
    for node in ast.walk(module):
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse("__doc__ = '-'").body
