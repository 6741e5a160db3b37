"""boteco-admin doctor"""

from typing import Annotated

import typer

from boteco_admin.doctor.checkup import Checkup, Finding
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import print_json, print_line


def doctor(
    context: typer.Context,
    site: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where players open it, if not at PROJECT.web.app."),
    ] = None,
    app_check_token: Annotated[
        str | None,
        typer.Option(
            metavar="TOKEN",
            envvar="BOTECO_APP_CHECK_TOKEN",
            help="A debug token from the console, if App Check is enforced.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check an installation from outside, and name the cure for what is wrong."""
    # Google's libraries take a second to load, and the other commands need not wait for them.
    from boteco_admin.doctor import addresses, firebase, folder

    installation: Installation = context.obj
    checkup = Checkup(on_finding=(lambda _: None) if as_json else _print_finding)
    site = site and addresses.parse_site(site)
    if installation.project:
        project = addresses.locate_project(installation.project, site)
        firebase.check_project(checkup, installation, project, app_check_token)
    else:
        folder.check_folder(checkup, installation, site)
    if as_json:
        findings = [each._asdict() for each in checkup.findings]
        print_json({"ok": not checkup.has_failed, "checks": findings})
    else:
        print_line(f"{installation.name}: {checkup.summary()}.")
    raise typer.Exit(int(checkup.has_failed))


def _print_finding(finding: Finding) -> None:
    print_line(f"{finding.status:8} {finding.check:14} {finding.detail}")
    if finding.cure:
        print_line(f"{'':23} Cure: {finding.cure}")
