"""The home screen, where a player gives a name and then opens or joins a table."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

import flet as ft

from boteco.core.errors import Refusal
from boteco.games.registry import GAMES
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.navigation import find_claim_link, find_club_code, find_table_code
from boteco_client.state.tasks import run_together
from boteco_client.ui.games import emblem_for
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import sound_button
from boteco_client.ui.screens.home.lists import MyClubs, MyTables
from boteco_client.ui.screens.in_the_bar import in_the_bar
from boteco_client.ui.screens.learn.rules import guide_offer
from boteco_client.ui.screens.profile import confirmed_name, identity_fields, join_as
from boteco_client.ui.screens.table_settings import takes_bots
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, pairs, panel, row
from boteco_client.ui.widgets.controls import button, field, icon_button
from boteco_client.ui.widgets.illustrations import awning, emblem
from boteco_client.ui.widgets.text import heading, muted, text
from boteco_client.ui.widgets.wide import column_count, enlarged_page, is_on_its_side, side_by_side

if TYPE_CHECKING:
    from boteco_client.ui.screens.home.against_bots import AgainstBotsScreen

_SIDEBAR_WIDTH = 400


class HomeScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._tables = ctx, MyTables(ctx)
        self._clubs = MyClubs(ctx)
        self._code = ctx.device.draft("code")
        self._quick: dict[str, AgainstBotsScreen] = {}

    async def run(self) -> None:
        await run_together(self._tables.run(), self._clubs.run())

    def view(self) -> ft.Control:
        ctx, t, size = self._ctx, self._ctx.t, self._ctx.device.size
        joining = row(
            field(t("home.code"), self._code, self._join), button(t("home.join"), self._join)
        )
        mine = [
            panel(*identity_fields(ctx), joining),
            column(self._tables.open_tables_view(), *self._clubs.view()),
        ]
        games = [self._game(game) for game in GAMES]
        offer, public = self._clubs.offer(), self._tables.public_tables_view()
        history = button(
            t("history.title"), Action(ctx.navigation.go, "/history"), icon=ft.Icons.HISTORY
        )
        bar_tools = in_the_bar(ctx)
        parts, count = [*mine, *games, offer, bar_tools, *public, history], column_count(size)
        if count == 2:
            parts = [side_by_side([[*mine, offer, bar_tools, *public, history], games])]
        elif count == 3:
            columns = [*mine, offer, history], [*pairs(games), bar_tools, *public]
            parts = [side_by_side(columns, first_width=_SIDEBAR_WIDTH)]
        bar = None if is_on_its_side(size) else awning(size[0])
        return enlarged_page("home", size, [self._sign(), *parts], count, bar=bar)

    def _sign(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        name = ft.Container(heading("Boteco", theme.SIGN, theme.ACCENT, centered=True), expand=True)
        settings = Action(ctx.navigation.go, "/settings")
        gear = icon_button(ft.Icons.SETTINGS_OUTLINED, t("settings.title"), settings)
        tagline = text(t("home.tagline"), color=theme.CHALK_DIM, centered=True)
        return column(row(sound_button(ctx), name, gear, gap=0), tagline, gap=0)

    def _game(self, game: str) -> ft.Control:
        t = self._ctx.t
        title, choose = t(f"{game}.title"), Action(self._ctx.navigation.go, f"/bots/{game}")
        has_bots = takes_bots(game)
        learn = Action(self._ctx.navigation.go, f"/rules/{game}")
        how = icon_button(ft.Icons.HELP_OUTLINE, f"{title}: {t('learn.title')}", learn)
        name = row(heading(title, theme.TITLE), how, gap=0)
        about = column(name, muted(t(f"{game}.pitch")), gap=0, expand=True)
        return panel(
            row(about, emblem(emblem_for(game))),
            row(
                button(
                    t("home.with_friends"),
                    Action(self._prepare_table, game),
                    primary=True,
                    name=f"{title}: {t('home.with_friends')}",
                    expand=True,
                ),
                button(
                    t(f"{game}.quick"),
                    Action(self._play_at_once, game),
                    name=f"{title}: {t(f'{game}.quick')}",
                    expand=True,
                ),
                *(
                    [icon_button(ft.Icons.TUNE, f"{title}: {t('bots.choose')}", choose)]
                    if has_bots
                    else []
                ),
                gap=4,
            ),
            *guide_offer(self._ctx, game),
        )

    def _prepare_table(self, game: str) -> None:
        confirmed_name(self._ctx)
        query = urlencode(self._ctx.navigation.route.query)
        self._ctx.navigation.go(f"/new/{game}?{query}".removesuffix("?"))

    async def _play_at_once(self, game: str) -> None:
        from boteco_client.ui.screens.home.against_bots import AgainstBotsScreen

        if game not in self._quick:
            self._quick[game] = AgainstBotsScreen(self._ctx.local, game)
        quick = self._quick[game]
        await quick.form.load()
        if quick.form.setup.problem:  # The form shows the problem.
            self._prepare_table(game)
            return
        await quick.play()

    async def _join(self) -> None:
        ctx = self._ctx
        club = find_club_code(self._code.text)
        if address := find_claim_link(self._code.text) or (club and f"/c/{club}"):
            self._code.replace()
            ctx.navigation.go(address)
            return
        name, code = confirmed_name(ctx), find_table_code(self._code.text)
        try:
            await ctx.send(join_as(ctx, name, code))
        except Refusal as refusal:
            if refusal.code not in ("already_started", "table_full"):  # Its page offers to watch.
                raise
        self._code.replace()
        ctx.navigation.go(f"/t/{code}")
