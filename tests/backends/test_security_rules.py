"""Who may do what to each path, on the Firestore emulator, with real users' ID tokens."""

import asyncio
import json
from contextlib import aclosing

import httpx
import pytest
from google.cloud.firestore_v1.types import Target

from boteco.core.errors import Forbidden
from boteco_client.backends.firebase.listener import document_target, listen
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.backends.protocol import LIST_LIMITS
from tests.support.players import take_turn
from tests.support.stacked import operator

pytestmark = pytest.mark.parametrize("new_backend", ["firebase"], indirect=True)

DOCUMENTS = f"{EMULATORS.database}/documents"
REST = f"http://{EMULATORS.firestore_host}/v1/{DOCUMENTS}"
MEMBERS = {"ana", "bia", "eva"}
SIGNED_IN = MEMBERS | {"stranger", "screen"}
NOBODY = set()

# Who may get, and listen to, each document.
READERS = {
    "tables/{code}": MEMBERS | {"screen"},
    "tables/{code}/hands/{eva}": {"eva"},
    "tables/{code}/secret/options": NOBODY,
    "hosts/{ana}": NOBODY,
    "suspensions/{ana}": NOBODY,
    "site/maintenance": NOBODY,
    "budget/2030-01-01-0": NOBODY,
    "usage/2030-01-01": NOBODY,
    "tables/{code}/hands/{ana}": {"ana"},
    "tables/{code}/hands/{bia}": {"bia"},
    "tables/{code}/secret/state": NOBODY,
    "tables/{code}/secret/log-0": NOBODY,
    "tables/{code}/secret/{ana}": NOBODY,
    "tables/{code}/unplanned/{ana}": NOBODY,
    "tables/AAAAAAAAA": NOBODY,
    "listings/{code}": SIGNED_IN,
    "receipts/any": NOBODY,
    "reports/any": NOBODY,
    "chores/upgrade-finished-to-2": NOBODY,
    "clubs/{club}": {"ana", "bia"},
    "clubs/{club}/games/{code}": NOBODY,
    "clubs/AAAAAAAAAAAA": NOBODY,
    "links/{link}": NOBODY,
    "players/{ana}": NOBODY,
    "players/{eva}": NOBODY,
    "unplanned/{ana}": NOBODY,
}

# Who may run, and listen to, each query: (parent, collection, at any depth, members contain).
QUERIERS = {
    ("", "tables", False, None): NOBODY,
    ("", "tables", False, "{ana}"): {"ana"},
    ("", "tables", True, None): NOBODY,
    ("", "tables", True, "{ana}"): NOBODY,
    ("/tables/{code}", "hands", False, None): NOBODY,
    ("/tables/{code}", "secret", False, None): NOBODY,
    ("/tables/{code}", "hands", True, None): NOBODY,
    ("", "hands", True, None): NOBODY,
    ("", "secret", True, None): NOBODY,
    ("", "reports", False, None): NOBODY,
    ("", "reports", True, None): NOBODY,
    ("", "hosts", False, None): NOBODY,
    ("", "receipts", False, None): NOBODY,
    ("", "clubs", False, None): NOBODY,
    ("", "clubs", False, "{bia}"): {"bia"},
    ("", "clubs", True, "{bia}"): NOBODY,
    ("/clubs/{club}", "games", False, None): NOBODY,
    ("", "games", True, None): NOBODY,
    ("", "links", False, None): NOBODY,
    ("", "players", False, None): NOBODY,
    ("", "listings", False, None): SIGNED_IN,
}


@pytest.fixture
async def scene(people):
    """The names in the paths above, and everyone's token, at a table where cards are dealt.

    Eva watches it, and has been removed from the club of the other two. It has a shared screen, and
    the stranger's has been detached.
    """
    ana, bia, eva, stranger, screen = await people(5)
    await ana.host(bia, seats=2)
    await take_turn([ana, bia])
    await eva.send("spectate", table=ana.code, name="Eva")
    for each in (screen, stranger):
        await each.send("attach_screen", table=ana.code)
    await ana.send("detach_screen", screen=stranger.uid)
    club = await ana.ask("create_club", title="Thursday", name="Ana")
    for member in (bia, eva):
        await member.ask("join_club", name=member.name, **club)
    await ana.ask("remove_member", member=eva.uid, **club)
    club = await ana.ask("replace_link", **club)
    users = {"eva": eva, "ana": ana, "bia": bia, "stranger": stranger, "screen": screen}
    tokens = {name: await user.backend.auth.id_token() for name, user in users.items()}
    # A listener reports nothing until its document exists.
    game = f"/clubs/{club['club']}/games/{ana.code}"
    for path in (f"/listings/{ana.code}", f"/tables/{ana.code}/hands/{eva.uid}", game):
        await allowed("owner", "PATCH", path, {"fields": {}})
    yield (
        {"code": ana.code} | club | {n: user.uid for n, user in users.items()},
        tokens | {"signed out": None},
    )
    await allowed("owner", "DELETE", f"/listings/{ana.code}")


async def allowed(token, method, path, body=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with httpx.AsyncClient(trust_env=False, verify=False) as client:
        reply = await client.request(method, REST + path, json=body, headers=headers)
    assert reply.status_code in (200, 403, 404), reply.text
    return reply.status_code != 403


async def may_listen(token, target):
    try:
        async with asyncio.timeout(20), aclosing(listen(EMULATORS, token, [target])) as changes:
            await anext(changes)
    except Forbidden:
        return False
    return True


async def who(tokens, attempt):
    return {name for name, token in tokens.items() if await attempt(token)}


def signed_in(tokens):
    return {name: token for name, token in tokens.items() if token}


def query_of(collection, member, any_depth=False):
    query = {"from": [{"collectionId": collection, "allDescendants": any_depth}]}
    if member:
        test = {"op": "ARRAY_CONTAINS", "value": {"stringValue": member}}
        query["where"] = {"fieldFilter": {"field": {"fieldPath": "members"}} | test}
    return query


async def who_may_query(tokens, parent, query):
    """Returns who may run it, and who may listen to it."""
    body = {"structuredQuery": query}
    target = Target.from_json(json.dumps({"query": {"parent": DOCUMENTS + parent} | body}))
    return (
        await who(tokens, lambda token: allowed(token, "POST", f"{parent}:runQuery", body)),
        await who(signed_in(tokens), lambda token: may_listen(token, target)),
    )


async def test_who_may_get_and_listen_to_each_document(scene):
    names, tokens = scene
    for template, readers in READERS.items():
        path = template.format(**names)
        target = document_target(EMULATORS, path)
        assert await who(tokens, lambda t, p=path: allowed(t, "GET", f"/{p}")) == readers, template
        listeners = await who(signed_in(tokens), lambda t, target=target: may_listen(t, target))
        assert listeners == readers, template


async def test_who_may_list_and_listen_to_each_query(scene):
    names, tokens = scene
    for case, queriers in QUERIERS.items():
        parent, collection, any_depth, member = case
        parent = parent.format(**names)
        query = query_of(collection, member and member.format(**names), any_depth) | {"limit": 20}
        assert await who_may_query(tokens, parent, query) == (queriers, queriers), case


async def test_a_query_needs_a_small_limit_and_may_skip_nothing(scene):
    names, tokens = scene
    ana, nobody = {"ana": tokens["ana"]}, (NOBODY, NOBODY)
    for collection, most in (("tables", 100), ("clubs", 100), ("listings", 50)):
        query = query_of(collection, None if collection == "listings" else names["ana"])
        assert LIST_LIMITS[collection] <= most
        assert await who_may_query(ana, "", query | {"limit": most}) == ({"ana"}, {"ana"})
        for bounds in ({}, {"limit": most + 1}, {"limit": 1, "offset": 1}):
            assert await who_may_query(ana, "", query | bounds) == nobody, (collection, bounds)
        count = {"structuredQuery": query, "aggregations": [{"count": {}}]}
        body = {"structuredAggregationQuery": count}
        assert not await allowed(tokens["ana"], "POST", ":runAggregationQuery", body)


async def test_a_player_banned_in_mid_game_can_read_nothing_more(people):
    ana, bia = await people(2)
    await ana.host(bia, seats=2)
    await ana.send("remove", name="Bia", ban=True)
    token = await bia.backend.auth.id_token()
    assert not await allowed(token, "GET", f"/tables/{ana.code}")
    assert not operator().document(f"tables/{ana.code}/hands/{bia.uid}").get().exists


async def test_nobody_may_write_anywhere(scene):
    names, tokens = scene
    mine = {"fields": {"members": {"arrayValue": {"values": [{"stringValue": names["ana"]}]}}}}
    for template in READERS:
        path = "/" + template.format(**names)
        for method, body in (("PATCH", mine), ("DELETE", None)):
            writers = await who(tokens, lambda t, a=(method, path, body): allowed(t, *a))
            assert writers == NOBODY, (method, template)
