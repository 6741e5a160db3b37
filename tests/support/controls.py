"""Reading a tree of Flet controls as a player would."""

import flet as ft

from boteco_client.ui.widgets.taps import Tap

MODALS = ("question",)
"""The keys of the layers that take every tap while they are open, topmost last."""


def children_of(control):
    content = getattr(control, "content", None)
    return [content] if isinstance(content, ft.Control) else getattr(control, "controls", [])


def walk(control):
    yield control
    for child in children_of(control):
        yield from walk(child)


def action_of(control):
    action = getattr(control, "on_click", None) or getattr(control, "on_change", None)
    return action if isinstance(action, Tap) else None


def words_in(control):
    """Returns the text that a screen reader would say."""
    label = getattr(control, "semantics_label", None)
    if isinstance(control, ft.Semantics | ft.TextField):
        label = control.label
    if label == "":  # Screen readers skip it.
        return []
    if label or isinstance(control, ft.Text):
        return [label or control.value]
    return [words for child in children_of(control) for words in words_in(child)]


def name_of(control):
    return " ".join(words_in(control)) or action_of(control).subject
