"""Creating a club, either empty or from the people of a finished table."""

import flet as ft

from boteco.clubs.commands import CreateClub
from boteco.core.errors import Refusal
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar
from boteco_client.ui.screens.profile import appearance_fields, identity_form
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.text import muted, text


class NewClubScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._table = ctx, ctx.navigation.route.query.get("table")
        self._title, self._asks_name = ctx.device.draft("club"), not ctx.device.name.text

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        form = panel(
            text(t("club.new.pitch")),
            row(field(t("club.new.name"), self._title, self._create)),
            muted(t("club.new.with_table" if self._table else "club.new.then_share")),
        )
        return page(
            "new-club",
            ctx.device.size[0],
            [*([identity_form(ctx)] if self._asks_name else []), form],
            bar=back_bar(ctx, t("club.new.title")),
            foot=row(button(t("club.new.create"), self._create, primary=True, expand=True)),
        )

    async def _create(self) -> None:
        ctx, zone = self._ctx, self._ctx.platform.time_zone
        create = CreateClub(
            title=self._title.text, time_zone=zone, table=self._table, **appearance_fields(ctx)
        )
        try:
            answer = await ctx.send(create)
        except Refusal as refusal:
            if refusal.code != "bad_time_zone":  # Some browsers name a zone that does not exist.
                raise
            ctx.toasts.show("")
            answer = await ctx.send(create.replace(time_zone="UTC"))
        self._title.replace()
        ctx.navigation.go(f"/c/{answer['club']}")
