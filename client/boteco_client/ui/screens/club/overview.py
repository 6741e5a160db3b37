"""A club's main page: the standings, and the button that leads to its table."""

from typing import get_args

import flet as ft

from boteco.clubs.period import Period
from boteco.core.errors import Refusal
from boteco.games.registry import GAMES
from boteco.tables.commands import Create, Join, Spectate
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.chart import chart
from boteco_client.ui.screens.club.exports import save_csv, share_picture
from boteco_client.ui.screens.club.games import latest_games
from boteco_client.ui.screens.club.people import invitation
from boteco_client.ui.screens.club.recovery import claims, key_offer
from boteco_client.ui.screens.club.standings import board
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.in_the_bar import in_the_bar
from boteco_client.ui.screens.profile import appearance_fields
from boteco_client.ui.screens.settings.push import push_offer
from boteco_client.ui.screens.sharing import share_button
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import button, choice, icon_button
from boteco_client.ui.widgets.text import heading, muted, text
from boteco_client.ui.widgets.wide import Columns, is_on_its_side, wide_page


def overview(controller: ClubController) -> ft.Control:
    ctx, t, show = controller.ctx, controller.ctx.t, controller.ctx.navigation.open_sheet
    bar = home_bar(
        ctx,
        controller.club.title,
        icon_button(ft.Icons.GROUP_OUTLINED, t("club.people.title"), Action(show, "people")),
        icon_button(ft.Icons.SETTINGS_OUTLINED, t("club.settings.title"), Action(show, "settings")),
    )
    arrangements = _with_games(controller) if controller.club.recent else _before_games(controller)
    foot = _table_button(controller)
    return wide_page("club", ctx.device.size, *arrangements, bar=bar, foot=foot)


def _with_games(controller: ClubController) -> list[Columns]:
    top, table = [*claims(controller), *_filters(controller)], _standings(controller)
    offers = [*key_offer(controller), *_offers(controller)]
    season, games, champions = chart(controller), latest_games(controller), _champions(controller)
    rest = [*offers, *season, *games, *champions]
    is_low = is_on_its_side(controller.ctx.device.size)  # The filters would hide the standings.
    return [
        [top + table + rest],
        [table, top + rest] if is_low else [top + table, rest],
        [top + table, season + champions + offers, games],
    ]


def _before_games(controller: ClubController) -> list[Columns]:
    t, names = controller.ctx.t, ", ".join(each.name for each in controller.club.present)
    about = panel(text(t("club.invitation.with", names=names)), muted(t("club.board.how")))
    link, rest = [*claims(controller), invitation(controller)], [about, *_offers(controller)]
    return [[link + rest], [link, rest]]


def _offers(controller: ClubController) -> list[ft.Control]:
    return [in_the_bar(controller.ctx, controller.club.code), *push_offer(controller.ctx)]


def _filters(controller: ClubController) -> list[ft.Control]:
    t = controller.ctx.t

    def period(name: Period) -> ft.Control:
        label = t(f"club.period.{name}", count=controller.club.season)
        return choice(
            label, Action(controller.show, name, controller.game), chosen=name == controller.period
        )

    def game(name: str | None) -> ft.Control:
        label = t(f"{name}.title") if name else t("club.board.overall")
        return choice(
            label, Action(controller.show, controller.period, name), chosen=name == controller.game
        )

    played = [name for name in GAMES if name in controller.club.boards.get("ever", {})]
    games = row(*map(game, [None, *played]), gap=4)
    return [row(*map(period, get_args(Period)), gap=4), *([games] if len(played) > 1 else [])]


def _standings(controller: ClubController) -> list[ft.Control]:
    t = controller.ctx.t
    if not controller.rows:
        return [panel(text(t("club.board.empty"), centered=True), muted(t("club.board.how")))]
    share = share_button(controller.ctx, Action(share_picture, controller), expand=True)
    save = button(
        t("club.board.csv"), Action(save_csv, controller), icon=ft.Icons.DOWNLOAD, expand=True
    )
    return [board(controller), row(share, save)]


def _champions(controller: ClubController) -> list[ft.Control]:
    t = controller.ctx.t
    lines = [
        t(
            "club.board.champion",
            season=each.season,
            names=", ".join(map(controller.name_of, each.numbers)),
            points=t("table.points", count=each.points),
        )
        for each in reversed(controller.club.champions)
    ]
    return [panel(heading(t("club.board.champions")), *map(text, lines))] if lines else []


def _table_button(controller: ClubController) -> ft.Control:
    t = controller.ctx.t
    if code := controller.club.open_table(controller.now):
        is_on = controller.table_preview and not controller.table_preview.can_join
        label = t("club.table.in_progress" if is_on else "club.table.sit")
        return row(button(label, Action(_sit, controller, code), primary=True, expand=True))
    return row(button(t("club.table.open"), Action(_open, controller), primary=True, expand=True))


async def _open(controller: ClubController) -> None:
    """Opens a table for the game that was last played. The lobby can change it."""
    ctx, club = controller.ctx, controller.club
    game = next(name for name in (*(it.game for it in club.recent), *GAMES) if name in GAMES)
    create = Create(game=game, title=club.title, club=club.code, **appearance_fields(ctx))
    ctx.navigation.go(f"/t/{(await ctx.send(create))['table']}")


async def _sit(controller: ClubController, code: str) -> None:
    ctx, t = controller.ctx, controller.ctx.t
    try:
        await ctx.connection.outbox.attempt(Join(table=code, **appearance_fields(ctx)))
    except Refusal as refusal:
        if refusal.code not in ("already_started", "table_full", "banned", "table_not_found"):
            raise
        preview = None if refusal.code == "banned" else await controller.fetch_table_preview()
        wishes, another = preview.wishes(t) if preview else {}, t("club.table.another")
        question = preview.headline(t) if preview else t.refusal(refusal)
        if (answer := await ctx.toasts.ask(question, *wishes, another)) == another:
            await _open(controller)
            return
        if answer is None:
            return
        await ctx.send(Spectate(table=code, wants=wishes[answer], **appearance_fields(ctx)))
    ctx.navigation.go(f"/t/{code}")
