"""The callable `command`: identity in, command to the service, refusal out."""

import json
import os
import tomllib
from functools import cache
from pathlib import Path

import firebase_admin
from firebase_functions import https_fn, options
from google.cloud import firestore

from boteco.model import Json
from boteco.refusals import Refusal, Unauthenticated
from boteco.service import TableService
from boteco.stores.firestore import FirestoreStore

_app = firebase_admin.initialize_app()
# A file, not environment variables: the CLI reads these options before it loads any `.env`.
_settings = tomllib.loads(Path(__file__).with_name("settings.toml").read_text(encoding="utf-8"))
_is_emulated = os.environ.get("GCLOUD_PROJECT", "").startswith("demo-")

options.set_global_options(
    region="us-central1" if _is_emulated else _settings["region"],
    # Left to the defaults, an instance gets a sixth of a CPU and serves one request at a time.
    cpu=1,
    memory=options.MemoryOption.MB_512,
    concurrency=16,
    max_instances=_settings["max_instances"],
)


@cache
def _service() -> TableService:
    # Not firebase_admin's client, which asks for cloud credentials even on the emulator.
    return TableService(FirestoreStore(firestore.Client(project=_app.project_id)))


@https_fn.on_call(timeout_sec=30, enforce_app_check=_settings["enforce_app_check"])
def command(request: https_fn.CallableRequest[object]) -> Json:
    try:
        if request.auth is None or not request.auth.uid:
            raise Unauthenticated("unauthenticated", "Sign in first.")
        data = json.loads(request.raw_request.data, object_hook=_unwrap_integer)["data"]
        return _service().handle(request.auth.uid, data)
    except Refusal as refusal:
        status = https_fn.FunctionsErrorCode(refusal.status)
        raise https_fn.HttpsError(status, refusal.message, {"code": refusal.code}) from None


def _unwrap_integer(value: Json) -> object:
    """The callable protocol wraps 64-bit integers, and the Python SDK leaves them wrapped."""
    wrapped = value.get("@type") == "type.googleapis.com/google.protobuf.Int64Value"
    try:
        return int(str(value.get("value"))) if wrapped else value
    except ValueError:
        return value
