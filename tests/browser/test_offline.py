"""The hosted site with no network, and with a new release waiting."""

import json
import os
import re
import shutil
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import CARD, BrowserUser, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    play_fodinha_turn,
    presses_for_lives,
    wait_for_a_worker,
)
from tests.support.hosting_server import copy_as_new_release, hosting_server
from tests.support.relay import EMULATOR_PORTS, Relay, relayed_browser
from tooling.shell import SITE

PAGE_SCRIPT = "document.querySelector('script[src]').src"


def test_a_game_with_no_network_and_a_reload_and_then_a_new_release(browser, emulators, tmp_path):
    with (
        hosting_server(SITE, compresses=False) as server,
        closing(Relay(server.url)) as relay,
        relayed_browser(browser, EMULATOR_PORTS) as (rerouted, firebase),
    ):
        firebase.cut()
        ana = BrowserUser(
            rerouted, script="testing.useCLocale()", service_workers="allow", has_touch=True
        )
        ana.page.goto(relay.url)
        ana.page.get_by_label("Your name").fill("Ana")
        ana.button("Come in").tap()
        ana.enable_semantics()
        wait_for_a_worker(ana, "active")
        session = ana.context.new_cdp_session(ana.page)
        manifest = session.send("Page.getAppManifest")
        assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
        obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}

        relay.cut()
        session.send("Network.clearBrowserCache")
        ana.open(f"{relay.url}/bots/fodinha")
        for press in ("Bots: fewer", "Bots: fewer", "Random bot", *presses_for_lives(1)):
            ana.press(press)
        ana.screenshot("offline/bots-phone")
        ana.press("Play")
        repeat_until(
            ana.button(CARD).count,
            lambda: ana.enabled_button("Deal").count() and play_fodinha_turn(ana),
        )
        hand = ana.button(CARD).all_text_contents()
        ana.reload()
        expect(ana.button(CARD)).to_have_text(hand)
        ana.screenshot("offline/table-phone")

        relay.restore()
        server.folder, old = copy_as_new_release(tmp_path), ana.page.evaluate(PAGE_SCRIPT)
        ana.page.evaluate("navigator.serviceWorker.getRegistration().then(it => void it.update())")
        wait_for_a_worker(ana, "waiting")
        relay.cut()
        repeat_until(lambda: ana.has_text(GAME_OVER), lambda: play_fodinha_turn(ana))
        assert ana.page.evaluate(PAGE_SCRIPT) == old
        ana.press("Home")
        ana.expect_text("Offline")
        ana.screenshot("offline/home-phone")

        def load_again():
            ana.page.goto(f"{relay.url}/history")
            with suppress(Error):
                newer.wait_for(state="attached", timeout=6000)

        newer = ana.page.locator("script[src*='-next']")
        # A busy worker is replaced only at a later load.
        repeat_until(newer.count, load_again, seconds=60)
        ana.enable_semantics()
        ana.expect_text("on this device")
        ana.screenshot("offline/history-phone")
        cached = ana.page.evaluate("testing.cachedUrls()")
        apps = {re.search(r"hashed/app-[^/]+|$", url)[0] for url in cached} - {""}
        assert [name.endswith("-next") for name in apps] == [True]


@pytest.mark.thorough
def test_a_device_with_old_settings_cached_gets_past_newly_enforced_app_check(
    browser, emulators, tmp_path
):
    cors = {"access-control-allow-origin": "*"}
    attested = []

    def demand_a_token(route):
        """The function is not given the token, as it would ask Google for the key to check it."""
        headers = dict(route.request.headers)
        if headers.pop("x-firebase-appcheck", None) != "attested":
            return route.fulfill(status=401, json={}, headers=cors)
        attested.append(route.request.post_data_json["data"]["op"])
        return route.fulfill(response=route.fetch(headers=headers))

    site = shutil.copytree(SITE, tmp_path / "site", copy_function=os.symlink)
    with hosting_server(site, compresses=False) as server:
        debug_mode = "self.FIREBASE_APPCHECK_DEBUG_TOKEN = 'debug'"
        ana = BrowserUser(browser, script=debug_mode, service_workers="allow").open(server.url)
        wait_for_a_worker(ana, "active")
        ana.reload()
        ana.type("Your name", "Ana")

        (site / "settings.json").unlink()
        (site / "settings.json").write_text(
            '{"region": "us-central1", "recaptcha_site_key": "key"}'
        )
        granted = {"json": {"token": "attested", "ttl": "3600s"}, "headers": cors}
        ana.context.route("**/*exchangeDebugToken*", lambda route: route.fulfill(**granted))
        ana.context.route("**/command", demand_a_token)
        ana.press("Fodinha: With friends")
        ana.press("Open the table")
        repeat_until(lambda: "create" in attested, lambda: ana.page.wait_for_timeout(100))
        cached = ana.page.evaluate("fetch('/settings.json').then((reply) => reply.json())")
        assert cached["recaptcha_site_key"] == ""
        ana.close()
