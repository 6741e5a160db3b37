"""Checks that each query works. Firestore refuses one whose index is missing or still building."""

import json
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path

import httpx
from google.cloud.firestore_v1.types import StructuredQuery

from boteco.core.models import Json
from boteco_admin.doctor.checkup import Problem
from boteco_admin.doctor.operator import ask_as_operator
from boteco_admin.doctor.rules import SHUT_OUT_CURE
from boteco_admin.doctor.visit import Visit, error_in
from boteco_client.backends.firebase.listener import list_target
from boteco_client.backends.protocol import LIST_LIMITS

# The wheel holds the file inside the package. In a checkout it is at the top.
_PACKED = Path(__file__).with_name("firestore.indexes.json")
_INDEXES = _PACKED if _PACKED.exists() else Path(__file__).parents[3] / _PACKED.name


def check_lists(visit: Visit) -> str:
    """Sends the client's own queries, as a player."""
    guest = visit.guests[0]
    replies: dict[str, httpx.Response] = {}
    for name in LIST_LIMITS:
        query = list_target(visit.project, name, guest.uid).query.structured_query
        body = {
            "structuredQuery": json.loads(
                StructuredQuery.to_json(query, use_integers_for_enums=False)
            )
        }
        replies[name] = guest.request("POST", f"{visit.documents_url}:runQuery", body)
    _require_answers(replies)
    return f"A player can load all {len(replies)} lists."


def check_indexes(visit: Visit) -> str:
    """Sends a query that needs each declared index, as the rules keep most from a player."""
    url = f"{visit.documents_url}:runQuery"
    replies = {
        name: ask_as_operator(visit, "POST", url, {"structuredQuery": query})
        for name, query in _query_for_each_index(json.loads(_INDEXES.read_bytes()))
    }
    _require_answers(replies)
    return f"All {len(replies)} indexes are ready."


def _query_for_each_index(config: Json) -> Iterator[tuple[str, Json]]:
    for index in config["indexes"]:
        yield _query_needing(index["collectionGroup"], index["queryScope"], index["fields"])
    for override in config["fieldOverrides"]:
        for index in override["indexes"]:
            fields = [index | {"fieldPath": override["fieldPath"]}]
            yield _query_needing(override["collectionGroup"], index["queryScope"], fields)


def _query_needing(collection: str, scope: str, fields: list[Json]) -> tuple[str, Json]:
    query: Json = {
        "from": [{"collectionId": collection, "allDescendants": scope == "COLLECTION_GROUP"}],
        "select": {"fields": [{"fieldPath": "__name__"}]},
        "orderBy": [],
        "limit": 1,
    }
    for each in fields:
        field = {"field": {"fieldPath": each["fieldPath"]}}
        if "order" in each:
            query["orderBy"].append(field | {"direction": each["order"]})
        else:
            contains = {"op": "ARRAY_CONTAINS", "value": {"stringValue": "doctor"}}
            query["where"] = {"fieldFilter": field | contains}
    return f"{collection} ({', '.join(each['fieldPath'] for each in fields)})", query


def _require_answers(replies: dict[str, httpx.Response]) -> None:
    failed = {name: reply for name, reply in replies.items() if not reply.is_success}
    if not failed:
        return
    names, reasons = ", ".join(failed), [error_in(reply) for reply in failed.values()]
    if any(reply.status_code == HTTPStatus.FORBIDDEN for reply in failed.values()):
        raise Problem(f"The rules refuse the query of {names}.", SHUT_OUT_CURE)
    if all("currently building" in reason or "not ready yet" in reason for reason in reasons):
        cure = "A deploy does not wait for its indexes. Run doctor again in a few minutes."
        raise Problem(f"An index is still building, for {names}.", cure)
    if all("index" in reason for reason in reasons):
        cure = "Run `npx firebase deploy --only firestore:indexes`, and wait for them to build."
        raise Problem(f"An index is missing, for {names}.", cure)
    cure = "Check in the console that the project has a default Firestore database."
    raise Problem(f"The query of {names} failed: {reasons[0]}", cure)
