"""The checks of a `boteco play` folder, and of its server."""

import os
import secrets
import shutil
import sqlite3
import stat
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx

from boteco.core.errors import Refusal
from boteco.core.formats import FORMAT
from boteco.core.settings import settings_in
from boteco.push.settings import CONTACT, KEY, sender_from_environment
from boteco.storage.sqlite import format_of
from boteco_admin.doctor import game
from boteco_admin.doctor.checkup import Caution, Checkup, NotChecked, Problem
from boteco_admin.doctor.site import require_served
from boteco_admin.doctor.visit import TIMEOUT_SECONDS
from boteco_admin.installation import Installation

_MEGABYTE = 2**20
_SPARE_BYTES = 50 * _MEGABYTE
_RESTORE = (
    "Close Boteco, move the file aside, and run `boteco-admin restore` with your last backup."
)
_PAGE_FILES = [
    "/",
    "/flutter_bootstrap.js",
    "/main.dart.mjs",
    "/main.dart.wasm",
    "/web/local/page.js",
    "/notices.js",
]


def check_folder(checkup: Checkup, installation: Installation, site: str | None) -> None:
    file = installation.database_file
    checkup.cure_for_a_refusal = f"Check that you may write to {file}, and that its disk has room."
    checkup.run("settings", partial(_check_settings, file.parent))
    checkup.run("database", partial(_check_database, file))
    checkup.run("permissions", partial(_check_permissions, file))
    checkup.run("disk", partial(_check_disk, file))
    checkup.run("site", partial(_check_site, site))
    checkup.run("notices", _check_push_key)
    players: list[game.Player] = []

    def play() -> str:
        for _ in range(2):
            players.append(game.InProcessPlayer(secrets.token_hex(14), installation.service))
        return game.check_game(players, game.open_table(players))

    try:
        checkup.run("game", play, "settings", "database")
    finally:
        checkup.run("clean-up", partial(_clean_up, players))


def _check_settings(folder: Path) -> str:
    try:
        settings_in(folder)
    except Refusal as refusal:
        raise Problem(refusal.message, "Correct it, or `boteco play` will not start.") from None
    return "The settings are valid."


def _check_database(file: Path) -> str:
    """It leaves an older file as it is, since a game there would upgrade it."""
    try:
        written_in = format_of(file)
        with closing(sqlite3.connect(file)) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    except Refusal as refusal:
        cures = {"newer_format": "Install the newer release.", "storage_damaged": _RESTORE}
        if refusal.code not in cures:
            raise
        raise Problem(refusal.message, cures[refusal.code]) from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Problem(f"The database file is damaged: {' '.join(verdict.split())}", _RESTORE)
    if written_in < FORMAT:
        cure = "Start this release's `boteco play`, which keeps a copy and then upgrades it."
        raise Caution(f"The file is in format {written_in}, of an earlier release.", cure)
    return f"The file is whole, and in format {FORMAT}."


def _check_permissions(file: Path) -> str:
    if os.name == "nt":
        raise NotChecked("On Windows, a file has the permissions of its folder.", None)
    # The write-ahead log, and the copies that an upgrade keeps, hold hands too.
    files = [each for each in file.parent.iterdir() if each.name.startswith(file.name)]
    if any(each.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for each in files):
        cure = f"Run `chmod 600 {file.name}*` in {file.parent}."
        raise Problem("Other users of this computer may be able to read every hand.", cure)
    return "Only its owner can read the file."


def _check_disk(file: Path) -> str:
    free = shutil.disk_usage(file.parent).free
    detail = f"{free // _MEGABYTE:,} MB are free."
    # An upgrade keeps a copy of the file, and then writes it out again.
    if free < 2 * file.stat().st_size + _SPARE_BYTES:
        raise Caution(detail, "Make room, as a full disk stops every game.")
    return detail


def _check_site(site: str | None) -> str:
    if not site:
        raise NotChecked("To check the server too, give its address as --site.", None)
    cure = "Check that `boteco play` is at that address, and that no proxy changes what it sends."
    try:
        with httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=False) as http:
            require_served(http, site, _PAGE_FILES, cure)
    except httpx.TransportError:
        cure = "Start `boteco play`. For phones, give it --lan and let it through the firewall."
        raise Problem(f"Nothing answers at {site}.", cure) from None
    return f"{site} serves the page and its scripts."


def _check_push_key() -> str:
    cure = "Set the two variables that `boteco push-key YOUR-EMAIL` prints, and start Boteco again."
    try:
        sender = sender_from_environment(os.environ)
    except ValueError:
        raise Problem(f"{KEY} is not a valid key.", cure) from None
    if sender is None:
        raise Caution(f"This shell lacks {KEY} or {CONTACT}, without which notices are off.", cure)
    return "This shell has a valid push key."


def _clean_up(players: list[game.Player]) -> str:
    for player in players:
        player.delete_account()
    return "Doctor's players and table are gone." if players else "Doctor made nothing."
