"""A club's settings and house rules."""

from collections.abc import Iterator

import flet as ft

from boteco.clubs import admin
from boteco.clubs.commands import CloseSeason, ConfigureClub, LeaveClub, MakeAdmin, SetMemberProfile
from boteco.clubs.standings import standings
from boteco.core.models import Json
from boteco.games.registry import GAMES, get_game
from boteco_client.locales.dates import zone_name
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action
from boteco_client.state.choices import chosen_club_rules
from boteco_client.state.club import ClubController
from boteco_client.ui.games.setup import PlayerCount, setup_for
from boteco_client.ui.screens.club.widgets import confirming_button
from boteco_client.ui.screens.frames import sheet_page, wide_sheet
from boteco_client.ui.screens.profile import appearance_fields, identity_fields
from boteco_client.ui.widgets.containers import pairs, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.text import heading, muted


def settings(controller: ClubController) -> ft.Control:
    ctx, t, club = controller.ctx, controller.ctx.t, controller.club
    games = [
        button(t(f"{it}.title"), Action(ctx.navigation.open_sheet, f"rules-{it}")) for it in GAMES
    ]
    rules = panel(heading(t("lobby.house_rules")), muted(t("club.settings.rules")), *pairs(games))
    running = [
        panel(
            *(_admin_controls(controller) if controller.is_admin else _member_controls(controller))
        ),
        muted(t("club.settings.night", zone=zone_name(t, club.time_zone))),
        button(t("club.settings.leave"), Action(_leave, controller)),
    ]
    return wide_sheet(ctx, t("club.settings.title"), [_profile(controller), rules], running)


def house_rules(controller: ClubController, name: str) -> ft.Control | None:
    if name not in GAMES:
        return None
    ctx, game = controller.ctx, get_game(name)
    values = game.parse_options({}).to_json() | controller.club.rules.get(name, {})
    values |= chosen_club_rules(controller.club.code, name, ctx.connection.outbox.choices)
    player_count = PlayerCount(
        min(max(len(controller.club.present), game.players[0], 2), game.players[-1])
    )
    choose = Action(_save_rules, controller, name) if controller.is_admin else None
    form = setup_for(ctx, name).house_rules(values, choose, player_count)
    return sheet_page(ctx, ctx.t(f"{name}.title"), form)


def _profile(controller: ClubController) -> ft.Control:
    ctx, t, save = controller.ctx, controller.ctx.t, Action(_save_profile, controller)
    return panel(
        heading(t("club.settings.profile")),
        muted(t("club.settings.shown_as", name=controller.club.member(ctx.uid).name)),
        *identity_fields(ctx, save),
        button(t("club.settings.save_profile"), save),
    )


def _admin_controls(controller: ClubController) -> Iterator[ft.Control]:
    ctx = controller.ctx
    t = controller.ctx.t
    code = controller.club.code
    zone = controller.ctx.platform.time_zone
    rename = Action(_rename, controller)
    yield row(
        field(t("club.new.name"), controller.title, rename),
        button(t("club.settings.rename"), rename),
    )
    if zone != controller.club.time_zone:
        move = Action(ctx.send, ConfigureClub(club=code, time_zone=zone))
        yield button(t("club.settings.use_zone", zone=zone_name(t, zone)), move)
    if leaders := [it.member.name for it in standings(controller.club, "season") if it.place == 1]:
        facts = {"season": controller.club.season, "names": ", ".join(leaders)}
        close = CloseSeason(club=code)
        yield confirming_button(
            controller, "club.settings.close_sure", "club.settings.close", close, **facts
        )
    yield button(t("club.settings.new_link"), controller.replace_link)
    yield button(t("club.recovery.key"), Action(ctx.navigation.open_sheet, "recovery"))


def _member_controls(controller: ClubController) -> Iterator[ft.Control]:
    ctx, club, now = controller.ctx, controller.club, controller.now
    name = club.member(club.admin or "").name
    yield muted(ctx.t("club.settings.run_by", name=name))
    if admin.may_take_over(club, ctx.uid, now):
        take = MakeAdmin(club=club.code, member=ctx.uid)
        was_mine = admin.deposed_admin(club, now) == ctx.uid
        why = "club.settings.take_back_sure" if was_mine else "club.settings.take_over_sure"
        yield confirming_button(controller, why, "club.settings.take_over", take)
    lost = ctx.t("club.recovery.i_am", name=shorten_name(name))
    yield button(lost, Action(ctx.navigation.open_sheet, "recovery"))


def _save_rules(controller: ClubController, game: str, changes: Json) -> None:
    controller.ctx.send(ConfigureClub(club=controller.club.code, rules={game: changes}))


async def _save_profile(controller: ClubController) -> None:
    ctx = controller.ctx
    await ctx.send(SetMemberProfile(club=controller.club.code, **appearance_fields(ctx)))


async def _rename(controller: ClubController) -> None:
    await controller.ctx.send(ConfigureClub(club=controller.club.code, title=controller.title.text))
    controller.ctx.navigation.open_sheet(None)


async def _leave(controller: ClubController) -> None:
    if await controller.ctx.confirm("club.settings.leave_sure", "club.settings.leave"):
        controller.is_leaving = True
        await controller.ctx.send(LeaveClub(club=controller.club.code))
        controller.ctx.navigation.go("/")
