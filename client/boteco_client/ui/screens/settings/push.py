"""Turning push notifications on and off."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.settings.transfer import transfer_offer
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button, with_client_action
from boteco_client.ui.widgets.text import heading, muted


def push_offer(ctx: AppContext) -> list[ft.Control]:
    """Offers push notifications to someone who is about to wait, until they answer.

    A browser that cannot show them is offered the way to one that can.
    """
    if ctx.is_on_device:
        return []
    if (transfer := transfer_offer(ctx)) or not ctx.push.should_offer:
        return transfer
    decline = Action(ctx.device.update_profile, declined_push=True)
    answers = row(_turn_on(ctx), button(ctx.t("action.not_now"), decline, expand=True))
    return [panel(muted(ctx.t("push.pitch")), answers)]


def push_panel(ctx: AppContext) -> list[ft.Control]:
    t, push = ctx.t, ctx.push
    if not push.is_available:
        return []
    if push.is_on:
        control: ft.Control = button(t("push.turn_off"), push.unsubscribe)
    else:
        control = row(_turn_on(ctx)) if ctx.platform.can_push else muted(t("push.cannot"))
    return [panel(heading(t("push.title")), muted(t("push.pitch")), control)]


def _turn_on(ctx: AppContext) -> ft.Control:
    return with_client_action(
        button(ctx.t("push.turn_on"), lambda: None, expand=True), ctx.push.subscribe_action
    )
