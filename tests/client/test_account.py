"""A person is kept apart from their device, on the embedded back end."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from boteco.core.errors import Failed, Unauthenticated
from boteco_client.backends.embedded import WatchedStore
from boteco_client.state.retry import with_id
from tests.support.push import push_service
from tests.support.signal import FarBackend

LOOKS = {"color": "purple", "avatar": "owl"}
SECRETS = ("Ana", "owl", "purple", "Half a thought", "Friday", "My deck", "Of a later release")
DELETED = "Your account has been deleted."


async def ana_with_things(town):
    """At Settings, with something of hers in every place that a device has."""
    stored = {"boteco.decks": '{"saved": {}, "last": "My deck"}'}
    stored["boteco.unheard_of"] = '{"text": "Of a later release"}'
    profile = LOOKS | {"less_motion": True}
    ana = await town.phone(has_own_store=True, profile=profile, storage=stored)
    await town.host("Bia", phone=ana)
    await ana.tap("Chat")
    await ana.type("Message", "Half a thought")
    await ana.go("/new/fodinha")
    await ana.type("Table name (optional)", "Friday")
    await ana.go("/bots/fodinha")
    await ana.tap("Play")
    await ana.go("/settings")
    assert left_on(ana) == [*SECRETS, "a game"]
    return ana


def left_on(phone):
    games = phone.app.shell.device_connection.backend._store.inner
    has_games = any(games.scan("tables", status, "", 9) for status in ("lobby", "playing"))
    mine = games.tables_of(phone.app.shell.alone.uid, 9)
    everything = json.dumps(phone.storage) + str(phone.words)
    found = [each for each in SECRETS if each in everything]
    return [*found, "a game"] if has_games and mine else found


async def link_from(phone):
    await phone.go("/settings")
    await phone.tap("Make a link")
    return next(words for words in phone.words if "/device/" in words).partition(".test")[2]


async def another_device(town, phone, **options):
    laptop = await town.phone(None, await link_from(phone), **options)
    await laptop.tap("Continue here")
    assert laptop.uid == phone.uid
    return laptop


async def delete(phone, then=2):
    await phone.tap("Delete my account")
    await phone.tap("Delete my account", then=then)


def with_faults(phone, fault):
    """`fault` is given each command, and a way to send it for real."""
    backend = phone.app.shell.connection.backend
    backend.send = lambda command: fault(command, lambda: FarBackend.send(backend, command))


async def test_signing_out_warns_and_then_leaves_only_the_devices_settings(town):
    ana = await ana_with_things(town)
    was, token = ana.uid, ana.storage["boteco.embedded"]
    await ana.tap("Sign out")
    assert ana.sees("your games against bots, one-phone parties, decks")
    await ana.tap("Cancel")
    assert ana.uid == was and left_on(ana) == [*SECRETS, "a game"]

    await ana.tap("Sign out")
    await ana.tap("Erase and sign out")
    assert ana.sees("You have signed out.") and ana.uid != was
    for route in ("/new/fodinha", f"/t/{town.code}/chat", "/"):
        await ana.go(route)
    assert left_on(ana) == [] and ana.app.shell.device.profile.less_motion
    assert (await town.phone(storage={"boteco.embedded": token})).uid != was


async def test_signing_out_reaches_the_other_tab_and_not_the_other_device(town):
    ana = await ana_with_things(town)
    was, laptop = ana.uid, await another_device(town, ana)
    tab = await town.phone(None, "/new/fodinha", storage=ana.storage, has_own_store=True)
    assert tab.field("Table name (optional)").value == "Friday"
    await ana.tap("Sign out")
    await ana.tap("Erase and sign out")
    assert tab.uid == ana.uid != was == laptop.uid
    await tab.type("Your name", "Bia")
    assert tab.field("Table name (optional)").value == "" and left_on(tab) == []


async def test_a_sign_out_that_is_cut_short_at_any_step_is_finished_or_never_began(town):
    outcomes = []
    while outcomes[-2:] != ["finished", "finished"] or len(outcomes) < 10:
        ana = await ana_with_things(town)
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
        assert left_on(ana) == ([*SECRETS, "a game"] if ana.uid == was else [])
        outcomes.append("never began" if ana.uid == was else "finished")
    assert outcomes == ["never began", *["finished"] * 9]


async def test_deleting_with_no_signal_deletes_nothing_and_says_so(town):
    ana = await ana_with_things(town)
    was = ana.uid
    ana.signal.cut()
    await delete(ana)
    assert ana.sees("Nothing has been deleted")
    ana.signal.mend()
    await ana.reload()
    await ana.wait(5)
    assert (ana.uid, town.table.seats[0].name) == (was, "Ana")
    assert left_on(ana) == [*SECRETS, "a game"]


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_deletion_that_loses_its_signal_is_finished_after_a_reload(town, has_arrived):
    ana = await ana_with_things(town)
    was = ana.uid

    async def cut_off(command, send):
        if command["op"] == "delete_account":
            if has_arrived:
                await send()
            ana.signal.cut()
        return await send()

    with_faults(ana, cut_off)
    await delete(ana)
    await ana.reload()
    await ana.wait(200)
    assert ana.sees("Deleting your account") and ana.sees("Offline") and not ana.offers("Home")
    ana.signal.mend()
    await ana.until(DELETED, seconds=10)
    assert ana.uid != was and left_on(ana) == []
    assert "Ana" not in [seat.name for seat in town.table.seats]


async def test_a_deletion_that_the_server_fails_to_begin_leaves_everything(town):
    ana = await ana_with_things(town)

    async def fail(command, send):
        if command["op"] == "delete_account":
            raise Failed("internal", "500")
        return await send()

    with_faults(ana, fail)
    await delete(ana)
    assert ana.sees("Nothing has been deleted") and left_on(ana) == [*SECRETS, "a game"]


async def test_a_deletion_that_the_server_has_begun_is_final_even_if_it_then_fails(town):
    ana, answers = await ana_with_things(town), [{"done": False}]

    async def begin_and_fail(command, send):
        if command["op"] != "delete_account":
            return await send()
        if answers:
            return answers.pop()
        raise Failed("internal", "500")

    with_faults(ana, begin_and_fail)
    await delete(ana)
    assert ana.sees(DELETED) and left_on(ana) == []


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_deletion_signs_out_and_cleans_every_other_device(town, is_open):
    ana = await ana_with_things(town)
    was, laptop = ana.uid, await another_device(town, ana)
    if not is_open:
        await ana.close()
    await laptop.go("/settings")
    await delete(laptop)
    if not is_open:
        await ana.open()
    await ana.wait(60)
    assert ana.sees("This account has been deleted.") and ana.uid != was and left_on(ana) == []
    await ana.reload()
    await ana.tap("Continue as a guest")
    assert ana.field("Your name").value == "" and ana.sees("You have no table open.")


async def test_a_command_refused_for_a_deleted_account_signs_out_and_says_why(town):
    ana = await ana_with_things(town)
    was = ana.uid

    async def refuse(_command, _send):
        raise Unauthenticated("account_deleted", "This account has been deleted.")

    await ana.go("/new/fodinha")
    with_faults(ana, refuse)
    await ana.tap("Open the table", then=30)
    assert ana.sees("This account has been deleted.") and ana.uid != was and left_on(ana) == []


async def test_a_server_with_other_data_costs_the_device_nothing(town):
    ana = await ana_with_things(town)
    empty = WatchedStore(type(town.store)(None))
    ana.site = replace(ana.site, backend=lambda: FarBackend(empty, ana.signal))
    await ana.reload()
    assert ana.sees("The server no longer knows this browser")
    assert left_on(ana) == [*SECRETS, "a game"]


async def test_a_link_brings_my_face_and_colour_and_a_double_tap_uses_it_once(town):
    ana = await town.phone(profile=LOOKS)
    laptop = await town.phone(None, await link_from(ana))
    [button] = laptop.offers("Continue here")
    await laptop.touch(button, then=0)
    await laptop.touch(button)
    assert laptop.app.shell.device.looks.to_json() == {"name": "Ana", **LOOKS}
    assert laptop.sees("Your seats are on this device now.")


@pytest.mark.parametrize("is_ready", [False, True])
@pytest.mark.parametrize("was_seated", [False, True])
async def test_a_guest_who_signs_in_has_one_seat(town, is_ready, was_seated):
    ana, laptop = await town.phone(), await town.phone("Aninha")
    town.open("Bia")
    town.send("Bia", "add_bot", level="steady")
    town.send(laptop.uid, "join", name="Aninha")
    town.send("Bia", "ready", ready=is_ready)
    if was_seated:
        town.send(ana.uid, "join", name="Ana")
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here", then=2)
    assert [seat.uid for seat in town.table.seats] == ["Bia", None, ana.uid]
    assert (town.table.status, town.table.seats[2].name) == ("lobby", "Ana")


async def test_a_guest_who_signs_in_keeps_their_club_and_runs_it(town):
    ana, laptop = await town.phone(), await town.phone()
    found = with_id({"op": "create_club", "title": "Quinta", "name": "Ana"})
    code = town.service.handle(laptop.uid, found)["club"]
    town.service.handle("Bia", with_id({"op": "join_club", "club": code, "name": "Bia"}))
    town.service.handle(laptop.uid, with_id({"op": "replace_link", "club": code}))
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here", then=2)
    [club] = town.store.clubs_of(ana.uid, 9)
    present = {each["uid"]: each["name"] for each in club["people"] if not each["has_left"]}
    assert (present, club["admin"]) == ({"Bia": "Bia", ana.uid: "Ana"}, ana.uid)


async def test_a_link_takes_no_seat_from_someone_who_is_still_on_another_device(town):
    bia, ana = await town.host("Caio"), await town.phone()
    laptop = await another_device(town, bia)
    await laptop.go(await link_from(ana))
    await laptop.tap("Continue here", then=2)
    assert laptop.uid == ana.uid and [seat.uid for seat in town.table.seats] == [bia.uid, "Caio"]


async def test_my_own_link_on_my_own_device_costs_me_no_seat(town):
    ana = await town.host()
    was = town.table
    await ana.go(await link_from(ana))
    await ana.tap("Continue here", then=2)
    assert town.table == was and ana.sees("In the lobby · Ana")


async def test_a_link_that_fails_for_want_of_a_signal_works_later(town):
    ana = await town.phone()
    laptop = await town.phone(None, await link_from(ana))
    laptop.signal.cut()
    await laptop.tap("Continue here", then=2)
    assert laptop.sees("The server is not answering") and laptop.uid != ana.uid
    laptop.signal.mend()
    await laptop.tap("Continue here", then=2)
    assert laptop.uid == ana.uid and not laptop.sees("Offline")


async def test_my_download_has_what_only_this_device_keeps(town):
    ana = await ana_with_things(town)
    await ana.tap("Download my data")
    text = ana.downloads["boteco-data.json"]
    assert [each for each in SECRETS if each not in text] == []
    assert ana.storage["boteco.embedded"] not in text


async def test_a_link_cannot_subscribe_me_to_notices(town):
    with push_service() as push:
        town.service = town.watched.service = replace(
            town.service, push_sender=lambda: push.push_sender
        )
        able = {"boteco.abilities": json.dumps({"can_push": True})}
        forged = push.subscription("Eve") | {"heard": "push"}
        ana = await town.phone(route=f"/settings?{urlencode(forged)}", storage=able)
        await ana.go("/history")
        await ana.back()
        for query in (forged | {"nonce": "a guess"}, {"heard": "push", "endpoint": "x"}):
            await ana.go(f"/settings?{urlencode(query)}")
        assert not ana.signal.times_of("subscribe")

        asked = dict(parse_qsl(urlsplit(ana.offers("Tell me")[0].action.url).query))
        answer = push.subscription("Ana") | {"heard": "push", "nonce": asked["nonce"]}
        await ana.go(f"/settings?{urlencode(answer)}")
        assert ana.app.shell.device.profile.push_endpoint == answer["endpoint"]


async def test_a_reconnection_clears_a_failure_of_storage(town):
    ana = await town.host()
    answer = ana.answer

    def fail(session, call):
        session.handle_invoke_method_results(call.control_id, call.call_id, None, "No listener")

    ana.app.shell.services.preferences._written.clear()
    ana.answer = fail
    await ana.drop_socket(1)
    assert ana.sees("This device would not keep that")
    ana.answer = answer
    await ana.drop_socket(1)
    assert ana.sees("Table code")


async def test_what_the_first_release_stored_opens_whole(town):
    token = (await town.host()).storage["boteco.embedded"]
    profile = {"name": "Ana", "color": "purple", "language": "en", "sound": False}
    profile |= {"less_motion": False, "four_colors": True, "notes": {town.code: {"order": []}}}
    deck = {"info": {"nom": "Quinta"}, "cards": [{"type": "action", "content": "Cheers"}]}
    stored = {"boteco.embedded": token, "boteco.profile": json.dumps(profile)}
    stored["boteco.decks"] = json.dumps({"format": 1, "saved": {"Quinta": deck}, "last": deck})
    ana = await town.phone(None, storage=dict(stored))
    assert ana.sees("In the lobby · Ana") and not ana.app.shell.notices.notice
    assert ana.app.shell.device.profile.to_json().items() >= profile.items()
    assert ana.storage.items() >= stored.items()
