"""A club's members, and each one's page."""

from collections.abc import Iterator

import flet as ft

from boteco.clubs.admin import deposed_admin
from boteco.clubs.commands import MakeAdmin, RemoveMember, RestoreMember
from boteco.clubs.model import Member, Tally
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.standings import describe_record
from boteco_client.ui.screens.club.widgets import confirming_button, face
from boteco_client.ui.screens.frames import loading_indicator, sheet_page, wide_sheet
from boteco_client.ui.screens.sharing import share
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row
from boteco_client.ui.widgets.controls import expander, list_item
from boteco_client.ui.widgets.text import heading, muted, semantics, text


def invitation(controller: ClubController) -> ft.Control:
    ctx, t = controller.ctx, controller.ctx.t
    link = ctx.navigation.link(f"/c/{controller.club.link}")
    message = f"{t('club.people.invite', title=controller.club.title)} {link}"
    return chalkboard(text(t("club.people.one_link"), centered=True), *share(ctx, link, message))


def people(controller: ClubController) -> ft.Control:
    t, tallies = controller.ctx.t, controller.club.tallies("ever")

    def line(member: Member) -> ft.Control:
        roles = [t("seat.you")] if member.uid == controller.ctx.uid else []
        if member.uid == controller.club.admin:
            roles.append(t("club.people.admin"))
        if member.key_hash:
            roles.append(t("claim.awaited"))
        about = " · ".join([*roles, describe_record(t, tallies.get(str(member.number), Tally()))])
        return list_item(
            member.name,
            about,
            Action(controller.ctx.navigation.open_sheet, f"person-{member.number}"),
        )

    members = list(map(line, controller.club.present))
    return wide_sheet(controller.ctx, t("club.people.title"), [invitation(controller)], members)


def person(controller: ClubController, number: str) -> ft.Control | None:
    t = controller.ctx.t
    tallies = controller.club.tallies(controller.period, controller.game) if controller.rows else {}
    member = next((each for each in controller.club.present if str(each.number) == number), None)
    if member is None:
        return None
    own = tallies.get(number, Tally())
    points = heading(t("table.points", count=own.points), color=theme.ACCENT)
    about = column(
        muted(controller.caption), points, muted(describe_record(t, own)), gap=0, expand=True
    )
    rivals = (controller.rivals or ()) if own.games else ()
    present = (each for each in rivals if each.member in controller.club.members)
    records_against = [
        _head_to_head(controller, controller.club.member(it.member), it.above, it.below)
        for it in present
    ]
    explanation = (
        heading(t("club.people.duels")),
        muted(t("club.people.duels_help", name=member.name)),
    )
    return sheet_page(
        controller.ctx,
        member.name,
        row(face(member, 64), about, gap=12),
        *([loading_indicator(controller.ctx)] if own.games and controller.rivals is None else []),
        *([chalkboard(*explanation, *records_against)] if records_against else []),
        *(
            _admin_controls(controller, member)
            if controller.is_admin and member.uid != controller.ctx.uid
            else ()
        ),
    )


def _head_to_head(controller: ClubController, rival: Member, above: int, below: int) -> ft.Control:
    text_color = (
        theme.CHALK if above == below else theme.MADE if above > below else theme.DEALER_RED
    )
    score = heading(f"{above} × {below}", color=text_color)
    shown = row(face(rival, 30), text(rival.name, lines=1, expand=True), score)
    return semantics(
        controller.ctx.t("club.people.duel", name=rival.name, above=above, below=below), shown
    )


def _admin_controls(controller: ClubController, member: Member) -> Iterator[ft.Control]:
    ctx = controller.ctx
    t = controller.ctx.t
    code = controller.club.code
    name = shorten_name(member.name)
    assert member.uid is not None
    promote = MakeAdmin(club=code, member=member.uid)
    remove = RemoveMember(club=code, member=member.uid)
    yield confirming_button(
        controller, "club.people.promote_sure", "club.people.promote", promote, name=name
    )
    protected = deposed_admin(controller.club, controller.now)
    if member.uid != protected:
        yield confirming_button(
            controller, "club.people.remove_sure", "club.people.remove", remove, name=name
        )
    played = controller.club.tallies("ever")
    records = [
        confirming_button(
            controller,
            "club.people.restore_sure",
            "club.people.restore",
            RestoreMember(club=code, member=old.uid, to=member.uid),
            name=name,
            old=shorten_name(old.name),
        )
        for old in controller.club.people
        if old.uid and old.uid not in (member.uid, ctx.uid, protected) and not old.is_invited
        if str(old.number) in played
    ]
    if records:
        is_open = "records" in ctx.device.expanded
        toggle = Action(ctx.device.toggle_expanded, "records")
        yield expander(t("club.people.lost_browser"), toggle, is_open=is_open)
        if is_open:
            yield panel(muted(t("club.people.restore_help", name=name)), *records)
