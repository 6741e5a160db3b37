"""What a table's link shows to someone who is not a member."""

import flet as ft

from boteco.tables.commands import Spectate
from boteco.tables.views import Wish
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.table.preview import TablePreview
from boteco_client.state.table.session import TableSession
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.profile import (
    appearance_fields,
    confirmed_name,
    identity_form,
    join_as,
)
from boteco_client.ui.screens.reporting import report_table_button
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


def invitation(ctx: AppContext, session: TableSession, preview: TablePreview) -> ft.Control:
    t, game = ctx.t, ctx.t(f"{preview.game}.title")
    offers = {t("invitation.join"): Action(_join, ctx, session)} if preview.can_join else {}
    offers |= {label: Action(_watch, ctx, session, it) for label, it in preview.wishes(t).items()}
    best, *others = offers
    headline = t("invitation.removed") if session.was_removed else preview.headline(t)
    return page(
        "invitation",
        ctx.device.size[0],
        [
            heading(headline, theme.TITLE, theme.ACCENT, centered=True),
            text(" · ".join(filter(None, [preview.title, game])), theme.LARGE, centered=True),
            muted(t("invitation.with", names=", ".join(preview.names)), centered=True),
            identity_form(ctx, offers[best]),
            *([report_table_button(ctx, session.code)] if session.was_removed else []),
        ],
        bar=home_bar(ctx, "Boteco"),
        foot=column(
            row(button(best, offers[best], primary=True, expand=True)),
            row(*(button(label, offers[label], expand=True) for label in others)),
        ),
    )


async def _join(ctx: AppContext, session: TableSession) -> None:
    await session.enter(join_as(ctx, confirmed_name(ctx), session.code))


async def _watch(ctx: AppContext, session: TableSession, wants: Wish | None) -> None:
    await session.enter(Spectate(table=session.code, wants=wants, **appearance_fields(ctx)))
