"""boteco-admin suspend, unsuspend and suspensions"""

import re
import secrets
from typing import Annotated

import typer

from boteco.clubs.repository import clubs_naming
from boteco.service import TableService
from boteco.site import suspensions as site_suspensions
from boteco.storage.documents import scan_all
from boteco.tables.repository import open_tables_naming, tables_naming
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import fail, print_error, print_json, print_line

Uid = Annotated[str, typer.Argument(metavar="UID", help="As `reports` and the logs give it.")]


def suspend(context: typer.Context, uid: Uid, as_json: AsJson = False) -> None:
    """Stop a user from opening or joining anything, and from chatting."""
    installation: Installation = context.obj
    _require_uid(uid)
    store, service = installation.store, installation.service
    if not (tables_naming(store, uid).summaries or clubs_naming(store, uid, 1)):
        print_error(f"No table or club names {uid}. Check that it is the right uid.")
    site_suspensions.suspend(store, uid, service.clock())
    left = _leave_lobbies(service, uid)
    if as_json:
        print_json({"uid": uid, "suspended": True, "lobbies_left": left})
    else:
        print_line(f"{uid} is suspended. Lobbies that they were taken out of: {left}.")


def unsuspend(context: typer.Context, uid: Uid, as_json: AsJson = False) -> None:
    """End a user's suspension."""
    installation: Installation = context.obj
    _require_uid(uid)
    was_suspended = site_suspensions.suspended_at(installation.store, uid)
    site_suspensions.unsuspend(installation.store, uid)
    if as_json:
        print_json({"uid": uid, "suspended": False})
    else:
        print_line(f"{uid} {'is no longer' if was_suspended else 'was not'} suspended.")


def suspensions(context: typer.Context, as_json: AsJson = False) -> None:
    """List the users who are suspended."""
    installation: Installation = context.obj
    found = scan_all(installation.store, site_suspensions.SUSPENSIONS)
    since = {each.code: each.updated_at for each in found if each.updated_at}
    if as_json:
        rows = [{"uid": uid, "since": at.isoformat()} for uid, at in since.items()]
        print_json({"suspensions": rows})
        return
    for uid, at in since.items():
        print_line(f"{uid}  since {at:%Y-%m-%d}")
    if not since:
        print_line("Nobody is suspended.")


def _require_uid(uid: str) -> None:
    """It becomes part of a document's path."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,127}", uid):
        fail(f"“{uid}” is not a uid, which has only letters, digits, hyphens and underscores.")


def _leave_lobbies(service: TableService, uid: str) -> int:
    """They could never be ready there, and a lobby that they leave empty is no longer listed."""
    left = 0
    for code in open_tables_naming(service.store, uid):
        loaded = service.context.tables.find(code)
        if loaded and loaded.table.status == "lobby" and uid in loaded.table.members:
            service.handle(uid, {"op": "leave", "id": secrets.token_hex(8), "table": code})
            left += 1
    return left
