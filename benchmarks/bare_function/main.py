"""The least that a move could cost, by Boteco's own means.

It remembers the table to skip a read, writes protobuf by hand, and starts with the collector off.
"""

import gc

gc.disable()

import os
from contextlib import suppress
from functools import cache
from typing import Any

import firebase_admin
import grpc
from firebase_functions import https_fn
from google.api_core.exceptions import FailedPrecondition, NotFound
from google.cloud.firestore_v1.services.firestore import FirestoreClient
from google.cloud.firestore_v1.services.firestore.transports import FirestoreGrpcTransport
from google.cloud.firestore_v1.types import CommitRequest, CommitResponse, Document

DATABASE = f"projects/{firebase_admin.initialize_app().project_id}/databases/(default)"
CALL: dict[str, Any] = {"retry": None, "metadata": [("authorization", "Bearer owner")]}
recent: dict[str, tuple[int, Any]] = {}
gc.freeze()
gc.enable()


@cache
def api() -> FirestoreClient:
    channel = grpc.insecure_channel(os.environ["FIRESTORE_EMULATOR_HOST"])
    return FirestoreClient(transport=FirestoreGrpcTransport(channel=channel))


@https_fn.on_call()
def command(request: Any) -> dict[str, object]:
    table = f"{DATABASE}/documents/tables/{request.data['table']}"
    if table in recent:
        with suppress(FailedPrecondition, NotFound):
            return move(request, table, *recent[table])
    state = Document.pb(api().get_document({"name": f"{table}/secret/state"}, **CALL))
    return move(request, table, state.fields["step"].integer_value, state.update_time)


def move(request: Any, table: str, step: int, revision: Any) -> dict[str, object]:
    commit = CommitRequest.pb()(database=DATABASE)
    for name in (table, f"{table}/hands/{request.auth.uid}", f"{table}/secret/state"):
        write = commit.writes.add()
        write.update.name = name
        write.update.fields["step"].integer_value = step + 1
    for uid in request.data["members"]:
        commit.writes[0].update.fields["members"].array_value.values.add(string_value=uid)
    commit.writes[-1].current_document.update_time.CopyFrom(revision)
    results = CommitResponse.pb(api().commit(CommitRequest.wrap(commit), **CALL)).write_results
    recent[table] = step + 1, results[-1].update_time
    return {}
