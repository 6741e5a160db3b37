"""Sparing Flet work that has no result, in building, comparing and sending controls.

This reaches into the pinned Flet. A test checks that a browser is sent the same with and without.
"""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any
from weakref import ref

import flet as ft
from flet.controls import base_control, object_patch
from flet.controls.control_event import get_event_field_type
from flet.messaging.protocol import Message

# Most of what is drawn. None has code of its own to run as it is built, compared or mounted.
_PLAIN = {
    *(ft.Column, ft.Container, ft.Row, ft.Stack),
    *(ft.Icon, ft.Image, ft.Text),
    *(ft.GestureDetector, ft.MergeSemantics, ft.Semantics, ft.TextButton),
}
_SCALARS = {str, bytes, int, float, bool}
_event_types: dict[tuple[type, str], object] = {}


@cache
def take_shortcuts() -> list[tuple[object, str, object]]:
    """Once for the process. Returns each owner and name, with what Flet had there."""
    finders = SimpleNamespace(fields=_fields_in_use, is_dataclass=_is_dataclass)
    shortcuts: list[tuple[object, str, object]] = [
        *((kind, "__init__", _setting_only_what_is_given(kind)) for kind in _PLAIN),
        (base_control, "get_event_field_type", _event_type),
        (object_patch, "DiffBuilder", _Comparison),
        (object_patch, "dataclasses", finders),
        # Two debug logs, which are off: one is called at every step, one spells out each message.
        (object_patch, "logger", SimpleNamespace(debug=lambda *_: None)),
        (Message, "__repr__", object.__repr__),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in shortcuts]
    for shortcut in shortcuts:
        setattr(*shortcut)
    return originals


class _Comparison(object_patch.DiffBuilder):
    """Flet unmounts a control and mounts its successor, where one can take the other's place."""

    @cached_property
    def _mounted(self) -> Any:
        return self.dst_doc.page.session.index

    def _compare_dataclasses(
        self, parent: Any, path: list[Any], src: Any, dst: Any, frozen: bool
    ) -> None:
        if not frozen or type(dst) not in _PLAIN:
            return super()._compare_dataclasses(parent, path, src, dst, frozen)
        dst._parent = ref(parent)
        if src is dst:
            return None
        dst._i, dst._frozen, self._mounted[src._i] = src._i, True, dst
        if "controls" in dst._structural_fields:
            self._compare_values(dst, path, "controls", src.controls, dst.controls, frozen)
        before, after = src._values, dst._values
        for name in before | after:
            default = dst._prop_defaults[name]
            old, new = before.get(name, default), after.get(name, default)
            if name in dst._event_fields:
                old, new = old is not None, new is not None
            if old is not new and (type(new) not in _SCALARS or old != new):
                self._compare_values(dst, path, name, old, new, frozen)
        return None


def _setting_only_what_is_given(kind: type[ft.Control]) -> Callable[..., None]:
    """Flet sets each of a control's sixty fields, only to find that it has its default."""
    fields = dataclasses.fields(kind)
    order = {field.name: place for place, field in enumerate(fields)}
    positional = [field.name for field in fields if not field.kw_only]
    factories = {it.name: it.default_factory for it in fields if callable(it.default_factory)}

    def construct(control: ft.Control, *args: object, **named: Any) -> None:
        reference = named.pop("ref", None)
        for name, make in factories.items():
            setattr(control, name, make())
        named.update(zip(positional, args, strict=False))
        for name in sorted(named, key=order.__getitem__):
            setattr(control, name, named[name])
        control.__post_init__(reference)

    return construct


def _fields_in_use(item: Any) -> Sequence[dataclasses.Field[Any]]:
    """Flet looks for children and changes in all sixty, too."""
    if not hasattr(item, "_structural_fields"):
        return dataclasses.fields(item)
    holders = (name for name, value in item._values.items() if type(value) not in _SCALARS)
    names = {*holders, *item._structural_fields, *item._dirty} - {"_i", "_c", "_internals"}
    return [item.__dataclass_fields__[name] for name in names]


def _is_dataclass(item: object) -> bool:
    return hasattr(item, "__dataclass_fields__")


def _event_type(control: object, event: str) -> object:
    """Flet reads every annotation of a control's class again at each event."""
    if (known := (type(control), event)) not in _event_types:
        _event_types[known] = get_event_field_type(control, event)
    return _event_types[known]
