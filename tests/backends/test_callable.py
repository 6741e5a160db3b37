"""The function as the official SDKs see it."""

import json
import re
import subprocess
import sys

import httpx
import pytest

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.processes import ROOT

pytestmark = pytest.mark.parametrize("new_backend", ["firebase"], indirect=True)
CREATE = {"op": "create", "id": "1", "game": "fodinha", "name": "Ana"}


async def call(data, player=None):
    headers = {"Authorization": f"Bearer {await player.backend.auth.id_token()}"} if player else {}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
        return (
            await client.post(EMULATORS.command_url, json={"data": data}, headers=headers)
        ).json()


async def test_each_kind_of_refusal_has_a_fitting_status(people):
    ana, bia = await people(2)
    await ana.host()
    here = {"id": "2", "table": ana.code}
    for status, code, data, player in [
        ("UNAUTHENTICATED", "unauthenticated", CREATE, None),
        ("INVALID_ARGUMENT", "bad_command", {"op": "create"}, ana),
        ("NOT_FOUND", "table_not_found", here | {"op": "tick", "table": "nope"}, ana),
        ("PERMISSION_DENIED", "not_a_member", here | {"op": "ready"}, bia),
        ("FAILED_PRECONDITION", "not_started", here | {"op": "move", "move": {}}, ana),
    ]:
        error = (await call(data, player))["error"]
        assert (error["status"], error["details"]) == (status, {"code": code})


async def test_a_wrapped_64_bit_integer_is_an_integer(sign_in):
    ana = await sign_in("Ana")
    three = {"@type": "type.googleapis.com/google.protobuf.Int64Value", "value": "3"}
    ana.code = (await call(CREATE | {"seats": three}, ana))["result"]["table"]
    assert (await ana.table()).fixed_seats == 3


@pytest.mark.parametrize("depth", [100, 986, 5000])
async def test_a_deeply_nested_command_is_refused(sign_in, depth):
    token = await (await sign_in("Ana")).backend.auth.id_token()
    deck = {"cards": [{"content": "a", "count": "DEEP"}]}
    body = json.dumps({"data": CREATE | {"game": "roti", "options": {"deck": deck}}})
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
        reply = await client.post(
            EMULATORS.command_url,
            content=body.replace('"DEEP"', "[" * depth + "]" * depth),
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
        )
    assert reply.json()["error"]["status"] == "INVALID_ARGUMENT"


def test_a_browser_may_keep_the_preflight(new_backend):
    asks = {"Origin": EMULATORS.site, "Access-Control-Request-Method": "POST"}
    reply = httpx.options(EMULATORS.command_url, headers=asks, trust_env=False, timeout=60)
    assert int(reply.headers["Access-Control-Max-Age"]) >= 7200


def test_the_protocol_pages_program_plays_a_game(new_backend):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    [program] = re.findall(r"```python\n(.*?)```", page, re.S)
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120)
    assert int(re.fullmatch(r"Over after (\d+) moves\.\n", printed)[1]) >= 5
