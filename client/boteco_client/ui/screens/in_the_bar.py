"""What Home and a club offer to friends who are round one table."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.screen_guide import guide_button
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading


def in_the_bar(ctx: AppContext, club: str | None = None) -> ft.Control:
    """`club` is the code of the club whose page it is on."""
    tv = guide_button(ctx, None if club else Action(ctx.navigation.go, "/tv"))
    tv.expand = True
    keep_score = Action(ctx.navigation.go, f"/score?club={club}" if club else "/score")
    sheets = button(ctx.t("scorekeeper.title"), keep_score, icon=ft.Icons.EDIT_NOTE, expand=True)
    return panel(heading(ctx.t("home.in_the_bar")), row(tv, sheets))
