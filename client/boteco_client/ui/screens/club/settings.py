"""A club's name, clock and house rules, and the rest of what its admin may do."""

from collections.abc import Iterator
from datetime import UTC, datetime

import flet as ft

from boteco.clubs import admin
from boteco.clubs.commands import CloseSeason, ConfigureClub, LeaveClub, MakeAdmin, ReplaceLink
from boteco.clubs.standings import standings
from boteco.core.models import Json
from boteco.games.registry import GAMES, get_game
from boteco_client.locales.narration import shortened
from boteco_client.state.choices import chosen_club_rules
from boteco_client.state.club import InClub
from boteco_client.ui.games.setup import Company, setup_for
from boteco_client.ui.screens.club.widgets import confirming_button
from boteco_client.ui.screens.frames import sheet_page
from boteco_client.ui.widgets.containers import pairs, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint


def settings(at: InClub) -> ft.Control:
    shell, t, club = at.shell, at.shell.t, at.club
    games = [button(t(f"{it}.title"), Do(shell.navigation.open, f"rules-{it}")) for it in GAMES]
    return sheet_page(
        shell,
        t("club.settings.title"),
        panel(heading(t("lobby.house_rules")), hint(t("club.settings.rules")), *pairs(games)),
        panel(*(_for_the_admin(at) if at.is_admin else _for_the_others(at))),
        hint(t("club.settings.night", zone=club.time_zone)),
        button(t("club.settings.leave"), Do(_leave, at)),
    )


def house_rules(at: InClub, name: str) -> ft.Control | None:
    if name not in GAMES:
        return None
    shell, game = at.shell, get_game(name)
    values = game.parse_options({}).to_json() | at.club.rules.get(name, {})
    values |= chosen_club_rules(at.club.code, name, shell.connection.outbox.choices)
    company = Company(min(max(len(at.club.present), game.players[0], 2), game.players[-1]))
    choose = Do(_save_rules, at, name) if at.is_admin else None
    form = setup_for(shell, name).house_rules(values, choose, company)
    return sheet_page(shell, shell.t(f"{name}.title"), form)


def _for_the_admin(at: InClub) -> Iterator[ft.Control]:
    shell, t, code, zone = at.shell, at.shell.t, at.club.code, at.shell.services.time_zone
    rename = Do(_rename, at)
    yield row(
        field(t("club.new.name"), at.title, rename), button(t("club.settings.rename"), rename)
    )
    if zone != at.club.time_zone:
        move = Do(shell.send, ConfigureClub(club=code, time_zone=zone))
        yield button(t("club.settings.use_zone", zone=zone), move)
    if leaders := [it.member.name for it in standings(at.club, "season") if it.place == 1]:
        facts = {"season": at.club.season, "names": ", ".join(leaders)}
        close = CloseSeason(club=code)
        yield confirming_button(
            at, "club.settings.close_sure", "club.settings.close", close, **facts
        )
    yield confirming_button(
        at, "club.settings.new_link_sure", "club.settings.new_link", ReplaceLink(club=code)
    )
    yield button(t("club.recovery.key"), Do(shell.navigation.open, "recovery"))


def _for_the_others(at: InClub) -> Iterator[ft.Control]:
    shell, club, now = at.shell, at.club, datetime.now(UTC)
    name = club.member(club.admin or "").name
    yield hint(shell.t("club.settings.run_by", name=name))
    if admin.may_take_over(club, shell.uid, now):
        take = MakeAdmin(club=club.code, member=shell.uid)
        was_mine = admin.deposed_admin(club, now) == shell.uid
        why = "club.settings.take_back_sure" if was_mine else "club.settings.take_over_sure"
        yield confirming_button(at, why, "club.settings.take_over", take)
    lost = shell.t("club.recovery.i_am", name=shortened(name))
    yield button(lost, Do(shell.navigation.open, "recovery"))


def _save_rules(at: InClub, game: str, changes: Json) -> None:
    at.shell.send(ConfigureClub(club=at.club.code, rules={game: changes}))


async def _rename(at: InClub) -> None:
    await at.shell.send(ConfigureClub(club=at.club.code, title=at.title.text))
    at.shell.navigation.open(None)


async def _leave(at: InClub) -> None:
    if await at.shell.is_sure("club.settings.leave_sure", "club.settings.leave"):
        at.is_leaving = True
        await at.shell.send(LeaveClub(club=at.club.code))
        at.shell.navigation.go("/")
