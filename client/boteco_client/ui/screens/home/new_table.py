"""Naming a table and choosing its house rules."""

import flet as ft

from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.tables.commands import Create
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.games.setup import PlayerCount
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar, loading_page
from boteco_client.ui.screens.home.form import TableForm
from boteco_client.ui.screens.profile import appearance_fields, identity_form
from boteco_client.ui.screens.table_settings import DEFAULTS, table_settings
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import alert, button, field, stepper
from boteco_client.ui.widgets.options import set_one
from boteco_client.ui.widgets.wide import wide_page

_USUAL_PLAYER_COUNT = PlayerCount(people=4)


class NewTableScreen(Screen):
    def __init__(self, ctx: AppContext, game: str) -> None:
        defaults = DEFAULTS | {"seats": get_game(game).default_seats}
        self._ctx, self._form = ctx, TableForm(ctx, game, game, defaults)
        self._title, self._asks_name = ctx.device.draft("title"), not ctx.device.name.text

    async def run(self) -> None:
        await self._form.load()
        if not self._ctx.is_on_device:
            await self._ctx.connection.site.load()

    def view(self) -> ft.Control:
        ctx, t, form = self._ctx, self._ctx.t, self._form
        if not form.options:
            return loading_page(ctx)
        if sheet := form.setup.sheet(form.choose_options):
            return sheet
        table = [
            *([alert(form.setup.problem)] if form.setup.problem else []),
            *([identity_form(ctx)] if self._asks_name else []),
            panel(row(field(t("new_table.title"), self._title)), *self._seats()),
        ]
        rules = form.setup.form(form.options, form.choose_options, _USUAL_PLAYER_COUNT)
        settings = table_settings(ctx, form.game.name, self._settings, form.choose_settings)
        return wide_page(
            "new-table",
            ctx.device.size,
            [[*table, rules, settings]],
            [[*table, settings], [rules]],
            bar=back_bar(ctx, t(f"{form.game.name}.title")),
            foot=row(button(t("new_table.open"), self._create, primary=True, expand=True)),
        )

    @property
    def _settings(self) -> Json:
        """The form may remember a public table from before the site turned those off."""
        settings, site = self._form.settings, self._ctx.connection.site
        return settings if site.has_public_tables else settings | {"listed": False}

    def _seats(self) -> list[ft.Control]:
        t, form = self._ctx.t, self._form
        if (seats := form.settings["seats"]) is None:
            return []
        label, about = t("table.people"), t("new_table.seats_help")
        choose = Action(set_one, form.choose_settings, "seats")
        return [stepper(t, label, about, seats, form.game.players, choose)]

    async def _create(self) -> None:
        ctx, form = self._ctx, self._form
        create = Create(
            game=form.game.name,
            title=self._title.text,
            options=form.options,
            **appearance_fields(ctx),
            **self._settings,
        )
        ctx.navigation.go(ctx.table_address((await ctx.send(create))["table"]))
