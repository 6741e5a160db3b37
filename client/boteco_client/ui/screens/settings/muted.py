"""The people whom the player has muted."""

import flet as ft

from boteco.tables.views import Person
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.muting import unmute
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


def muted_panel(ctx: AppContext) -> list[ft.Control]:
    t = ctx.t
    people = [Person(uid=uid, name=name) for uid, name in ctx.device.profile.muted.items()]
    if not people:
        return []
    rows = (_person(ctx, each) for each in reversed(people))
    return [panel(heading(t("moderation.muted_people")), muted(t("moderation.muted_help")), *rows)]


def _person(ctx: AppContext, who: Person) -> ft.Control:
    label = ctx.t("moderation.unmute")
    undo = button(label, Action(unmute, ctx, who), name=f"{label}: {who.name}", subject=who.uid)
    return row(text(who.name, bold=True, lines=2, expand=True), undo)
