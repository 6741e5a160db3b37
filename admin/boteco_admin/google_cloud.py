"""Reaching a project's Firestore with the operator's credentials, and saying why that failed."""

import os

from google.api_core import exceptions
from google.auth.exceptions import GoogleAuthError
from google.cloud import firestore

from boteco.storage.firestore import FirestoreStore
from boteco_client.cli.terminal import fail

_SIGN_IN = "`gcloud auth application-default login`"
_FIRST_ANSWER_SECONDS = 20


def connect(project: str) -> FirestoreStore:
    """It reads one document, so that a command fails before it has started its work."""
    try:
        client = firestore.Client(project=project)
        client.document("chores/probe").get(retry=None, timeout=_FIRST_ANSWER_SECONDS)
    except (GoogleAuthError, exceptions.GoogleAPIError) as error:
        fail(explain(error, project))
    return FirestoreStore(client)


def explain(error: Exception, project: str) -> str:
    """Returns the likely cure, and then Google's own words."""
    said = error.message if isinstance(error, exceptions.GoogleAPICallError) else error
    return f"{_cure(error, project)} (Google's library said: {said})"


def _cure(error: Exception, project: str) -> str:
    match error:
        case GoogleAuthError() | exceptions.Unauthenticated():
            return f"You have no valid Google credentials. Run {_SIGN_IN}."
        case exceptions.PermissionDenied():
            return (
                f"Your Google account may not do that in {project}, or there is no such project."
                " Check the ID, and that you are an Owner, an Editor or a Cloud Datastore User."
            )
        case exceptions.NotFound():
            return f"{project} has no default Firestore database. Check the ID, or create one."
        case exceptions.ServerError() | exceptions.RetryError():
            if host := os.environ.get("FIRESTORE_EMULATOR_HOST"):
                return f"No emulator answers at {host}. Start it, or unset FIRESTORE_EMULATOR_HOST."
            # gRPC reports credentials that have expired as a server that cannot be reached.
            return f"Firestore did not answer. Check your connection, or run {_SIGN_IN} again."
        case _:
            return f"Google refused a request in {project}."
