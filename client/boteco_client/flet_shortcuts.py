"""Sparing Flet work that has no result, which is two fifths of what a paint costs.

This reaches into the pinned Flet. A test checks that a browser is sent the same with and without.
"""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

import flet as ft
from flet.controls import base_control, object_patch
from flet.controls.control_event import get_event_field_type
from flet.messaging.protocol import Message

_COMMON = ft.Container, ft.Image, ft.Semantics, ft.Stack, ft.Text, ft.TextButton, ft.Row, ft.Column
_event_types: dict[tuple[type, str], object] = {}


@cache
def take_shortcuts() -> list[tuple[object, str, object]]:
    """Once for the process. Returns each owner and name, with what Flet had there."""
    finders = SimpleNamespace(fields=_fields_in_use, is_dataclass=_is_dataclass)
    shortcuts: list[tuple[object, str, object]] = [
        *((kind, "__init__", _setting_only_what_is_given(kind)) for kind in _COMMON),
        (base_control, "get_event_field_type", _event_type),
        (object_patch, "dataclasses", finders),
        # Two debug logs, which are off: one is called at every step, one spells out each message.
        (object_patch, "logger", SimpleNamespace(debug=lambda *_: None)),
        (Message, "__repr__", object.__repr__),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in shortcuts]
    for shortcut in shortcuts:
        setattr(*shortcut)
    return originals


def _setting_only_what_is_given(kind: type[ft.Control]) -> Callable[..., None]:
    """Flet sets each of a control's sixty fields, only to find that it has its default."""
    fields = dataclasses.fields(kind)
    order = {field.name: place for place, field in enumerate(fields)}
    positional = [field.name for field in fields if not field.kw_only]
    factories = {it.name: it.default_factory for it in fields if callable(it.default_factory)}

    def construct(control: ft.Control, *args: object, ref: Any = None, **named: object) -> None:
        for name, make in factories.items():
            setattr(control, name, make())
        named.update(zip(positional, args, strict=False))
        for name in sorted(named, key=order.__getitem__):
            setattr(control, name, named[name])
        control.__post_init__(ref)

    return construct


def _fields_in_use(item: Any) -> Sequence[dataclasses.Field[Any]]:
    """Flet looks for children in all sixty, too."""
    if not hasattr(item, "_structural_fields"):
        return dataclasses.fields(item)
    names = item._structural_fields | item._values.keys() | item._dirty.keys()
    return [item.__dataclass_fields__[name] for name in names]


def _is_dataclass(item: object) -> bool:
    return hasattr(item, "__dataclass_fields__")


def _event_type(control: object, event: str) -> object:
    """Flet reads every annotation of a control's class again at each event."""
    if (known := (type(control), event)) not in _event_types:
        _event_types[known] = get_event_field_type(control, event)
    return _event_types[known]
