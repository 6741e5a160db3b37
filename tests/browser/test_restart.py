"""`boteco play` is stopped and started again under pages that stay open."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser_actions import open_table, take_a_seat
from tests.support.processes import free_port, play_server

NAMES = ("Ana", "Bia", "Caio")


@pytest.mark.parametrize("pages", [1, pytest.param(3, marks=pytest.mark.thorough)])
def test_every_seat_comes_back_by_itself_restart_after_restart(tmp_path, new_user, pages):
    # Each server is a new process, whose first page is numbered as the last one's was.
    fresh_server = partial(play_server, tmp_path, "--data", tmp_path, port=free_port())
    with fresh_server() as site:
        people = {"Ana": new_user(site)}
        link = open_table(people["Ana"], "Ana")
        for name in NAMES[1:pages]:
            people[name] = new_user(link)
            take_a_seat(people[name], name)
            people[name].expect_text(f"{name}, you")

    for press, then in (("I'm ready", "ready"), ("Wait, I'm not ready", "not ready")):
        for user in people.values():
            expect(user.page.locator("#loading")).to_be_visible()
        with fresh_server():
            for name, user in people.items():
                expect(user.page.locator("#loading")).to_be_hidden(timeout=60_000)
                user.expect_text(f"{name}, you")
            people["Ana"].press(press)
            for user in people.values():
                user.expect_text(re.compile(f"Ana, .*host, {then}"))


@pytest.mark.thorough
def test_a_restart_does_not_let_one_tab_undo_what_another_has_stored(tmp_path, new_user):
    fresh_server = partial(play_server, tmp_path, "--data", tmp_path, port=free_port())
    profile = "JSON.parse(localStorage['flutter.boteco.profile'])"
    with fresh_server() as site:
        ana = new_user(f"{site}/settings")
        first_tab, ana.page = ana.page, ana.context.new_page()
        ana.open(f"{site}/settings")
        ana.toggle("Less motion")
        ana.page.wait_for_function(f"() => {profile}.includes('less_motion')")
        ana.page.close()
        ana.page = first_tab
        ana.page.evaluate("window.hasNotReloaded = true")
    with fresh_server():
        ana.page.wait_for_function("() => !window.hasNotReloaded", timeout=60_000)
        ana.enable_semantics()
        ana.toggle("Sound")
        ana.page.wait_for_function(f"() => {profile}.includes('sound')")
        assert "less_motion" in ana.page.evaluate(profile)
