"""The front door: say who you are, then open a table or join one."""

import flet as ft

from boteco.games.registry import GAMES, game_named
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.codes import parse_code
from boteco.tables.seating import seating_for
from boteco_client.games import emblem_for
from boteco_client.screens.frames import OneAtATime
from boteco_client.screens.identity import IdentityForm
from boteco_client.screens.my_tables import MyTables
from boteco_client.shell import Screen, Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, pairs, panel, row
from boteco_client.widgets.controls import button, field
from boteco_client.widgets.lettering import heading, hint, text
from boteco_client.widgets.signs import awning, emblem

_BOTS_IN_A_QUICK_GAME = 3
_TWO_ABREAST = 700


class Home:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._identity, self._tables = (
            IdentityForm(shell),
            MyTables(shell, "open_tables", "listings"),
        )
        self._code = field(shell.t("home.code"), on_submit=lambda: shell.spawn(self._join()))
        self._once = OneAtATime(shell)
        self._new_table: Screen | None = None

    def view(self) -> ft.Control:
        if self._new_table is not None:
            return self._new_table.view()
        shell, t = self._shell, self._shell.t
        join = button(t("home.join"), lambda: shell.spawn(self._join()))
        width, height = shell.size
        games = [self._game(game) for game in GAMES]
        name, code = self._identity.view(), panel(heading(t("home.invited")), row(self._code, join))
        mine = self._tables.open_ones()
        if width >= _TWO_ABREAST:
            parts = [*pairs([name, code]), column(*mine), *pairs(games)]
        else:
            parts = [name, column(*mine), *games, code]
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
                    button(t("history.title"), lambda: shell.go("/history"), expand=True),
                    button(t("settings.title"), lambda: shell.go("/settings"), expand=True),
                ),
            ],
            bar=awning(width) if height > width or height > 480 else None,
            widest=900 if width >= _TWO_ABREAST else theme.COLUMN_WIDTH,
        )

    def _game(self, game: str) -> ft.Control:
        shell, t = self._shell, self._shell.t
        title = t(f"{game}.title")
        about = column(heading(title, theme.TITLE), hint(t(f"{game}.pitch")), gap=2, expand=True)
        return panel(
            row(about, emblem(emblem_for(game))),
            row(
                button(
                    t("home.with_friends"),
                    lambda: shell.spawn(self._prepare_table(game)),
                    primary=True,
                    name=f"{title}: {t('home.with_friends')}",
                    expand=True,
                ),
                button(
                    t(f"{game}.quick"),
                    self._once(lambda: self._play_at_once(game)),
                    name=f"{title}: {t(f'{game}.quick')}",
                    expand=True,
                ),
            ),
        )

    async def _prepare_table(self, game: str) -> None:
        from boteco_client.screens.new_table import NewTable  # Late, as in `routes`.

        host = self._identity.confirm()
        new_table = NewTable(self._shell, game, host, on_back=self._come_back)
        await new_table.prepare()
        self._new_table = new_table

    def _come_back(self) -> None:
        self._new_table = None
        self._shell.repaint()

    async def _play_at_once(self, game: str) -> None:
        from boteco_client.games.setup import setup_for

        host = self._identity.confirm()
        if not seating_for(game_named(game)).takes_bots:
            options = await setup_for(self._shell, game).suggested()
            table = await self._shell.send("create", game=game, options=options, **host)
            return self._shell.go(f"/t/{table['table']}")
        seats = _BOTS_IN_A_QUICK_GAME + 1
        created: Json = await self._shell.send("create", game=game, seats=seats, **host)
        for _ in range(_BOTS_IN_A_QUICK_GAME):
            await self._shell.send("add_bot", table=created["table"], level="steady")
        return self._shell.go(f"/t/{created['table']}")

    async def _join(self) -> None:
        guest = self._identity.confirm()
        # People paste the whole link, too.
        code = parse_code(self._code.value.strip().rstrip("/").rpartition("/")[2])
        try:
            await self._shell.send("join", table=code, **guest)
        except Refusal as refusal:
            if refusal.code not in ("already_started", "table_full"):
                raise
            self._shell.notify(self._shell.t.refusal(refusal))  # Its own page offers to watch.
        self._shell.go(f"/t/{code}")
