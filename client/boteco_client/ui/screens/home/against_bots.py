"""A table that nobody else joins: against bots, or a party on one phone."""

import asyncio

import flet as ft

from boteco.games.bots import bots_for
from boteco.tables.commands import AddBot, Create
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.games.setup import PlayerCount
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar, loading_page
from boteco_client.ui.screens.home.form import TableForm
from boteco_client.ui.screens.profile import confirmed_name, identity_form
from boteco_client.ui.screens.table_settings import takes_bots
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button, choice, stepper
from boteco_client.ui.widgets.options import set_one
from boteco_client.ui.widgets.text import muted
from boteco_client.ui.widgets.wide import wide_page

_DEFAULTS = {"bots": 3, "level": "steady"}


class AgainstBotsScreen(Screen):
    """The home screen's quick-play button uses what was last chosen here."""

    def __init__(self, ctx: AppContext, game: str) -> None:
        self._ctx, self.form = ctx, TableForm(ctx, game, f"{game} alone", _DEFAULTS)
        self._asks_name = not ctx.device.name.text
        self._opening: asyncio.Future[str] | None = None

    async def run(self) -> None:
        await self.form.load()

    def view(self) -> ft.Control:
        ctx, t, form = self._ctx, self._ctx.t, self.form
        if not form.options:
            return loading_page(ctx)
        player_count = PlayerCount(people=1, bots=form.settings["bots"])
        who = [*([identity_form(ctx)] if self._asks_name else []), self._bots()]
        rules = form.setup.form(form.options, form.choose_options, player_count)
        note = muted(t("bots.remembered"), centered=True)
        return wide_page(
            "against-bots",
            ctx.device.size,
            [[*who, rules, note]],
            [[*who, note], [rules]],
            bar=back_bar(ctx, t(f"{form.game.name}.title")),
            foot=row(button(t("bots.play"), self.play, primary=True, expand=True)),
        )

    async def play(self) -> None:
        ctx = self._ctx
        name = confirmed_name(ctx)
        if self._opening is None or self._opening.done():
            self._opening = ctx.connection.outbox.run_to_completion(self._open_table(name))
        ctx.navigation.go(ctx.table_address(await self._opening))

    def _bots(self) -> ft.Control:
        t, form, chosen = self._ctx.t, self.form, self.form.settings
        levels = (
            choice(
                t(f"bot.{level}"),
                Action(form.choose_settings, {"level": level}),
                chosen=level == chosen["level"],
            )
            for level in bots_for(form.game)
        )
        allowed = range(form.game.players[0] - 1, form.game.players[-1])
        count = Action(set_one, form.choose_settings, "bots")
        return panel(
            stepper(t, t("bots.count"), t("bots.count_help"), chosen["bots"], allowed, count),
            row(*levels, gap=4),
        )

    async def _open_table(self, name: str) -> str:
        ctx, game, chosen = self._ctx, self.form.game.name, self.form.settings
        bots = chosen["bots"] if takes_bots(game) else 0
        create = Create(
            game=game,
            name=name,
            color=ctx.device.profile.color,
            avatar=ctx.device.profile.avatar,
            seats=bots + 1 if bots else None,
            options=self.form.options,
            hints=bool(bots),
        )
        code: str = (await ctx.send(create))["table"]
        for _ in range(bots):
            await ctx.send(AddBot(table=code, level=chosen["level"]))
        return code
