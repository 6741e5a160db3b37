"""Recovering a club's admin role, by the recovery key or by other members' confirmation."""

from collections.abc import Iterator
from random import SystemRandom

import flet as ft

from boteco.clubs import admin
from boteco.clubs.commands import (
    RECOVERY_KEY_LENGTH,
    ClaimAdmin,
    ConfirmAdmin,
    DismissClaims,
    SetRecoveryKey,
)
from boteco.clubs.model import Member
from boteco.core.codes import format_code, new_code
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.widgets import confirming_button
from boteco_client.ui.screens.frames import sheet_page
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, panel, row
from boteco_client.ui.widgets.controls import button, field, with_client_action
from boteco_client.ui.widgets.text import heading, muted, text


def recovery(controller: ClubController) -> ft.Control:
    t = controller.ctx.t
    if controller.is_admin:
        return sheet_page(controller.ctx, t("club.recovery.key"), *_key_controls(controller))
    return sheet_page(controller.ctx, t("club.recovery.title"), *_recovery_options(controller))


def key_offer(controller: ClubController) -> list[ft.Control]:
    """Offers a recovery key to an admin who has none."""
    t, show = controller.ctx.t, Action(controller.ctx.navigation.open_sheet, "recovery")
    if not controller.is_admin or controller.club.recovery_hash:
        return []
    return [panel(muted(t("club.recovery.why")), button(t("club.recovery.key"), show))]


def claims(controller: ClubController) -> list[ft.Control]:
    return [
        panel(*_claim(controller, each))
        for each in admin.claimants(controller.club, controller.now)
    ]


def _claim(controller: ClubController, claimant: Member) -> Iterator[ft.Control]:
    t, club, me = controller.ctx.t, controller.club, controller.club.member(controller.ctx.uid)
    names = {"name": claimant.name, "admin": club.member(club.admin or "").name}
    missing = admin.confirmations_missing(club, claimant, controller.now)
    yield text(t("club.recovery.claims", **names))
    yield muted(t("club.recovery.missing", count=missing))
    if controller.is_admin:
        dismiss = Action(controller.ctx.send, DismissClaims(club=club.code))
        yield button(t("club.recovery.dismiss"), dismiss, primary=True)
    elif me in admin.witnesses(club, claimant) and me.confirms != claimant.number:
        confirm = ConfirmAdmin(club=club.code, member=claimant.uid or "")
        yield confirming_button(
            controller, "club.recovery.confirm_sure", "club.recovery.confirm", confirm, **names
        )


def _key_controls(controller: ClubController) -> Iterator[ft.Control]:
    t = controller.ctx.t
    yield text(t("club.recovery.why"))
    if controller.new_key is None:
        yield muted(
            t("club.recovery.replaces" if controller.club.recovery_hash else "club.recovery.none")
        )
        yield button(t("club.recovery.make"), Action(_make_key, controller), primary=True)
        return
    copy = button(
        t("club.recovery.copy"), Action(controller.ctx.toasts.show, t("club.recovery.copied"))
    )
    yield chalkboard(heading(format_code(controller.new_key), theme.LARGE, centered=True))
    yield muted(t("club.recovery.keep"))
    yield with_client_action(copy, ft.CopyToClipboard(format_code(controller.new_key)))


def _recovery_options(controller: ClubController) -> Iterator[ft.Control]:
    t, club = controller.ctx.t, controller.club
    if club.recovery_hash:
        use = Action(_claim_role, controller, with_key=True)
        entry = field(t("club.recovery.key"), controller.typed_key, use)
        yield panel(row(entry), button(t("club.recovery.use"), use, primary=True))
    if admin.can_be_confirmed(club, club.member(controller.ctx.uid)):
        ask = button(t("club.recovery.ask"), Action(_claim_role, controller, with_key=False))
        yield panel(text(t("club.recovery.how")), ask)
    else:
        yield panel(text(t("club.recovery.too_few")))


async def _make_key(controller: ClubController) -> None:
    key = new_code(SystemRandom(), RECOVERY_KEY_LENGTH)
    await controller.ctx.send(SetRecoveryKey(club=controller.club.code, key=key))
    controller.new_key = key


async def _claim_role(controller: ClubController, *, with_key: bool) -> None:
    ctx, key = controller.ctx, controller.typed_key.text if with_key else None
    await ctx.send(ClaimAdmin(club=controller.club.code, key=key))
    controller.typed_key.replace()
    ctx.navigation.open_sheet(None)
    if with_key:
        ctx.toasts.show(ctx.t("club.recovery.done"))
