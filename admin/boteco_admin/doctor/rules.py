"""Checks that Firestore's rules let a player read what is theirs, and nothing else."""

from http import HTTPStatus

import httpx

from boteco.core.models import Json
from boteco.tables.views import hand_path, table_path
from boteco_admin.doctor.checkup import Problem
from boteco_admin.doctor.function import NO_TABLE
from boteco_admin.doctor.visit import Guest, Visit, error_in

DEPLOY_RULES = (
    "Run `npx firebase deploy --only firestore:rules` with this release's firestore.rules."
)
SHUT_OUT_CURE = (
    f"{DEPLOY_RULES} If App Check is enforced for Firestore, the site needs `recaptcha_site_key`, "
    "and doctor needs --app-check-token."
)


def check_rules(visit: Visit) -> str:
    """With no table it asks for paths that hold nothing, which the rules refuse just the same."""
    host, player = visit.guests
    code = visit.table or NO_TABLE
    table = table_path(code)

    def get(path: str) -> httpx.Response:
        return player.request("GET", f"{visit.documents_url}/{path}")

    forbidden = {
        "read another's hand": get(hand_path(code, host.uid)),
        "list a table's hands": _list_names(player, f"/{table}", "hands"),
        "read the secret state, which holds every card": get(f"{table}/secret/state"),
        "read another's totals": get(f"players/{host.uid}"),
        "list other people's tables": _list_names(player, "", "tables"),
        "list other people's clubs": _list_names(player, "", "clubs"),
        "run up the bill with a long query": _list_names(player, "", "listings", limit=1000),
        "read a table without signing in": visit.request("GET", f"{visit.documents_url}/{table}"),
        "write to a table": _write_nothing(player, table),
        "write to their own hand": _write_nothing(player, hand_path(code, player.uid)),
    }
    needed = {"their own hand": get(hand_path(code, player.uid))}
    if visit.table:
        needed["their own table"] = get(table)
    if allowed := [action for action, reply in forbidden.items() if _is_allowed(reply)]:
        raise Problem(f"Anyone can {'; '.join(allowed)}.", DEPLOY_RULES)
    if refused := [what for what, reply in needed.items() if not _is_allowed(reply)]:
        raise Problem(f"A player cannot read {' or '.join(refused)}.", SHUT_OUT_CURE)
    return "A player reads their own hand, and cannot read another's or write anything."


def _list_names(guest: Guest, parent: str, collection: str, limit: int = 1) -> httpx.Response:
    """It asks only for names, so that open rules show doctor nothing of anyone's."""
    query: Json = {
        "from": [{"collectionId": collection}],
        "select": {"fields": [{"fieldPath": "__name__"}]},
        "limit": limit,
    }
    url = f"{guest.visit.documents_url}{parent}:runQuery"
    return guest.request("POST", url, {"structuredQuery": query})


def _write_nothing(guest: Guest, path: str) -> httpx.Response:
    """It removes a field that is not there, from a document that must be, so it changes nothing."""
    only = "updateMask.fieldPaths=doctor&currentDocument.exists=true"
    return guest.request("PATCH", f"{guest.visit.documents_url}/{path}?{only}", {})


def _is_allowed(reply: httpx.Response) -> bool:
    if reply.status_code == HTTPStatus.FORBIDDEN:
        return False
    reason = error_in(reply)
    is_absent = reply.status_code == HTTPStatus.NOT_FOUND and not reason.startswith("The database")
    if reply.is_success or is_absent:
        return True
    cure = "Check in the console that the project has a default Firestore database, in Native mode."
    raise Problem(f"Firestore answered: {reason}", cure)
