"""How each of Firebase's failures is interpreted."""

import json

import httpx
import pytest
from google.cloud.firestore_v1.types import ListenResponse

from boteco.core.errors import Failed, Malformed, Refusal, Unauthenticated, Unavailable
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.mirror import Mirror
from boteco_client.backends.firebase.project import EMULATORS, live_project
from boteco_client.backends.firebase_errors import account_refusal, answer_from
from tests.support.tables import refused

CRASH = json.dumps({"error": {"status": "INTERNAL", "message": "INTERNAL"}})
BAD_MOVE = {"status": "INVALID_ARGUMENT", "message": "No.", "details": {"code": "bad_move"}}


@pytest.mark.parametrize(
    ("status", "body", "kind", "code"),
    [
        (400, json.dumps({"error": BAD_MOVE}), Malformed, "bad_move"),
        (500, CRASH, Failed, "internal"),
        (404, "<html>", Failed, "internal"),
        (401, "{}", Unauthenticated, "unauthenticated"),
        (503, "<html>", Unavailable, "server_busy"),
        (429, "Rate exceeded.", Unavailable, "server_busy"),
        (200, "<html>Sign in to the Wi-Fi", Unavailable, "unavailable"),
    ],
)
def test_a_callables_failures(status, body, kind, code):
    with pytest.raises(Refusal) as caught:
        answer_from(status, body)
    assert (type(caught.value), caught.value.code) == (kind, code)


@pytest.mark.parametrize(
    ("reason", "code"),
    [
        ("WEAK_PASSWORD : Password should be at least 6 characters", "weak_password"),
        ("PASSWORD_LOGIN_DISABLED", "unauthenticated"),
        ("CREDENTIAL_TOO_OLD_LOGIN_AGAIN", "unauthenticated"),
        ("TOKEN_EXPIRED", "signed_out"),
        ("too-many-requests", "too_fast"),
    ],
)
def test_auths_reasons_are_read_whole(reason, code):
    assert account_refusal(reason).code == code


async def test_a_503_at_a_refresh_is_temporary_and_makes_no_new_guest():
    asked = []

    def answer(request):
        asked.append(request.url.path)
        return httpx.Response(503, json={"error": {"code": 503, "message": "UNAVAILABLE"}})

    backend = FirebaseBackend(EMULATORS)
    await backend.close()
    backend._http._client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
    with refused("server_busy"):
        await backend.sign_in("a refresh token")
    with refused("server_busy"):
        await anext(backend.watch("A74HMJEYX"))
    assert all(path.endswith("/token") for path in asked)


async def app_of_a_site_in(region, asked):
    """Its requests are answered in this process, by a function that is in `europe-west1`."""

    def answer(request):
        asked.append(request.url.host)
        if request.url.path == "/settings.json":
            return httpx.Response(200, json={"region": region})
        if request.url.host == "europe-west1-bar.cloudfunctions.net":
            return httpx.Response(200, json={"result": {"now": "noon"}})
        return httpx.Response(404, text="<html>")

    backend = FirebaseBackend(live_project("bar", "key"))
    await backend.close()
    backend._http._client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
    backend.auth._id_token, backend.auth._refresh_at = "token", float("inf")
    return backend


async def test_an_app_follows_the_function_to_the_region_that_its_site_names():
    backend = await app_of_a_site_in("europe-west1", asked := [])
    assert [await backend.send({"op": "clock"}) for _ in range(2)] == [{"now": "noon"}] * 2
    old, new = (f"{each}-bar.cloudfunctions.net" for each in ("us-central1", "europe-west1"))
    assert asked == [old, "bar.web.app", new, new]


@pytest.mark.parametrize("region", ["us-central1", "example.test/", None])
async def test_an_app_goes_nowhere_else_if_the_site_names_no_new_region(region):
    backend = await app_of_a_site_in(region, asked := [])
    with refused("internal"):
        await backend.send({"op": "clock"})
    assert asked == ["us-central1-bar.cloudfunctions.net", "bar.web.app"]


def changed(name):
    document = {"name": f"db/documents/tables/{name}"}
    return ListenResponse(document_change={"document": document, "target_ids": [1]})


def target_change(kind, *targets):
    return ListenResponse(target_change={"target_change_type": kind, "target_ids": targets})


def consistent_changes(mirror, *responses):
    return [changes for each in responses if (changes := mirror.take(each)) is not None]


def test_a_reset_drops_what_is_not_resent_and_shows_no_partial_state():
    mirror, settled = Mirror([1]), (target_change("CURRENT", 1), target_change("NO_CHANGE"))
    assert consistent_changes(
        mirror, changed("A"), target_change("NO_CHANGE"), changed("B"), *settled
    ) == [{"tables/A": {}, "tables/B": {}}]
    again = target_change("RESET", 1), target_change("NO_CHANGE"), changed("B"), *settled
    assert consistent_changes(mirror, *again) == [{"tables/A": None}]


def test_an_existence_filter_that_disagrees_starts_the_listener_again():
    mirror = Mirror([1])
    consistent_changes(
        mirror, changed("A"), changed("B"), ListenResponse(filter={"target_id": 1, "count": 2})
    )
    with refused("unavailable"):
        mirror.take(ListenResponse(filter={"target_id": 1, "count": 1}))


def test_a_garbled_message_starts_the_listener_again():
    with refused("unavailable"):
        Mirror([1]).take(None)
