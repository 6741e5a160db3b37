"""The games that a club has played."""

import flet as ft

from boteco.clubs.commands import StrikeGame
from boteco.clubs.model import ClubGame, GameLine
from boteco_client.locales.narration import verdict
from boteco_client.state.club import InClub
from boteco_client.ui.screens.club.widgets import face
from boteco_client.ui.screens.frames import not_here_yet, sheet_page
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row
from boteco_client.ui.widgets.controls import alert, button, entry
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, named, text

_AT_FIRST = 3


def latest_games(at: InClub) -> list[ft.Control]:
    t, games = at.shell.t, at.games
    rest = button(t("club.games.all"), Do(at.shell.navigation.open, "games"))
    entries = [_entry(at, each) for each in games[:_AT_FIRST]]
    return [panel(heading(t("club.games.latest")), *entries, *[rest] * (len(games) > _AT_FIRST))]


def every_game(at: InClub) -> ft.Control:
    shell, parts = at.shell, [_entry(at, each) for each in at.games]
    if not at.archive.pages:
        parts.append(not_here_yet(shell))
    elif at.archive.has_more:
        parts.append(button(shell.t("history.more"), at.archive.turn))
    return sheet_page(shell, shell.t("club.games.all"), *parts)


def one_game(at: InClub, code: str) -> ft.Control | None:
    shell, t = at.shell, at.shell.t
    game = next((each for each in at.games if each.table == code), None)
    if game is None:
        return sheet_page(shell, "", not_here_yet(shell)) if at.archive.has_more else None
    label = t("club.games.restore" if game.struck else "club.games.strike")
    return sheet_page(
        shell,
        f"{t(f'{game.game}.title')} · {game.night}",
        *[alert(t("club.games.struck"))] * game.struck,
        chalkboard(*(_line(at, each) for each in game.lines)),
        hint(t("club.board.how")),
        button(t("club.games.table"), Do(shell.navigation.go, f"/t/{code}")),
        *[button(label, Do(_strike, at, code, struck=not game.struck))] * at.is_admin,
    )


def _entry(at: InClub, game: ClubGame) -> ft.Control:
    t, names = at.shell.t, [at.name_of(each.number) for each in game.lines]
    winners = [n for n, line in enumerate(game.lines) if line.tally.wins]
    outcome = t("club.games.struck") if game.struck else winners and verdict(t, winners, names)
    title = " · ".join([t(f"{game.game}.title"), *([outcome] if outcome else [])])
    look = Do(at.shell.navigation.open, f"game-{game.table}")
    return entry(title, f"{game.night} · {', '.join(names)}", look)


def _line(at: InClub, line: GameLine) -> ft.Control:
    t, member, name = at.shell.t, at.club.numbered(line.number), at.name_of(line.number)
    member = None if member and member.is_invited else member
    points = t("table.points", count=line.tally.points) if member else ""
    about = [t("history.left")] * line.left
    if bids := line.tally.statistics.get("bids"):
        hit = line.tally.statistics.get("exact_bids", 0)
        about.append(t("club.games.exact", hit=hit, made=bids))
    who = [text(name, lines=1), *(text(it, theme.SMALL, theme.CHALK_DIM) for it in about[:1])]
    shown = row(
        ft.Container(heading(str(line.place)), width=16),
        face(member, 34) if member else ft.Container(width=34),
        column(*who, gap=0, expand=True),
        text(points, color=theme.ACCENT),
    )
    place = t("result.place", place=line.place, name=name, standing=points)
    return named(", ".join([place, *about]), shown)


async def _strike(at: InClub, code: str, *, struck: bool) -> None:
    await at.shell.send(StrikeGame(club=at.club.code, table=code, struck=struck))
    at.struck[code] = struck
