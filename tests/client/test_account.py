"""Signing out, deleting an account and device links, on the embedded back end."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from boteco.core.errors import Failed, Unauthenticated
from boteco_client.backends.embedded import WatchedStore
from boteco_client.state.retry import with_id
from tests.support.fake_network import RemoteBackend
from tests.support.push import push_service

APPEARANCE = {"color": "purple", "avatar": "owl"}
PERSONAL_DATA = (
    "Ana",
    "owl",
    "purple",
    "Half a thought",
    "Friday",
    "My deck",
    "Of a later release",
)
DELETED = "Your account has been deleted."


async def ana_with_data(env):
    """Returns Ana's client at Settings, with personal data in every kind of storage."""
    stored = {"boteco.decks": '{"saved": {}, "last": "My deck"}'}
    stored["boteco.unheard_of"] = '{"text": "Of a later release"}'
    profile = APPEARANCE | {"less_motion": True}
    ana = await env.new_client(has_device_backend=True, profile=profile, storage=stored)
    await env.host_table("Bia", client=ana)
    await ana.tap("Chat")
    await ana.type("Message", "Half a thought")
    await ana.go("/new/fodinha")
    await ana.type("Table name (optional)", "Friday")
    await ana.go("/bots/fodinha")
    await ana.tap("Play")
    await ana.go("/settings")
    assert personal_data_on(ana) == [*PERSONAL_DATA, "a game"]
    return ana


def personal_data_on(client):
    games = client.app.ctx.device_connection.backend._store.inner
    has_games = any(games.scan("tables", status, "", 9) for status in ("lobby", "playing"))
    mine = games.latest("tables", 9, client.app.ctx.local.uid)
    everything = json.dumps(client.storage) + str(client.words)
    found = [each for each in PERSONAL_DATA if each in everything]
    return [*found, "a game"] if has_games and mine else found


async def link_from(client):
    await client.go("/settings")
    await client.tap("Make a link")
    return next(words for words in client.words if "/device/" in words).partition(".test")[2]


async def another_device(env, client, **options):
    laptop = await env.new_client(None, await link_from(client), **options)
    await laptop.tap("Continue here")
    assert laptop.uid == client.uid
    return laptop


async def delete(client, then=2):
    await client.tap("Delete my account")
    await client.tap("Delete my account", then=then)


def with_faults(client, fault):
    """`fault` is given each command, and a way to send it for real."""
    backend = client.app.ctx.connection.backend
    backend.send = lambda command: fault(command, lambda: RemoteBackend.send(backend, command))


async def test_signing_out_warns_and_then_leaves_only_the_devices_settings(env):
    ana = await ana_with_data(env)
    was, token = ana.uid, ana.storage["boteco.embedded"]
    await ana.tap("Sign out")
    assert ana.sees("your games against bots, one-phone parties, decks")
    await ana.tap("Cancel")
    assert ana.uid == was and personal_data_on(ana) == [*PERSONAL_DATA, "a game"]

    await ana.tap("Sign out")
    await ana.tap("Erase and sign out")
    assert ana.sees("You have signed out.") and ana.uid != was
    for route in ("/new/fodinha", f"/t/{env.code}/chat", "/"):
        await ana.go(route)
    assert personal_data_on(ana) == [] and ana.app.ctx.device.profile.less_motion
    assert (await env.new_client(storage={"boteco.embedded": token})).uid != was


async def test_signing_out_reaches_the_other_tab_and_not_the_other_device(env):
    ana = await ana_with_data(env)
    was, laptop = ana.uid, await another_device(env, ana)
    tab = await env.new_client(None, "/new/fodinha", storage=ana.storage, has_device_backend=True)
    assert tab.field("Table name (optional)").value == "Friday"
    await ana.tap("Sign out")
    await ana.tap("Erase and sign out")
    assert tab.uid == ana.uid != was == laptop.uid
    await tab.type("Your name", "Bia")
    assert tab.field("Table name (optional)").value == "" and personal_data_on(tab) == []


async def test_a_sign_out_that_is_cut_short_at_any_step_is_finished_or_never_began(env):
    outcomes = []
    while outcomes[-2:] != ["finished", "finished"] or len(outcomes) < 10:
        ana = await ana_with_data(env)
        was, writes_left, answer = ana.uid, [len(outcomes)], ana.answer

        def answer_until_closed(session, call, writes_left=writes_left, answer=answer):
            writes_left[0] -= call.name in ("set", "remove")
            if writes_left[0] >= 0:
                answer(session, call)

        await ana.tap("Sign out")
        ana.answer = answer_until_closed
        await ana.tap("Erase and sign out")
        ana.answer = answer
        await ana.reload()
        await ana.wait(2)
        assert personal_data_on(ana) == ([*PERSONAL_DATA, "a game"] if ana.uid == was else [])
        outcomes.append("never began" if ana.uid == was else "finished")
    assert outcomes == ["never began", *["finished"] * 9]


async def test_deleting_offline_deletes_nothing_and_says_so(env):
    ana = await ana_with_data(env)
    was = ana.uid
    ana.network.cut()
    await delete(ana)
    assert ana.sees("Nothing has been deleted")
    ana.network.restore()
    await ana.reload()
    await ana.wait(5)
    assert (ana.uid, env.table.seats[0].name) == (was, "Ana")
    assert personal_data_on(ana) == [*PERSONAL_DATA, "a game"]


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_deletion_that_loses_the_network_is_finished_after_a_reload(env, has_arrived):
    ana = await ana_with_data(env)
    was = ana.uid

    async def cut_off(command, send):
        if command["op"] == "delete_account":
            if has_arrived:
                await send()
            ana.network.cut()
        return await send()

    with_faults(ana, cut_off)
    await delete(ana)
    await ana.reload()
    await ana.wait(200)
    assert ana.sees("Deleting your account") and ana.sees("Offline") and not ana.buttons("Home")
    ana.network.restore()
    await ana.until(DELETED, seconds=10)
    assert ana.uid != was and personal_data_on(ana) == []
    assert "Ana" not in [seat.name for seat in env.table.seats]


async def test_a_deletion_that_the_server_fails_to_begin_leaves_everything(env):
    ana = await ana_with_data(env)

    async def fail(command, send):
        if command["op"] == "delete_account":
            raise Failed("internal", "500")
        return await send()

    with_faults(ana, fail)
    await delete(ana)
    assert ana.sees("Nothing has been deleted") and personal_data_on(ana) == [
        *PERSONAL_DATA,
        "a game",
    ]


async def test_a_deletion_that_the_server_has_begun_is_final_even_if_it_then_fails(env):
    ana, answers = await ana_with_data(env), [{"done": False}]

    async def begin_and_fail(command, send):
        if command["op"] != "delete_account":
            return await send()
        if answers:
            return answers.pop()
        raise Failed("internal", "500")

    with_faults(ana, begin_and_fail)
    await delete(ana)
    assert ana.sees(DELETED) and personal_data_on(ana) == []


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_deletion_signs_out_and_cleans_every_other_device(env, is_open):
    ana = await ana_with_data(env)
    was, laptop = ana.uid, await another_device(env, ana)
    if not is_open:
        await ana.close()
    await laptop.go("/settings")
    await delete(laptop)
    if not is_open:
        await ana.open()
    await ana.wait(60)
    assert (
        ana.sees("This account has been deleted.")
        and ana.uid != was
        and personal_data_on(ana) == []
    )
    await ana.reload()
    await ana.tap("Continue as a guest")
    assert ana.field("Your name").value == "" and ana.sees("You have no table open.")


async def test_a_command_refused_for_a_deleted_account_signs_out_and_says_why(env):
    ana = await ana_with_data(env)
    was = ana.uid

    async def refuse(_command, _send):
        raise Unauthenticated("account_deleted", "This account has been deleted.")

    await ana.go("/new/fodinha")
    with_faults(ana, refuse)
    await ana.tap("Open the table", then=30)
    assert (
        ana.sees("This account has been deleted.")
        and ana.uid != was
        and personal_data_on(ana) == []
    )


async def test_a_server_that_does_not_know_the_user_erases_nothing(env):
    ana = await ana_with_data(env)
    empty = WatchedStore(type(env.store)(None))
    ana.config = replace(ana.config, backend=lambda: RemoteBackend(empty, ana.network))
    await ana.reload()
    assert ana.sees("The server no longer knows this browser")
    assert personal_data_on(ana) == [*PERSONAL_DATA, "a game"]


async def test_a_link_brings_the_avatar_and_colour_and_a_double_tap_uses_it_once(env):
    ana = await env.new_client(profile=APPEARANCE)
    laptop = await env.new_client(None, await link_from(ana))
    [button] = laptop.buttons("Continue here")
    await laptop.touch(button, then=0)
    await laptop.touch(button)
    assert laptop.app.ctx.device.appearance.to_json() == {"name": "Ana", **APPEARANCE}
    assert laptop.sees("Your seats are on this device now.")


@pytest.mark.parametrize("is_ready", [False, True])
@pytest.mark.parametrize("was_seated", [False, True])
async def test_a_guest_who_signs_in_has_one_seat(env, is_ready, was_seated):
    ana, laptop = await env.new_client(), await env.new_client("Aninha")
    env.open("Bia")
    env.send("Bia", "add_bot", level="steady")
    env.send(laptop.uid, "join", name="Aninha")
    env.send("Bia", "ready", ready=is_ready)
    if was_seated:
        env.send(ana.uid, "join", name="Ana")
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here", then=2)
    assert [seat.uid for seat in env.table.seats] == ["Bia", None, ana.uid]
    assert (env.table.status, env.table.seats[2].name) == ("lobby", "Ana")


async def test_a_guest_who_signs_in_keeps_their_club_and_stays_its_admin(env):
    ana, laptop = await env.new_client(), await env.new_client()
    found = with_id({"op": "create_club", "title": "Quinta", "name": "Ana"})
    code = env.service.handle(laptop.uid, found)["club"]
    env.service.handle("Bia", with_id({"op": "join_club", "club": code, "name": "Bia"}))
    env.service.handle(laptop.uid, with_id({"op": "replace_link", "club": code}))
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here")
    await laptop.tap("I made it", then=2)
    [club] = env.store.latest("clubs", 9, ana.uid)
    present = {each["uid"]: each["name"] for each in club["people"] if not each["has_left"]}
    assert (present, club["admin"]) == ({"Bia": "Bia", ana.uid: "Ana"}, ana.uid)


async def test_a_link_takes_no_seat_from_someone_who_is_still_on_another_device(env):
    bia, ana = await env.host_table("Caio"), await env.new_client()
    laptop = await another_device(env, bia)
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here", then=2)
    assert laptop.uid == ana.uid and [seat.uid for seat in env.table.seats] == [bia.uid, "Caio"]


async def test_a_link_opened_on_its_own_device_changes_no_seat(env):
    ana = await env.host_table()
    was = env.table
    await ana.go(await link_from(ana))
    await ana.tap("Continue here", then=2)
    assert env.table == was and ana.sees("In the lobby · Ana")


async def test_a_link_that_fails_offline_works_later(env):
    ana = await env.new_client()
    laptop = await env.new_client(None, await link_from(ana))
    laptop.network.cut()
    await laptop.tap("Continue here", then=2)
    assert laptop.sees("The server is not answering") and laptop.uid != ana.uid
    laptop.network.restore()
    await laptop.tap("Continue here", then=2)
    assert laptop.uid == ana.uid and not laptop.sees("Offline")


async def test_the_data_download_includes_what_only_the_device_stores(env):
    ana = await ana_with_data(env)
    await ana.tap("Download my data")
    text = ana.downloads["boteco-data.json"]
    assert [each for each in PERSONAL_DATA if each not in text] == []
    assert ana.storage["boteco.embedded"] not in text


async def test_a_forged_link_cannot_subscribe_to_push(env):
    with push_service() as push:
        env.service = env.watched_store.service = replace(
            env.service, push_sender=lambda: push.push_sender
        )
        able = {"boteco.abilities": json.dumps({"can_push": True})}
        forged = push.subscription("Eve") | {"heard": "push"}
        ana = await env.new_client(route=f"/settings?{urlencode(forged)}", storage=able)
        await ana.go("/history")
        await ana.back()
        for query in (forged | {"nonce": "a guess"}, {"heard": "push", "endpoint": "x"}):
            await ana.go(f"/settings?{urlencode(query)}")
        assert not ana.network.times_of("subscribe")

        asked = dict(parse_qsl(urlsplit(ana.buttons("Tell me")[0].action.url).query))
        answer = push.subscription("Ana") | {"heard": "push", "nonce": asked["nonce"]}
        await ana.go(f"/settings?{urlencode(answer)}")
        assert ana.app.ctx.device.profile.push_endpoint == answer["endpoint"]


async def test_a_reconnection_clears_a_failure_of_storage(env):
    ana = await env.host_table()
    answer = ana.answer

    def fail(session, call):
        if call.name == "launch_url":
            answer(session, call)
        else:
            session.handle_invoke_method_results(call.control_id, call.call_id, None, "No listener")

    ana.app.ctx.platform.storage._written.clear()
    ana.answer = fail
    await ana.drop_socket(1)
    assert ana.sees("This device would not keep that")
    ana.answer = answer
    await ana.drop_socket(1)
    assert ana.sees("Table code")


async def test_what_the_first_release_stored_opens_whole(env):
    token = (await env.host_table()).storage["boteco.embedded"]
    profile = {"name": "Ana", "color": "purple", "language": "en", "sound": False}
    profile |= {"less_motion": False, "four_colors": True, "notes": {env.code: {"order": []}}}
    deck = {"info": {"nom": "Quinta"}, "cards": [{"type": "action", "content": "Cheers"}]}
    stored = {"boteco.embedded": token, "boteco.profile": json.dumps(profile)}
    stored["boteco.decks"] = json.dumps({"format": 1, "saved": {"Quinta": deck}, "last": deck})
    ana = await env.new_client(None, storage=dict(stored))
    assert ana.sees("In the lobby · Ana") and not ana.app.ctx.toasts.message
    assert ana.app.ctx.device.profile.to_json().items() >= profile.items()
    assert ana.storage.items() >= stored.items()
