"""What only the operator's own credentials can see."""

from http import HTTPStatus

import google.auth
import httpx
from google.auth.exceptions import GoogleAuthError
from google.auth.transport.requests import Request

from boteco.core.models import Json
from boteco_admin.doctor.addresses import rest_urls
from boteco_admin.doctor.checkup import NotChecked, Problem
from boteco_admin.doctor.visit import Visit, error_in
from boteco_client.backends.firebase_errors import json_object

_SIGN_IN = "Run `gcloud auth application-default login`, as an Owner or an Editor of the project."


def ask_as_operator(
    visit: Visit, method: str, url: str, body: Json | None = None
) -> httpx.Response:
    visit.operator_token = visit.operator_token or _access_token(visit)
    # Auth refuses a person's credentials unless a project is named to bear the quota.
    headers = {
        "Authorization": f"Bearer {visit.operator_token}",
        "X-Goog-User-Project": visit.project.id,
    }
    reply = visit.http.request(method, url, json=body, headers=headers)
    if reply.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise NotChecked(f"Your Google account may not look: {error_in(reply)}", _SIGN_IN)
    return reply


def check_edition(visit: Visit) -> str:
    if (
        _read_config(visit, rest_urls(visit.project).database).get("databaseEdition")
        == "ENTERPRISE"
    ):
        raise Problem(
            "The database is of the Enterprise edition, which makes no automatic indexes and "
            "bills by the byte.",
            "Take a backup, make the default database again in the Standard edition, deploy, "
            "and restore.",
        )
    return "The database is of the Standard edition."


def check_guests_are_kept(visit: Visit) -> str:
    if _read_config(visit, rest_urls(visit.project).auth_config).get("autodeleteAnonymousUsers"):
        raise Problem(
            "Auth deletes each guest after 30 days, who then loses their seats and clubs.",
            "In the console, under Authentication, turn off the Anonymous provider's automatic "
            "clean-up.",
        )
    return "Auth does not delete old guests."


def _read_config(visit: Visit, url: str) -> Json:
    reply = ask_as_operator(visit, "GET", url)
    if not reply.is_success:
        why = "The emulators do not say." if visit.project.is_emulated else error_in(reply)
        raise NotChecked(why, None)
    return json_object(reply.text)


def _access_token(visit: Visit) -> str:
    if visit.project.is_emulated:
        return "owner"
    try:
        credentials, _ = google.auth.default(["https://www.googleapis.com/auth/cloud-platform"])
        credentials.refresh(Request())
    except GoogleAuthError:
        raise NotChecked("You have no valid Google credentials.", _SIGN_IN) from None
    return str(credentials.token)
