"""The Cloud Functions: the callable `command`, the queue of reminders, and two scheduled jobs."""

import json
import logging
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any

import firebase_admin
from firebase_admin import auth, exceptions, functions
from firebase_functions import https_fn, options, scheduler_fn, tasks_fn
from flask import Request, Response
from google.cloud import firestore
from pydantic_core import from_json

from boteco.core.errors import NotFound, Refusal, Unauthenticated
from boteco.core.logging import LOGGER, log, log_crash
from boteco.core.models import Json
from boteco.core.release import release_id
from boteco.core.settings import read_settings
from boteco.jobs import sweep, tidy
from boteco.push.handlers import remind
from boteco.push.reminders import Reminder
from boteco.push.settings import CONTACT, KEY, has_push_key, sender_from_environment
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco.users.tickets import not_a_guest

Handler = Callable[[Any], Response]

_app = firebase_admin.initialize_app()
_settings = read_settings(Path(__file__).with_name("settings.toml"))
_is_emulated = os.environ.get("GCLOUD_PROJECT", "").startswith("demo-")
_region = "us-central1" if _is_emulated else _settings.region
# A deploy fails if it names a secret that does not exist, so only a site with notices names it.
# The emulator would fetch it from Google, and takes the key from `.env.local` instead.
_push_secrets = [KEY] if os.environ.get(CONTACT) and not _is_emulated else None
_enqueuing = ThreadPoolExecutor()
_SECONDS_TO_ENQUEUE = 3

# Cloud Logging reads a line of JSON on standard output as a structured entry.
LOGGER.addHandler(logging.StreamHandler(sys.stdout))
LOGGER.setLevel(logging.INFO)
LOGGER.propagate = False

options.set_global_options(
    region=_region,
    # Left to the defaults, an instance gets a sixth of a CPU and serves one request at a time.
    cpu=1,
    memory=options.MemoryOption.MB_512,
    concurrency=16,
    max_instances=_settings.max_instances,
)


@cache
def _service() -> TableService:
    # firebase_admin's own client would ask for cloud credentials even on the emulator.
    store = FirestoreStore(firestore.Client(project=_app.project_id))
    return TableService(
        store,
        settings=_settings,
        push_sender=cache(partial(sender_from_environment, os.environ)),
        delete_user=_delete_user,
        guest_token=_guest_token,
        schedule_reminder=_schedule_reminder if has_push_key(os.environ) else None,
    )


def _schedule_reminder(reminder: Reminder) -> None:
    queue = functions.task_queue(f"locations/{_region}/functions/reminders")
    task = functions.TaskOptions(schedule_time=reminder.at, task_id=reminder.id)
    # The SDK would wait two minutes for an answer.
    enqueued = _enqueuing.submit(queue.enqueue, {"data": reminder.to_json()}, task)
    # The emulator queues a named task, and then answers in a way that the SDK cannot parse.
    misread = (ValueError,) if _is_emulated else ()
    with suppress(exceptions.AlreadyExistsError, exceptions.ConflictError, *misread):
        enqueued.result(_SECONDS_TO_ENQUEUE)


def _delete_user(uid: str) -> None:
    with suppress(auth.UserNotFoundError):
        auth.delete_user(uid)


def _guest_token(uid: str) -> str:
    try:
        user = auth.get_user(uid)
    except auth.UserNotFoundError:  # Signing in with a token would make the user again.
        raise NotFound("link_used", "That user is gone.") from None
    if user.email or user.disabled:
        raise not_a_guest()
    try:
        token: bytes = auth.create_custom_token(uid)
    except (auth.TokenSignError, ValueError) as error:
        log_crash("token not signed: see Device links in docs/deploying.md", error)
        raise Refusal("no_links", "This server may not sign tokens.") from error
    return token.decode()


def _cache_preflight(function: Handler) -> Handler:
    """Lets a browser cache the CORS preflight, which it would repeat before most moves."""

    @wraps(function)
    def serve(request: Request) -> Response:
        response = function(request)
        if request.method == "OPTIONS":
            response.headers["Access-Control-Max-Age"] = "86400"
        return response

    return serve


def _refuse_deep_nesting(function: Handler) -> Handler:
    """The SDK recurses through a body before `command` sees it, and would answer `INTERNAL`."""

    @wraps(function)
    def serve(request: Request) -> Response:
        try:
            from_json(request.data or b"null")
        except ValueError as problem:
            details = {"code": "bad_command"}
            error = {"status": "INVALID_ARGUMENT", "message": str(problem), "details": details}
            anyone = {"Access-Control-Allow-Origin": "*"}
            return Response(json.dumps({"error": error}), 400, anyone, "application/json")
        return function(request)

    return serve


def _describe_on_get(function: Handler) -> Handler:
    """Tells `boteco-admin doctor` what is deployed, even if no command can get through."""

    @wraps(function)
    def serve(request: Request) -> Response:
        if request.method != "GET":
            return function(request)
        deployed = {
            "release": release_id(),
            "enforces_app_check": _settings.enforce_app_check,
            "has_push_contact": bool(os.environ.get(CONTACT)),
        }
        return Response(json.dumps(deployed), mimetype="application/json")

    return serve


@_describe_on_get
@_cache_preflight
@_refuse_deep_nesting
@https_fn.on_call(
    timeout_sec=30, secrets=_push_secrets, enforce_app_check=_settings.enforce_app_check
)
def command(request: https_fn.CallableRequest[object]) -> Json:
    try:
        if request.auth is None or not request.auth.uid:
            raise Unauthenticated("unauthenticated", "Sign in first.")
        data = json.loads(request.raw_request.data, object_hook=_unwrap_integer)["data"]
        return _service().handle(request.auth.uid, data)
    except Refusal as refusal:
        status = https_fn.FunctionsErrorCode(refusal.status)
        raise https_fn.HttpsError(status, refusal.message, {"code": refusal.code}) from None


# The queue takes the function's name, and may not have an underscore in it.
@tasks_fn.on_task_dispatched(
    timeout_sec=120,
    secrets=_push_secrets,
    retry_config=options.RetryConfig(max_attempts=5, min_backoff_seconds=5),
)
def reminders(request: https_fn.CallableRequest[Json]) -> None:
    reminder = Reminder.model_validate(request.data)
    if _is_emulated:  # The emulator runs a task at once, whatever its time.
        time.sleep(max(0, reminder.at.timestamp() - time.time()))
    remind(_service().context, reminder)


@scheduler_fn.on_schedule(schedule="every day 05:00", timeout_sec=540, max_instances=1)
def sweep_tables(_event: scheduler_fn.ScheduledEvent) -> None:
    log("sweep", deleted=sweep(_service().context))


@scheduler_fn.on_schedule(schedule="every 10 minutes", timeout_sec=540, max_instances=1)
def tidy_tables(_event: scheduler_fn.ScheduledEvent) -> None:
    tidy(_service().context)


def _unwrap_integer(value: Json) -> object:
    """The callable protocol wraps 64-bit integers, and the Python SDK leaves them wrapped."""
    wrapped = value.get("@type") == "type.googleapis.com/google.protobuf.Int64Value"
    try:
        return int(str(value.get("value"))) if wrapped else value
    except ValueError:
        return value
