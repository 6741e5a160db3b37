"""A page that meets a limit says so once, and does not keep asking."""

from dataclasses import replace

import pytest

from boteco.core.errors import Exhausted
from boteco.core.settings import Settings
from boteco.site import maintenance, suspensions
from boteco.tables import limits
from boteco_client.locales import Translator
from tooling.landing_page import build_constants

t = Translator()


def impose(env, code, uid):
    now = env.service.clock()
    if code == "maintenance":
        maintenance.switch(env.store, now, on=True)
    elif code == "suspended":
        suspensions.suspend(env.store, uid, now)
    else:
        name = "daily_budget" if code == "site_full" else "daily_tables_per_person"
        env.watched_store.service = replace(env.service, settings=Settings(**{name: 0}))


@pytest.mark.parametrize("code", ["quota_spent", "site_full", "maintenance", "suspended"])
async def test_a_refused_table_is_explained_and_games_on_the_device_go_on(env, code):
    ana = await env.new_client(has_device_backend=True)
    impose(env, code, ana.uid)
    await ana.tap("Onze: With friends")
    await ana.tap("Open the table")
    assert ana.sees(t(f"refusal.{code}"))
    await ana.wait(30)
    assert len(ana.network.times_of("create")) == 1 and ana.buttons("Open the table")
    await ana.go("/")
    await ana.tap("Mentiroso: Against bots", then=5)
    assert ana.route.startswith("/here/") and ana.sees("Zeca")


async def test_a_choice_that_is_refused_is_taken_back_and_not_sent_again(env, monkeypatch):
    ana = await env.host_table("Bia")
    monkeypatch.setitem(limits.MAX_COMMITS, "players", 0)
    await ana.tap(ready := t("lobby.ready"))
    assert ana.sees(t("refusal.table_spent")) and ana.buttons(ready)
    await ana.reload()
    await ana.wait(30)
    assert len(ana.network.times_of("ready")) == 1


async def test_a_page_that_is_too_fast_ticks_less_often_and_then_goes_on(env):
    ana = await env.host_table("Bia", seats=2, turn_seconds=10)
    ana.network.failure = Exhausted("too_fast", "Wait a moment.")
    await ana.wait(70)
    assert 1 < len(ana.network.times_of("tick")) <= 7 and env.table.step == 0
    ana.network.restore()
    await ana.wait(11)
    assert env.table.step > 0


async def test_a_party_that_has_gone_on_too_long_says_so(env, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PARTY_MOVES", 1)
    ana = await env.host_table("Bia", game="roti", seats=2)
    env.play_turn()
    await ana.until(t("chat.too_long"))
    await ana.until(t("result.called_off"))
    assert "rematch" in env.table.permissions[ana.uid].ops


def test_the_landing_page_has_words_for_each_limit_that_joining_can_meet():
    codes = "too_fast", "quota_spent", "site_full", "suspended", "table_spent"
    for strings in build_constants()["strings"].values():
        assert {f"refusal.{code}" for code in codes} <= strings.keys()
