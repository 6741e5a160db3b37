"""Firestore's snapshot stream, opened with a player's ID token and so subject to the rules.

`firestore.Client` cannot do this: on the emulator it always sends `Bearer owner`, whatever
credentials it was given, and reads straight past the rules.
"""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any

import grpc
from google.cloud.firestore_v1.services.firestore.transports import FirestoreGrpcAsyncIOTransport
from google.cloud.firestore_v1.types import ListenRequest, Target

from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.backends.firebase.mirror import Mirror
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.protocol import LIST_LIMITS, Collection

CAUGHT_UP = ""
"""Is yielded in place of a path after each consistent batch of changes."""

_CLOSE_SECONDS = 0.2
# Pings detect a connection that died silently.
_CHANNEL = [("grpc.keepalive_time_ms", 30_000)]


def document_target(project: Project, path: str) -> Target:
    return Target(documents={"documents": [f"{project.database}/documents/{path}"]})


def list_target(project: Project, collection: Collection, uid: str) -> Target:
    query: Json = {
        "from_": [{"collection_id": collection.removeprefix("open_")}],
        "order_by": [{"field": {"field_path": "updated_at"}, "direction": "DESCENDING"}],
        "limit": LIST_LIMITS[collection],
    }
    filters = [_filter("members", "ARRAY_CONTAINS", {"string_value": uid})]
    if collection == "open_tables":
        unfinished = [{"string_value": "lobby"}, {"string_value": "playing"}]
        filters.append(_filter("status", "IN", {"array_value": {"values": unfinished}}))
    if collection != "listings":
        query["where"] = {"composite_filter": {"op": "AND", "filters": filters}}
    return Target(query={"parent": f"{project.database}/documents", "structured_query": query})


def _filter(field: str, op: str, value: Json) -> Json:
    return {"field_filter": {"field": {"field_path": field}, "op": op, "value": value}}


async def listen(
    project: Project, id_token: str, targets: Sequence[Target]
) -> AsyncGenerator[tuple[str, Json | None]]:
    """Yields each matching document's path and data, now and at each change. None is a deletion."""
    metadata = (
        ("authorization", f"Bearer {id_token}"),
        ("google-cloud-resource-prefix", project.database),
    )
    async with _channel(project) as channel:
        transport: Any = FirestoreGrpcAsyncIOTransport(channel=channel)
        stream = transport.listen(metadata=metadata)
        try:
            for number, target in enumerate(targets, 1):
                numbered = Target(target, target_id=number)
                await stream.write(ListenRequest(database=project.database, add_target=numbered))
            mirror = Mirror(range(1, len(targets) + 1))
            while (response := await _read(stream)) is not grpc.aio.EOF:
                if (changes := mirror.take(response)) is not None:
                    for change in (*changes.items(), (CAUGHT_UP, None)):
                        yield change
        except (grpc.RpcError, asyncio.InvalidStateError) as error:
            raise Unavailable("unavailable", "The listener was cut.") from error
        finally:
            await _close_stream(stream)
    raise Unavailable("unavailable", "Firestore ended the listener.")


async def _read(stream: Any) -> Any:
    """Shields the read, as cancelling it would abort the stream."""
    reading = asyncio.ensure_future(stream.read())
    reading.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(reading)


async def _close_stream(stream: Any) -> None:
    """Closes it gracefully, as an abort can make the emulator fail a commit in progress."""
    with suppress(TimeoutError, grpc.RpcError, asyncio.InvalidStateError):
        async with asyncio.timeout(_CLOSE_SECONDS):
            await stream.done_writing()
            await stream.code()


def _channel(project: Project) -> grpc.aio.Channel:
    if project.is_emulated:
        return grpc.aio.insecure_channel(project.firestore_host, [("grpc.enable_http_proxy", 0)])
    return grpc.aio.secure_channel(project.firestore_host, grpc.ssl_channel_credentials(), _CHANNEL)
