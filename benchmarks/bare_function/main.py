"""The least that a move could cost, by Boteco's own means.

It caches the table to skip a read, and commits three small documents in one batch with a
precondition. It checks no rule, and expects no race.
"""

from functools import cache
from typing import Any

import firebase_admin
from firebase_functions import https_fn
from google.cloud import firestore

_app = firebase_admin.initialize_app()
_cached: dict[str, tuple[int, list[str], Any]] = {}


@cache
def _client() -> firestore.Client:
    return firestore.Client(project=_app.project_id)


@https_fn.on_call()
def command(request: Any) -> dict[str, object]:
    client, path, uid = _client(), f"tables/{request.data['table']}", request.auth.uid
    step, members, revision = _cached.get(path, (0, [], None))
    state = {"step": step + 1, "members": sorted({*members, uid})}
    batch, secret = client.batch(), client.document(f"{path}/secret/state")
    batch.set(client.document(path), state)
    batch.set(client.document(f"{path}/hands/{uid}"), state)
    if revision:
        batch.update(secret, state, client.write_option(last_update_time=revision))
    else:
        batch.create(secret, state)
    _cached[path] = step + 1, state["members"], batch.commit(retry=None)[-1].update_time
    return {}
