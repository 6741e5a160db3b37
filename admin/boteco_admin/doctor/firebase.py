"""The checks of a Firebase project, in order."""

from collections.abc import Callable
from functools import partial

import httpx

from boteco_admin.doctor import (
    cleanup,
    function,
    game,
    indexes,
    notices,
    operator,
    rules,
    sign_in,
    site,
)
from boteco_admin.doctor.checkup import Checkup
from boteco_admin.doctor.visit import TIMEOUT_SECONDS, Visit
from boteco_admin.installation import Installation
from boteco_client.backends.firebase.project import Project


def check_project(
    checkup: Checkup, installation: Installation, project: Project, debug_token: str | None
) -> None:
    with httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=not project.is_emulated) as http:
        visit = Visit(project, http)
        try:
            _run_checks(checkup, visit, debug_token)
        finally:  # Also after Ctrl+C.
            has_data = checkup.has_passed("commands")
            checkup.run(
                "clean-up", lambda: cleanup.clean_up(visit, installation, has_data=has_data)
            )


def _run_checks(checkup: Checkup, visit: Visit, debug_token: str | None) -> None:
    # Only the site knows a real project's key and region. The emulators can run with no site.
    config = [] if visit.project.is_emulated else ["site"]
    checks: list[tuple[str, Callable[[Visit], str], list[str]]] = [
        ("site", site.check_site, []),
        ("headers", site.check_headers, ["site"]),
        ("files", site.check_files, ["site"]),
        ("function", function.check_function, config),
        ("release", site.check_release, ["site", "function"]),
        ("app-check", partial(sign_in.check_app_check, debug_token=debug_token), ["site"]),
        ("sign-in", sign_in.check_guests, config),
        ("e-mail", sign_in.check_email, ["sign-in"]),
        ("commands", function.check_commands, ["function", "sign-in"]),
        ("table", _open_table, ["commands"]),
        ("rules", rules.check_rules, ["sign-in"]),
        ("game", _play_game, ["table"]),
        ("lists", indexes.check_lists, ["sign-in"]),
        ("indexes", indexes.check_indexes, []),
        ("edition", operator.check_edition, []),
        ("guests-kept", operator.check_guests_are_kept, []),
        ("device-links", function.check_device_links, ["commands"]),
        ("notices", notices.check_push_key, ["commands"]),
        ("reminders", notices.check_reminders, ["notices", "game"]),
        ("deletion", cleanup.check_deletion, ["commands"]),
    ]
    for name, check, needs in checks:
        checkup.run(name, partial(check, visit), *needs)


def _open_table(visit: Visit) -> str:
    visit.table = game.open_table(visit.guests)
    return "A guest can open a table, and another can join it."


def _play_game(visit: Visit) -> str:
    assert visit.table is not None
    return game.check_game(visit.guests, visit.table)
