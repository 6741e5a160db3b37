"""The guide that takes a guest to the home screen, or out of a chat's own browser."""

import json

import flet as ft
import pytest


async def client_in(env, browser_kind):
    abilities = {"browser_kind": browser_kind, "can_share": True}
    return await env.new_client(storage={"boteco.abilities": json.dumps(abilities)})


async def copy_link(client):
    await client.tap("Make a link")
    [copy] = client.buttons("Copy my link")
    assert isinstance(copy.action, ft.CopyToClipboard) and not client.buttons("Share")
    return copy.action.data


@pytest.mark.parametrize(
    ("kind", "step"), [("ios", "Add to Home Screen"), ("in_app", "address bar")]
)
async def test_a_lobby_offers_the_guide_and_the_seat_follows_its_link(env, kind, step):
    ana = await env.host_table("Bia", client=await client_in(env, kind))
    await ana.tap("Show me how")
    link = await copy_link(ana)
    assert ana.sees(step) and "/device/" not in "".join(ana.history)

    app = await env.new_client(None, "/device?pasted=nothing")
    await app.type("Your link", f"http://boteco.test/t/{env.code}")
    await app.tap("Use this link")
    assert app.sees("That is not the link that carries your seats")
    await app.type("Your link", f" {link}\n")
    await app.tap("Use this link")
    await app.tap("Continue here")
    assert app.uid == ana.uid and app.sees("Your seats are on this device now.")
    assert app.field("Your name").value == "Ana" and app.sees("In the lobby")

    await ana.tap("Done")
    await ana.go(f"/t/{env.code}")
    assert not ana.buttons("Show me how")


async def test_no_other_browser_is_offered_it(env):
    ana = await env.host_table("Bia", client=await client_in(env, "other"))
    assert not ana.buttons("Show me how")


async def test_a_link_from_someone_else_takes_no_club_without_a_warning(env):
    eva, ana = await env.new_client("Eva", "/settings"), await env.new_client()
    was, link = ana.uid, await copy_link(eva)
    env.service.handle(was, {"op": "create_club", "id": "1", "title": "Thursday", "name": "Ana"})
    await ana.go(link.removeprefix("http://boteco.test"))
    await ana.tap("Continue here")
    assert ana.sees("Did you make this link yourself?")
    await ana.tap("Cancel")
    assert ana.uid == was
