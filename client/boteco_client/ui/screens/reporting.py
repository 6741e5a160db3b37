"""The button that reports a table."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.reporting import report_table
from boteco_client.ui.widgets.controls import button


def report_table_button(ctx: AppContext, code: str) -> ft.Control:
    report = Action(report_table, ctx, code)
    return button(ctx.t("moderation.report_table"), report, icon=ft.Icons.OUTLINED_FLAG)
