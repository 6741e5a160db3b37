"""Deleting doctor's guests, and with them its tables, whatever else is broken."""

from collections.abc import Callable
from contextlib import suppress

import httpx
import typer

from boteco.core.errors import Failed, Refusal
from boteco_admin.doctor.checkup import READ_THE_LOG, Problem
from boteco_admin.doctor.game import InProcessPlayer, Player
from boteco_admin.doctor.visit import Guest, Visit, error_in
from boteco_admin.installation import Installation


def check_deletion(visit: Visit) -> str:
    guest = visit.guests[0]
    try:
        guest.delete_account()
    except Failed:
        raise Problem(
            "A player cannot delete their account.",
            "If the indexes are ready, give the function's service account the Firebase "
            f"Authentication Admin role. {READ_THE_LOG}",
        ) from None
    return "A player can delete their account."


def clean_up(visit: Visit, installation: Installation, *, has_data: bool) -> str:
    """Data goes first, as a guest whom Auth has deleted may no longer reach the function."""
    with_data = [it.uid for it in visit.guests if has_data and not _erase_data(it, installation)]
    signed_up = [it.uid for it in visit.guests if not _delete_user(it)]
    if with_data:
        raise Problem(
            f"The tables of doctor's guests {' and '.join(with_data)} are still stored.",
            "Cure the failures above. A deletion that has begun is finished within ten minutes "
            "of that, and an unfinished table is swept away in time.",
        )
    if signed_up:
        cure = "Delete them in the console, under Authentication."
        raise Problem(f"Auth still has doctor's guests {' and '.join(signed_up)}.", cure)
    return "Doctor's guests and tables are gone." if visit.guests else "Doctor made nothing."


def _erase_data(guest: Guest, installation: Installation) -> bool:
    """If the function cannot do it, the operator's credentials may."""
    routes: list[Callable[[], Player]] = [
        lambda: guest,
        lambda: InProcessPlayer(guest.uid, installation.service),
    ]
    for route in routes:
        # An installation that cannot be opened says why, and asks to exit.
        with suppress(Refusal, httpx.RequestError, typer.Exit):
            route().delete_account()
            return True
    return False


def _delete_user(guest: Guest) -> bool:
    try:
        reply = guest.visit.ask_auth("delete", idToken=guest.id_token)
    except httpx.RequestError:
        return False
    return reply.is_success or error_in(reply).startswith("USER_NOT_FOUND")
