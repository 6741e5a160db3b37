"""Shared screens, which read a table's public document and may send it nothing but `tick`."""

from dataclasses import replace

from boteco.core.commands import Request
from boteco.core.errors import Exhausted, Forbidden
from boteco.tables import commands, permissions
from boteco.tables.model import Table
from boteco.tables.views import SharedScreen

MAX_SCREENS = 4
_DETACHED_KEPT = 20


def attach(table: Table, command: commands.AttachScreen, request: Request) -> Table:
    """Attaches the sender's screen. One that is already attached says whether it has sound."""
    uid = request.uid
    if uid in table.detached_screens and not command.again:
        raise Forbidden("screen_detached", "The host has detached this screen.")
    if uid not in table.screens and len(table.screens) >= MAX_SCREENS:
        raise Exhausted("too_many_screens", f"At most {MAX_SCREENS} screens may show a table.")
    return replace(
        table,
        screens=table.screens | {uid: SharedScreen(has_sound=command.has_sound)},
        detached_screens=tuple(each for each in table.detached_screens if each != uid),
    )


def detach(table: Table, command: commands.DetachScreen, request: Request) -> Table:
    if (screen := command.screen) is None:
        return table.without_screen(request.uid)
    permissions.require_manager(table, request.uid)
    if screen not in table.screens:
        return table
    if command.ban:
        permissions.require_screen_ban(table, screen)
        return replace(table.without_screen(screen), bans=(*table.bans, screen))
    detached = (*table.detached_screens, screen)[-_DETACHED_KEPT:]
    return replace(table.without_screen(screen), detached_screens=detached)


def carried_from(table: Table) -> dict[str, SharedScreen]:
    """Returns a rematch's screens. One that never came to this table has been switched off."""
    return {
        uid: SharedScreen(arriving=True) for uid, it in table.screens.items() if not it.arriving
    }
