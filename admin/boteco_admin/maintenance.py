"""boteco-admin maintenance"""

import time
from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer

from boteco.site import maintenance as site_maintenance
from boteco.storage.documents import scan_all
from boteco.tables.context import CommandContext
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import fail, print_error, print_json, print_line

RUNNING_FOR = timedelta(minutes=15)
"""A table that has been still for longer than this is not waited for."""
_SECONDS_BETWEEN_LOOKS = 30


class Action(StrEnum):
    ON = "on"
    OFF = "off"
    STATUS = "status"


def maintenance(
    context: typer.Context,
    action: Annotated[Action, typer.Argument(metavar="on|off|status")],
    wait: Annotated[
        bool, typer.Option("--wait", help="Return only when no game is running.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Stop new tables while running games go on, allow them again, or see what is running."""
    installation: Installation = context.obj
    if wait and action is Action.OFF:
        fail("--wait goes with `on` or `status`.")
    site = installation.service.context
    if action is not Action.STATUS:
        site_maintenance.switch(site.store, site.clock(), on=action is Action.ON)
    games = _count_active(site, "playing")
    while wait and games:
        print_error(f"Games running: {games}. Waiting for them to end (Ctrl+C stops waiting).")
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        games = _count_active(site, "playing")
    is_on, lobbies = site_maintenance.is_on(site.store), _count_active(site, "lobby")
    if as_json:
        print_json({"maintenance": is_on, "running_games": games, "active_lobbies": lobbies})
    else:
        print_line("Maintenance is on: no table can be opened." if is_on else "Maintenance is off.")
        print_line(f"Games running: {games}. Lobbies that may yet start one: {lobbies}.")


def _count_active(site: CommandContext, status: str) -> int:
    since, tables = site.clock() - RUNNING_FOR, scan_all(site.store, "tables", status)
    return sum(each.updated_at is not None and each.updated_at > since for each in tables)
