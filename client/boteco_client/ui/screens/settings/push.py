"""Asking whether to send notices."""

import flet as ft

from boteco_client.state.context import Shell
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import acting, button
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint


def summons_offer(shell: Shell) -> list[ft.Control]:
    """Where someone is about to wait for friends, until they answer."""
    if shell.is_on_device or not shell.summons.is_worth_offering:
        return []
    decline = Do(shell.device.remember, declined_push=True)
    answers = row(_turn_on(shell), button(shell.t("action.not_now"), decline, expand=True))
    return [panel(hint(shell.t("summons.pitch")), answers)]


def summons_panel(shell: Shell) -> list[ft.Control]:
    t, summons = shell.t, shell.summons
    if not summons.is_served:
        return []
    if summons.is_on:
        control: ft.Control = button(t("summons.turn_off"), summons.turn_off)
    else:
        control = row(_turn_on(shell)) if shell.services.can_push else hint(t("summons.cannot"))
    return [panel(heading(t("summons.title")), hint(t("summons.pitch")), control)]


def _turn_on(shell: Shell) -> ft.Control:
    return acting(
        button(shell.t("summons.turn_on"), lambda: None, expand=True), shell.summons.turn_on
    )
