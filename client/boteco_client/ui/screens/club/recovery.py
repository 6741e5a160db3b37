"""Getting a club back after a lost browser: by the admin's key, or on the regulars' word."""

from collections.abc import Iterator
from datetime import UTC, datetime
from random import SystemRandom

import flet as ft

from boteco.clubs import admin
from boteco.clubs.commands import ClaimAdmin, ConfirmAdmin, DismissClaims, SetRecoveryKey
from boteco.clubs.entry import Member
from boteco.core.codes import format_code, new_code
from boteco_client.state.club import InClub
from boteco_client.ui.screens.club.widgets import confirming_button
from boteco_client.ui.screens.frames import sheet_page
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, panel, row
from boteco_client.ui.widgets.controls import acting, button, field
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, text


def recovery(at: InClub) -> ft.Control:
    t = at.shell.t
    if at.is_admin:
        return sheet_page(at.shell, t("club.recovery.key"), *_making_a_key(at))
    return sheet_page(at.shell, t("club.recovery.title"), *_ways_back(at))


def key_offer(at: InClub) -> list[ft.Control]:
    """For an admin who has standings to lose, and no key yet."""
    t, show = at.shell.t, Do(at.shell.navigation.open, "recovery")
    if not at.is_admin or at.club.recovery_hash:
        return []
    return [panel(hint(t("club.recovery.why")), button(t("club.recovery.key"), show))]


def claims(at: InClub) -> list[ft.Control]:
    return [panel(*_claim(at, each)) for each in admin.claimants(at.club, datetime.now(UTC))]


def _claim(at: InClub, claimant: Member) -> Iterator[ft.Control]:
    t, club, me = at.shell.t, at.club, at.club.member(at.shell.uid)
    names = {"name": claimant.name, "admin": club.member(club.admin or "").name}
    missing = admin.confirmations_missing(club, claimant, datetime.now(UTC))
    yield text(t("club.recovery.claims", **names))
    yield hint(t("club.recovery.missing", count=missing))
    if at.is_admin:
        dismiss = Do(at.shell.send, DismissClaims(club=club.code))
        yield button(t("club.recovery.dismiss"), dismiss, primary=True)
    elif me in admin.witnesses(club, claimant) and me.confirms != claimant.number:
        confirm = ConfirmAdmin(club=club.code, member=claimant.uid or "")
        yield confirming_button(
            at, "club.recovery.confirm_sure", "club.recovery.confirm", confirm, **names
        )


def _making_a_key(at: InClub) -> Iterator[ft.Control]:
    t = at.shell.t
    yield text(t("club.recovery.why"))
    if at.new_key is None:
        yield hint(t("club.recovery.replaces" if at.club.recovery_hash else "club.recovery.none"))
        yield button(t("club.recovery.make"), Do(_make_key, at), primary=True)
        return
    copy = button(t("club.recovery.copy"), Do(at.shell.notices.say, t("club.recovery.copied")))
    yield chalkboard(heading(format_code(at.new_key), theme.LARGE, centered=True))
    yield hint(t("club.recovery.keep"))
    yield acting(copy, ft.CopyToClipboard(format_code(at.new_key)))


def _ways_back(at: InClub) -> Iterator[ft.Control]:
    t, club = at.shell.t, at.club
    if club.recovery_hash:
        use = Do(_claim_role, at, with_key=True)
        entry = field(t("club.recovery.key"), at.typed_key, use)
        yield panel(row(entry), button(t("club.recovery.use"), use, primary=True))
    if admin.can_be_confirmed(club, club.member(at.shell.uid)):
        ask = button(t("club.recovery.ask"), Do(_claim_role, at, with_key=False))
        yield panel(text(t("club.recovery.how")), ask)
    else:
        yield panel(text(t("club.recovery.too_few")))


async def _make_key(at: InClub) -> None:
    key = new_code(SystemRandom(), admin.KEY_LENGTH)
    await at.shell.send(SetRecoveryKey(club=at.club.code, key=key))
    at.new_key = key


async def _claim_role(at: InClub, *, with_key: bool) -> None:
    shell, key = at.shell, at.typed_key.text if with_key else None
    await shell.send(ClaimAdmin(club=at.club.code, key=key))
    at.typed_key.replace()
    shell.navigation.open(None)
    if with_key:
        shell.notices.say(shell.t("club.recovery.done"))
