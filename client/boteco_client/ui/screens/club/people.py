"""A club's members, and each one's page."""

from collections.abc import Iterator
from datetime import UTC, datetime

import flet as ft

from boteco.clubs.admin import deposed_admin
from boteco.clubs.commands import MakeAdmin, RemoveMember, RestoreMember
from boteco.clubs.entry import Member
from boteco.clubs.model import Tally
from boteco_client.locales.narration import shortened
from boteco_client.state.club import InClub
from boteco_client.ui.screens.club.standings import record_of
from boteco_client.ui.screens.club.widgets import confirming_button, face
from boteco_client.ui.screens.frames import not_here_yet, sheet_page
from boteco_client.ui.screens.sharing import share
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row
from boteco_client.ui.widgets.controls import entry, fold
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, named, text


def invitation(at: InClub) -> ft.Control:
    shell, t = at.shell, at.shell.t
    link = shell.navigation.link(f"/c/{at.club.link}")
    message = f"{t('club.people.invite', title=at.club.title)} {link}"
    return chalkboard(text(t("club.people.one_link"), centered=True), *share(shell, link, message))


def people(at: InClub) -> ft.Control:
    t, tallies = at.shell.t, at.club.tallies("ever")

    def line(member: Member) -> ft.Control:
        roles = [t("seat.you")] * (member.uid == at.shell.uid)
        roles += [t("club.people.admin")] * (member.uid == at.club.admin)
        about = " · ".join([*roles, record_of(t, tallies.get(str(member.number), Tally()))])
        return entry(member.name, about, Do(at.shell.navigation.open, f"person-{member.number}"))

    return sheet_page(at.shell, t("club.people.title"), invitation(at), *map(line, at.club.present))


def person(at: InClub, number: str) -> ft.Control | None:
    t, tallies = at.shell.t, at.club.tallies(at.period, at.game) if at.rows else {}
    member = next((each for each in at.club.present if str(each.number) == number), None)
    if member is None:
        return None
    own = tallies.get(number, Tally())
    points = heading(t("table.points", count=own.points), color=theme.ACCENT)
    about = column(hint(at.caption), points, hint(record_of(t, own)), gap=0, expand=True)
    rivals = (at.rivals or ()) if own.games else ()
    present = (each for each in rivals if each.member in at.club.members)
    duels = [_duel(at, at.club.member(it.member), it.above, it.below) for it in present]
    about_duels = (
        heading(t("club.people.duels")),
        hint(t("club.people.duels_help", name=member.name)),
    )
    return sheet_page(
        at.shell,
        member.name,
        row(face(member, 64), about, gap=12),
        *([not_here_yet(at.shell)] if own.games and at.rivals is None else []),
        *([chalkboard(*about_duels, *duels)] if duels else []),
        *(_for_the_admin(at, member) if at.is_admin and member.uid != at.shell.uid else ()),
    )


def _duel(at: InClub, rival: Member, above: int, below: int) -> ft.Control:
    ink = theme.CHALK if above == below else theme.MADE if above > below else theme.DEALER_RED
    score = heading(f"{above} × {below}", color=ink)
    shown = row(face(rival, 30), text(rival.name, lines=1, expand=True), score)
    return named(at.shell.t("club.people.duel", name=rival.name, above=above, below=below), shown)


def _for_the_admin(at: InClub, member: Member) -> Iterator[ft.Control]:
    shell, t, code, name = at.shell, at.shell.t, at.club.code, shortened(member.name)
    assert member.uid is not None
    promote, remove = (
        MakeAdmin(club=code, member=member.uid),
        RemoveMember(club=code, member=member.uid),
    )
    yield confirming_button(
        at, "club.people.promote_sure", "club.people.promote", promote, name=name
    )
    protected = deposed_admin(at.club, datetime.now(UTC))
    if member.uid != protected:
        yield confirming_button(
            at, "club.people.remove_sure", "club.people.remove", remove, name=name
        )
    played = at.club.tallies("ever")
    records = [
        confirming_button(
            at,
            "club.people.restore_sure",
            "club.people.restore",
            RestoreMember(club=code, member=old.uid, to=member.uid),
            name=name,
            old=shortened(old.name),
        )
        for old in at.club.people
        if old.uid and old.uid not in (member.uid, shell.uid, protected) and not old.is_invited
        if str(old.number) in played
    ]
    if records:
        is_open, flip = "records" in shell.device.unfolded, Do(shell.device.flip_fold, "records")
        yield fold(t("club.people.lost_browser"), flip, is_open=is_open)
        yield from [panel(hint(t("club.people.restore_help", name=name)), *records)] * is_open
