"""All that a store holds, as its operator could read it."""

import json
import secrets

import httpx
from google.cloud import firestore

from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS


def empty_firestore():
    return FirestoreStore(firestore.Client(project=f"demo-{secrets.token_hex(4)}"))


def database_of(store):
    return f"projects/{store.client.project}/databases/(default)"


def documents_url(store):
    return f"http://{EMULATORS.firestore_host}/v1/{database_of(store)}/documents"


def as_operator(url, body):
    owner = {"Authorization": "Bearer owner"}
    return httpx.post(url, json=body, headers=owner, trust_env=False, timeout=60).raise_for_status()


def everything(store):
    """Returns each document's text, by path."""
    if not isinstance(store, FirestoreStore):
        return dict(store._db.execute("SELECT path, data FROM documents"))
    query = {"structuredQuery": {"from": [{"allDescendants": True}]}}
    found = as_operator(f"{documents_url(store)}:runQuery", query).json()
    return {
        each["name"].partition("/documents/")[2]: json.dumps(
            each.get("fields", {}), ensure_ascii=False
        )
        for each in filter(None, (each.get("document") for each in found))
    }


def paths_with(store, *texts):
    return [
        path for path, data in everything(store).items() if any(it in path + data for it in texts)
    ]
