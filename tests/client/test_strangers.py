"""Muting and reporting people, the public list, and the privacy page."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import flet as ft
import pytest

from boteco import __version__
from boteco.core.settings import Settings
from boteco.moderation import review
from boteco.moderation.repository import all_reports
from boteco.push.commands import MAX_MUTED
from boteco.users.repository import load_user
from boteco_client.locales import LANGUAGES, Translator
from boteco_client.state.privacy import storage_sections
from tests.support.controls import walk
from tests.support.scenes.base import ORDINARY_NAMES

PUBLIC = re.compile("Open to anyone.*")


def use_settings(env, **settings):
    env.service = env.watched_store.service = replace(env.service, settings=Settings(**settings))


def reports(env):
    return [(it.value.uid, it.value.name, it.value.reasons) for it in all_reports(env.store)]


def has_unread_mark(client):
    icons = (each for each in walk(client.page.controls[0]) if isinstance(each, ft.Icon))
    return any(each.icon == ft.Icons.MARK_UNREAD_CHAT_ALT for each in icons)


async def tap_each(client, *names):
    for name in names:
        await client.tap(name)


async def test_nothing_from_a_muted_person_reaches_the_player(env):
    ana = await env.at_position("fodinha", 3, lambda p: p["turn"] == [0], names=ORDINARY_NAMES)
    await tap_each(ana, "Players", "Options for Bia", "Mute", "Close")
    await ana.wait(20)
    ana.sounds.clear()
    before = ana.words
    for text in ("Rude", "🍺", "Rude " * 30):
        env.send("Bia", "chat", text=text)
    env.send("Bia", "nudge", seat=0)
    env.send("Bia", "take_break")
    env.send("Bia", "resume")
    await ana.wait()
    assert ana.words == before and not ana.sounds and not has_unread_mark(ana)
    env.send("Caio", "chat", text="Hello")
    await ana.wait()
    assert ana.sees("Caio: Hello") and not has_unread_mark(ana)
    env.send("Caio", "nudge", seat=0)
    await ana.wait()
    assert ana.sounds == ["turn"] and has_unread_mark(ana)
    await ana.go(f"/t/{env.code}/chat")
    assert ana.sees("Muted, so not shown: Bia") and not ana.sees(re.compile("Rude|Bia nudges"))


async def test_a_mute_holds_after_a_reload_at_another_table_until_settings_undoes_it(env):
    ana = await env.host_table("Bia")
    await tap_each(ana, "Options for Bia", "Mute")
    await ana.reload()
    await env.host_table(client=ana)
    env.send("Bia", "join", name="Someone else")
    env.send("Bia", "chat", text="Rude")
    await ana.wait()
    assert ana.sees("Someone else, muted") and not ana.sees("Rude")
    await ana.go("/settings")
    await ana.tap("Unmute: Bia")
    assert not ana.sees("Muted people")
    await ana.go(f"/t/{env.code}/chat")
    assert ana.sees("Someone else: Rude")


async def test_a_full_list_of_mutes_forgets_nobody(env):
    muted = {f"uid-{n}": "Eve" for n in range(MAX_MUTED)}
    ana = await env.host_table("Bia", client=await env.new_client(profile={"muted": muted}))
    await tap_each(ana, "Options for Bia", "Mute")
    assert ana.sees("Unmute someone") and ana.app.ctx.device.profile.muted == muted


async def test_the_server_hears_of_a_mute_only_for_a_device_that_gets_notices(env):
    ana = await env.host_table("Bia", "Caio")
    await tap_each(ana, "Options for Bia", "Mute")
    assert not ana.network.times_of("set_muted")
    reply = {"heard": "push", "nonce": ana.app.ctx.push._nonce, "p256dh": "a" * 87}
    reply |= {"auth": "a" * 22, "endpoint": "https://fcm.googleapis.com/push/Ana"}
    await ana.go(f"/t/{env.code}?{urlencode(reply)}")
    for count, steps in ((1, ("Options for Caio", "Mute")), (2, ("Options for Bia", "Unmute"))):
        assert len(load_user(env.store, ana.uid).value.subscriptions[0].muted) == count
        await tap_each(ana, *steps)
    assert len(load_user(env.store, ana.uid).value.subscriptions[0].muted) == 1


async def test_someone_who_spoke_and_left_is_reported_from_the_chat_and_not_their_namesake(env):
    ana = await env.host_table("Eve")
    env.send("Eve", "chat", text="Rude")
    env.send("Eve", "leave")
    env.send("namesake", "join", name="Eve")
    await ana.go(f"/t/{env.code}/chat")
    await ana.tap("Options for Eve")
    assert not ana.buttons(re.compile("(Remove|Ban).*"))
    await tap_each(ana, "Report", "Insults or harassment")
    assert reports(env) == [("Eve", "Eve", ("abuse",))] and ana.sees("Report sent")


async def test_a_listing_is_reported_from_home_and_leaves_the_reporters_list(env):
    env.open("Eve", listed=True, title="Free beer")
    ana = await env.new_client()
    await tap_each(ana, "Report: Free beer", "Cancel")
    assert not reports(env)
    await tap_each(ana, "Report: Free beer", "Scam or spam")
    await ana.reload()
    assert reports(env) == [("Eve", None, ("spam",))] and not ana.sees("Free beer")


async def test_a_table_is_reported_by_a_player_even_after_a_ban(env):
    env.open("Eve")
    ana = await env.new_client()
    env.send(ana.uid, "join", name="Ana")
    await ana.go(f"/t/{env.code}/people")
    await tap_each(ana, "Report this table", "Scam or spam")
    env.send("Eve", "remove", name="Ana", ban=True)
    await ana.wait(2)
    await tap_each(ana, "Report this table", "Something else")
    assert reports(env) == [("Eve", None, ("spam", "other"))]


@pytest.mark.parametrize("public_tables", [True, False])
async def test_a_public_table_is_offered_only_where_the_site_has_them(env, public_tables):
    use_settings(env, public_tables=public_tables)
    ana = await env.new_client(profile={"forms": {"fodinha": {"settings": {"listed": True}}}})
    await ana.tap("Fodinha: With friends")
    assert ana.sees("Open to anyone") == public_tables
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert env.table.listed == ana.sees("Open to anyone") == public_tables


async def test_a_host_is_told_why_their_table_cannot_be_listed(env):
    ana = await env.host_table()
    assert ana.buttons(PUBLIC)
    review.unlist(env.service.context, env.code)
    await ana.wait()
    assert ana.sees("took this table off the list") and not ana.buttons(PUBLIC)
    await env.host_table(client=ana, title="boteco.example")
    assert ana.sees("cannot have a link") and not ana.buttons(PUBLIC)


async def test_settings_has_the_version_and_the_privacy_page_names_the_operator(env):
    use_settings(env, operator_name="Bar do {Zé}", operator_contact="ze@example.com")
    ana = await env.new_client(route="/settings")
    assert ana.sees(f"version {__version__}")
    await ana.tap("Privacy")
    for words in ("run by Bar do {Zé}.", "ze@example.com", "after 14 days", "for 90 days"):
        assert ana.sees(words)
    assert not ana.sees("Firebase") and not ana.sees("reCAPTCHA")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_privacy_page_names_google_only_on_firebase(language):
    for on_firebase in (True, False):
        sections = storage_sections(Translator(language), on_firebase=on_firebase)
        assert ("Google" in str(sections)) == on_firebase
