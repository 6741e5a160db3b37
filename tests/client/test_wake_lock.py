"""The screen stays awake during a live game, and only then."""

import flet as ft


def is_awake(client):
    return client.page_events.get("wake_lock") == {"held": "yes"}


async def test_it_is_held_from_the_start_to_the_result_and_only_at_the_table(env):
    ana = await env.host_table("Bia", options={"lives": 1})
    assert not is_awake(ana)
    for uid in ("Bia", ana.uid):
        env.send(uid, "ready")
    await ana.wait()
    for route, expected in ((f"/t/{env.code}/chat", True), ("/", False), (f"/t/{env.code}", True)):
        await ana.go(route)
        assert is_awake(ana) == expected
    while env.table.status == "playing":
        env.play_turn()
    await ana.wait(60)
    assert not is_awake(ana)
    await ana.go(f"/t/{env.code}/replay")
    await ana.wait(5)
    assert not is_awake(ana)


async def test_it_is_let_go_in_a_long_pause_and_at_a_table_where_nobody_moves(env):
    ana = await env.host_table("Bia", seats=2)
    env.send("Bia", "pause")
    await ana.wait(110)
    assert is_awake(ana)
    await ana.wait(15)
    assert not is_awake(ana)
    env.send("Bia", "unpause")
    await ana.wait(14 * 60)
    assert is_awake(ana)
    await ana.wait(70)
    assert not is_awake(ana)


async def test_a_page_that_reconnects_is_told_again(env):
    ana = await env.host_table("Bia", seats=2)
    ana.page_events.clear()  # A reload resumes the old session, in a page that holds no lock.
    await ana.drop_socket(1)
    await ana.wait(2)
    assert is_awake(ana)


async def test_an_installed_app_uses_flets_wakelock(env, monkeypatch):
    calls = []

    async def record(_self, method):
        calls.append(method)

    monkeypatch.setattr(ft.Wakelock, "_invoke_method", record)
    ana = await env.host_table("Bia")
    ana.session.apply_patch(ana.page._i, {"web": False})
    env.send(ana.uid, "ready")
    env.send("Bia", "ready")
    await ana.wait(2)
    env.send(ana.uid, "call_off")
    await ana.wait(5)
    assert calls == ["enable", "disable"]
