"""The games that a club has played."""

import flet as ft

from boteco.clubs.commands import StrikeGame
from boteco.clubs.model import ClubGame, GameLine
from boteco_client.locales.narration import describe_winners
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.widgets import face
from boteco_client.ui.screens.frames import loading_indicator, sheet_page
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row
from boteco_client.ui.widgets.controls import alert, button, list_item
from boteco_client.ui.widgets.rankings import figure
from boteco_client.ui.widgets.text import heading, muted, semantics, text
from boteco_client.ui.widgets.wide import column_count

_LATEST_SHOWN = {1: 3, 2: 3, 3: 6}
"""By the number of columns. The third is theirs alone."""


def latest_games(controller: ClubController) -> list[ft.Control]:
    t, games = controller.ctx.t, controller.games
    shown = _LATEST_SHOWN[column_count(controller.ctx.device.size)]
    rest = button(t("club.games.all"), Action(controller.ctx.navigation.open_sheet, "games"))
    entries = [_entry(controller, each, "game") for each in games[:shown]]
    return [
        panel(
            heading(t("club.games.latest")),
            *entries,
            *([rest] if len(games) > shown else []),
        )
    ]


def all_games_sheet(controller: ClubController) -> ft.Control:
    ctx, parts = controller.ctx, [_entry(controller, each, "games") for each in controller.games]
    if not controller.archive.pages:
        parts.append(loading_indicator(ctx))
    elif controller.archive.has_more:
        parts.append(button(ctx.t("history.more"), controller.archive.load_next))
    return sheet_page(ctx, ctx.t("club.games.all"), *parts)


def game_sheet(
    controller: ClubController, code: str, opened_from: str | None = None
) -> ft.Control | None:
    ctx, t = controller.ctx, controller.ctx.t
    game = next((each for each in controller.games if each.table == code), None)
    if game is None:
        return sheet_page(ctx, "", loading_indicator(ctx)) if controller.archive.has_more else None
    last = max(each.place for each in game.lines)
    label = t("club.games.restore" if game.struck else "club.games.strike")
    return sheet_page(
        ctx,
        t(f"{game.game}.title"),
        text(ctx.dates.day_and_time(game.finished_at), centered=True),
        *([muted(_who_entered(controller, game), centered=True)] if game.real_pack else []),
        *([alert(t("club.games.struck"))] if game.struck else []),
        chalkboard(*(_line(controller, each, last) for each in game.lines)),
        muted(t("club.board.how")),
        button(t("scorekeeper.see_sheet"), Action(ctx.navigation.go, f"/sheet/{code}"))
        if game.real_pack
        else button(t("club.games.table"), Action(ctx.navigation.go, f"/t/{code}")),
        *(
            [button(label, Action(_strike, controller, code, struck=not game.struck))]
            if controller.is_admin
            else []
        ),
        opened_from=opened_from,
    )


def _who_entered(controller: ClubController, game: ClubGame) -> str:
    return controller.ctx.t("scorekeeper.kept_by", name=controller.name_of(game.entered_by))


def _entry(controller: ClubController, game: ClubGame, sheet: str) -> ft.Control:
    t, names = controller.ctx.t, [controller.name_of(each.number) for each in game.lines]
    winners = [n for n, line in enumerate(game.lines) if line.tally.wins]
    outcome = (
        t("club.games.struck") if game.struck else winners and describe_winners(t, winners, names)
    )
    title = " · ".join([t(f"{game.game}.title"), *([outcome] if outcome else [])])
    look = Action(controller.ctx.navigation.open_sheet, f"{sheet}-{game.table}")
    when = controller.ctx.dates.day_and_time(game.finished_at)
    when = f"{when} · {t('scorekeeper.real_pack')}" if game.real_pack else when
    return list_item(title, when, look, note=", ".join(names))


def _line(controller: ClubController, line: GameLine, last_place: int) -> ft.Control:
    t = controller.ctx.t
    member = controller.club.find_number(line.number)
    name = controller.name_of(line.number)
    member = None if member and member.is_invited else member
    points = t("table.points", count=line.tally.points) if member else ""
    about = [t("history.left")] if line.left else []
    if bids := line.tally.statistics.get("bids"):
        hit = line.tally.statistics.get("exact_bids", 0)
        about.append(t("club.games.exact", hit=hit, made=bids))
    who = [text(name, lines=1), *(text(it, theme.SMALL, theme.CHALK_DIM) for it in about[:1])]
    shown = row(
        figure(line.place, last_place, theme.LARGE),
        face(member, 34) if member else ft.Container(width=34),
        column(*who, gap=0, expand=True),
        text(points, color=theme.ACCENT),
    )
    place = t("result.place", place=line.place, name=name, standing=points).rstrip(", ")
    return semantics(", ".join([place, *about]), shown)


async def _strike(controller: ClubController, code: str, *, struck: bool) -> None:
    await controller.ctx.send(StrikeGame(club=controller.club.code, table=code, struck=struck))
    controller.struck[code] = struck
