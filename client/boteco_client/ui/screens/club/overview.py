"""A club's own page: how everyone stands, and the way to the table."""

from datetime import UTC, datetime
from typing import get_args

import flet as ft

from boteco.clubs.model import Period
from boteco.core.errors import Refusal
from boteco.games.registry import GAMES
from boteco.tables.commands import Create, Join, Spectate
from boteco_client.state.club import InClub
from boteco_client.ui.screens.club.chart import chart
from boteco_client.ui.screens.club.games import latest_games
from boteco_client.ui.screens.club.people import invitation
from boteco_client.ui.screens.club.recovery import claims, key_offer
from boteco_client.ui.screens.club.standings import board, save_csv, share_picture
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.profile import looks
from boteco_client.ui.screens.settings.push import summons_offer
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, choice, icon_button
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, text


def front(at: InClub) -> ft.Control:
    shell, t, show = at.shell, at.shell.t, at.shell.navigation.open
    bar = home_bar(
        shell,
        at.club.title,
        icon_button(ft.Icons.GROUP_OUTLINED, t("club.people.title"), Do(show, "people")),
        icon_button(ft.Icons.SETTINGS_OUTLINED, t("club.settings.title"), Do(show, "settings")),
    )
    if at.club.recent:
        parts = [*_filters(at), *_standings(at), *key_offer(at), *summons_offer(shell)]
        parts += [*chart(at), *latest_games(at), *_champions(at)]
    else:
        names = ", ".join(each.name for each in at.club.present)
        about = panel(text(t("club.door.with", names=names)), hint(t("club.board.how")))
        parts = [invitation(at), about, *summons_offer(shell)]
    parts = [*claims(at), *parts]
    return page("club", shell.device.size[0], parts, bar=bar, foot=_to_the_table(at))


def _filters(at: InClub) -> list[ft.Control]:
    t = at.shell.t

    def period(name: Period) -> ft.Control:
        label = t(f"club.period.{name}", count=at.club.season)
        return choice(label, Do(at.show, name, at.game), chosen=name == at.period)

    def game(name: str | None) -> ft.Control:
        label = t(f"{name}.title") if name else t("club.board.overall")
        return choice(label, Do(at.show, at.period, name), chosen=name == at.game)

    played = [name for name in GAMES if name in at.club.boards.get("ever", {})]
    games = row(*map(game, [None, *played]), gap=4)
    return [row(*map(period, get_args(Period)), gap=4), *[games] * (len(played) > 1)]


def _standings(at: InClub) -> list[ft.Control]:
    t = at.shell.t
    if not at.rows:
        return [panel(text(t("club.board.empty"), centered=True), hint(t("club.board.how")))]
    share = button(t("share.button"), Do(share_picture, at), icon=ft.Icons.SHARE, expand=True)
    save = button(t("club.board.csv"), Do(save_csv, at), icon=ft.Icons.DOWNLOAD, expand=True)
    return [board(at), row(share, save)]


def _champions(at: InClub) -> list[ft.Control]:
    t = at.shell.t
    lines = [
        t(
            "club.board.champion",
            season=each.season,
            names=", ".join(map(at.name_of, each.numbers)),
            points=t("table.points", count=each.points),
        )
        for each in reversed(at.club.champions)
    ]
    return [panel(heading(t("club.board.champions")), *map(text, lines))] if lines else []


def _to_the_table(at: InClub) -> ft.Control:
    t = at.shell.t
    if code := at.club.open_table(datetime.now(UTC)):
        return row(button(t("club.table.sit"), Do(_sit, at, code), primary=True, expand=True))
    return row(button(t("club.table.open"), Do(_open, at), primary=True, expand=True))


async def _open(at: InClub) -> None:
    """Of the game that was last played. The lobby can change it."""
    shell, club = at.shell, at.club
    game = next(name for name in (*(it.game for it in club.recent), *GAMES) if name in GAMES)
    create = Create(game=game, title=club.title, club=club.code, **looks(shell))
    shell.navigation.go(f"/t/{(await shell.send(create))['table']}")


async def _sit(at: InClub, code: str) -> None:
    shell, t = at.shell, at.shell.t
    try:
        await shell.connection.outbox.attempt(Join(table=code, **looks(shell)))
    except Refusal as refusal:
        if refusal.code not in ("already_started", "table_full", "banned", "table_not_found"):
            raise
        watch, another = t("invitation.watch"), t("club.table.another")
        ways = [another] if refusal.code in ("banned", "table_not_found") else [watch, another]
        if (answer := await shell.notices.ask(t.refusal(refusal), *ways)) == another:
            return await _open(at)
        if answer is None:
            return None
        await shell.send(Spectate(table=code, name=looks(shell)["name"]))
    return shell.navigation.go(f"/t/{code}")
