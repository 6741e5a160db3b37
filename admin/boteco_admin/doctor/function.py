"""Checks of the `command` function, and of the roles that its service account needs."""

from http import HTTPStatus

from boteco.core.codes import ALPHABET, LENGTH
from boteco.core.errors import Failed, NotFound, Refusal, Unauthenticated
from boteco_admin.doctor.checkup import READ_THE_LOG, Caution, Problem
from boteco_admin.doctor.sign_in import DEBUG_TOKEN_CURE
from boteco_admin.doctor.visit import Visit
from boteco_client.backends.firebase_errors import json_object

NO_TABLE = ALPHABET[0] * LENGTH
_DEPLOY = "Run `npx firebase deploy --only functions`."
_MAKE_PUBLIC = (
    "Deploying again does not repair this. Run `npx firebase functions:delete command`, and then "
    "deploy. If that is refused, your organization's policy forbids public services."
)
_PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "authorization,content-type",
}


def check_function(visit: Visit) -> str:
    url, site = visit.project.command_url, visit.project.site
    reply = visit.request("GET", url)
    visit.deployed = json_object(reply.text)
    match reply.status_code:
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.FORBIDDEN:
            raise Problem("It is not public, so to players Boteco seems offline.", _MAKE_PUBLIC)
        case HTTPStatus.NOT_FOUND:
            cure = "Check `region` in functions/settings.toml, and run `npx firebase deploy` whole."
            raise Problem(f"There is no function at {url}, where the site looks for it.", cure)
        case _ if reply.is_server_error:
            cure = f"{READ_THE_LOG} Check too that the project's billing is on."
            raise Problem(f"It does not start: status {reply.status_code}.", cure)
        case _ if "release" not in visit.deployed:
            raise Problem("It is of an earlier release, which doctor cannot check.", _DEPLOY)
    preflight = visit.http.options(url, headers=_PREFLIGHT | {"Origin": site})
    if preflight.headers.get("Access-Control-Allow-Origin") not in (site, "*"):
        cure = "Put back this release's functions/main.py, and deploy."
        raise Problem(f"It does not let pages of {site} call it (CORS).", cure)
    return f"{url} is public, and the site may call it."


def check_commands(visit: Visit) -> str:
    """Looks for a table that does not exist, which takes a valid token and one read."""
    try:
        visit.guests[0].send("peek", table=NO_TABLE)
    except NotFound:
        pass
    except Unauthenticated:
        raise _why_not_accepted(visit) from None
    except Failed:
        raise Problem(
            "The function cannot read Firestore.",
            "Create the default Firestore database if there is none, and in IAM give the "
            f"function's service account the Cloud Datastore User role. {READ_THE_LOG}",
        ) from None
    return "The function accepts a guest, and can read Firestore."


def check_device_links(visit: Visit) -> str:
    try:
        visit.guests[0].send("make_ticket")
    except Refusal as refusal:
        if refusal.code not in ("no_links", "internal"):
            raise
        raise Caution(
            "A guest cannot make a link to move to another browser.",
            "Give the function's service account the Service Account Token Creator role on itself, "
            "and Firebase Authentication Admin. See Device links in docs/deploying.md.",
        ) from None
    return "A guest can make a link to move to another browser."


def _why_not_accepted(visit: Visit) -> Problem:
    if not visit.deployed.get("enforces_app_check"):
        return Problem("The function does not accept a signed-in guest.", READ_THE_LOG)
    if not visit.site_settings.get("recaptcha_site_key"):
        return Problem(
            "The function enforces App Check, and the site sends no token: nobody can play.",
            "Set `recaptcha_site_key` in functions/settings.toml, or turn `enforce_app_check` "
            "off. Then run `npx firebase deploy` whole.",
        )
    return Problem(
        "The function enforces App Check, and doctor has no valid token.", DEBUG_TOKEN_CURE
    )
