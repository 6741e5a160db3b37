"""The front door: say who you are, then open a table or join one."""

import asyncio
from urllib.parse import urlencode

import flet as ft

from boteco.games.registry import GAMES, game_named
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.commands import AddBot, Create, Join
from boteco.tables.seating import seating_for
from boteco_client.games import emblem_for
from boteco_client.screens.home.my_tables import MyTables
from boteco_client.screens.identity import confirmed_name, identity_form
from boteco_client.session.navigation import code_in
from boteco_client.shell import Screen, Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, pairs, panel, row
from boteco_client.widgets.controls import button, field
from boteco_client.widgets.lettering import heading, hint, text
from boteco_client.widgets.signs import awning, emblem
from boteco_client.widgets.taps import Do

_BOTS_IN_A_QUICK_GAME = 3
_TWO_ABREAST = 700


class Home(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._tables = shell, MyTables(shell)
        self._code = shell.device.draft("code")
        self._opening: asyncio.Future[str] | None = None

    async def run(self) -> None:
        await self._tables.run()

    def view(self) -> ft.Control:
        shell, t, go = self._shell, self._shell.t, self._shell.navigation.go
        joining = row(
            field(t("home.code"), self._code, self._join), button(t("home.join"), self._join)
        )
        width, height = shell.device.size
        games = [self._game(game) for game in GAMES]
        name, code = identity_form(shell), panel(heading(t("home.invited")), joining)
        mine = column(self._tables.open_ones())
        if width >= _TWO_ABREAST:
            parts = [*pairs([name, code]), mine, *pairs(games)]
        else:
            parts = [name, mine, *games, code]
        sign = column(
            heading("Boteco", theme.SIGN, theme.ACCENT, centered=True),
            text(t("home.tagline"), color=theme.CHALK_DIM, centered=True),
            gap=0,
        )
        return page(
            "home",
            width,
            [
                sign,
                *parts,
                column(*self._tables.public_ones()),
                row(
                    button(t("history.title"), Do(go, "/history"), expand=True),
                    button(t("settings.title"), Do(go, "/settings"), expand=True),
                ),
            ],
            bar=awning(width) if height > width or height > 480 else None,
            widest=900 if width >= _TWO_ABREAST else theme.COLUMN_WIDTH,
        )

    def _game(self, game: str) -> ft.Control:
        t = self._shell.t
        title = t(f"{game}.title")
        about = column(heading(title, theme.TITLE), hint(t(f"{game}.pitch")), gap=2, expand=True)
        return panel(
            row(about, emblem(emblem_for(game))),
            row(
                button(
                    t("home.with_friends"),
                    Do(self._prepare_table, game),
                    primary=True,
                    name=f"{title}: {t('home.with_friends')}",
                    expand=True,
                ),
                button(
                    t(f"{game}.quick"),
                    Do(self._play_at_once, game),
                    name=f"{title}: {t(f'{game}.quick')}",
                    expand=True,
                ),
            ),
        )

    def _prepare_table(self, game: str) -> None:
        confirmed_name(self._shell)
        query = urlencode(self._shell.navigation.route.query)
        self._shell.navigation.go(f"/new/{game}?{query}".removesuffix("?"))

    async def _play_at_once(self, game: str) -> None:
        from boteco_client.games.setup import setup_for  # Late, as in `routes`.

        shell, setup = self._shell, setup_for(self._shell, game)
        name, options = confirmed_name(shell), await setup.suggested()
        if setup.problem:  # The form says what it is.
            return self._prepare_table(game)
        if self._opening is None or self._opening.done():
            self._opening = shell.connection.outbox.carry(self._open_table(game, name, options))
        return shell.navigation.go(f"/t/{await self._opening}")

    async def _open_table(self, game: str, name: str, options: Json) -> str:
        shell, color = self._shell, self._shell.device.profile.color
        bots = _BOTS_IN_A_QUICK_GAME if seating_for(game_named(game)).takes_bots else 0
        seats = bots + 1 if bots else None
        create = Create(game=game, name=name, color=color, seats=seats, options=options)
        code: str = (await shell.send(create))["table"]
        for _ in range(bots):
            await shell.send(AddBot(table=code, level="steady"))
        return code

    async def _join(self) -> None:
        shell = self._shell
        name, code = confirmed_name(shell), code_in(self._code.text)
        try:
            await shell.send(Join(table=code, name=name, color=shell.device.profile.color))
        except Refusal as refusal:
            if refusal.code not in ("already_started", "table_full"):  # Its page offers to watch.
                raise
        self._code.replace()
        shell.navigation.go(f"/t/{code}")
