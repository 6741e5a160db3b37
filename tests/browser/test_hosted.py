"""The hosted site, through the Hosting emulator, with no Python server for the client."""

import re

import httpx
import pytest

from boteco.storage.firestore import FirestoreStore
from boteco.storage.store import Write
from boteco_admin.dumps.writing import commit_patiently
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import CARD, DESKTOP, HELPERS, PHONE, python_worker, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    presses_for_lives,
)
from tests.support.processes import ROOT
from tests.support.stacked import operator

pytestmark = pytest.mark.usefixtures("emulators")
SITE = EMULATORS.site

READ_DECKS = """
import json, traceback
from boteco.games.roti.deck import read_deck
from boteco.games.roti.problems import BadDeck

def read(files):
    def one(raw):
        try:
            return read_deck(raw).to_json()
        except BadDeck:
            return traceback.format_exc().splitlines()[-1]
    return json.dumps([one(raw) for raw in files])
"""
ABANDON_ONE = """
from datetime import timedelta
from boteco import jobs
from boteco_client.backends import on_device

async def kept_after_another():
    me, create = on_device.DeviceBackend(), {"op": "create", "game": "fodinha", "name": "Ana"}
    await me.send(create | {"id": "1"})
    await me.send(create | {"id": "2"})
    before = len(await anext(me.watch_list("tables")))
    jobs.ABANDONED_AFTER = on_device.ABANDONED_AFTER = timedelta()
    await me.send(create | {"id": "3"})
    return f"{before}, then {len(await anext(me.watch_list('tables')))}"

await kept_after_another()
"""


def set_format(table, number):
    write = Write(table.path, table.get().to_dict() | {"format": number})
    commit_patiently(FirestoreStore(operator()), [write])


def test_two_people_finish_a_game_and_neither_is_sent_the_others_cards(new_user):
    ana = new_user(SITE, PHONE)
    link = open_table(ana, "Ana 李 🍺", presses=presses_for_lives(2))
    held = []
    bia = new_user(None, DESKTOP, routes={"**/pyodide.mjs": lambda route: held.append(route)})
    with bia.page.expect_worker(lambda worker: worker.url.endswith("worker.js")) as started:
        bia.page.goto(link, wait_until="commit")
    started.value.evaluate(f"() => {{ {HELPERS}; testing.recordResponses() }}")
    bia.page.get_by_role("heading", name="Ana 李 🍺 invites you to Fodinha").wait_for()
    bia.page.get_by_label("Your name").fill("Bia")
    bia.page.get_by_label("Teal").check()
    bia.button("Take a seat").click()
    ana.expect_text("Bia, still loading")
    ana.screenshot("landing/host-phone")
    bia.page.get_by_text("Each one that you are off costs a life.").wait_for()
    bia.screenshot("landing/seated-desktop")
    [route] = held
    route.continue_()
    bia.enable_semantics()
    bia.expect_text("Bia, you, not ready")
    ana.expect_text("Bia, not ready")
    bia.press("I'm ready")
    ana.press("I'm ready")
    table = operator().document("tables", link.rpartition("/")[2])
    assert [seat["color"] for seat in table.get().get("seats")] == ["blue", "teal"]
    uids = [seat["uid"] for seat in table.get().get("seats")]
    audited = set()

    def cards_of(seat):
        return set(table.collection("hands").document(uids[seat]).get().get("cards"))

    def audit():
        """Once a round, at the bids: Bia has had her own cards, and none that only Ana has seen."""
        public = table.get().get("public")
        if not public or public["phase"] != "bid" or public["round"] in audited:
            return
        bia.button(CARD).first.wait_for()
        known.update(cards_of(1), [public["vira"]])
        repeat_until(lambda: cards_of(1) <= received(), lambda: None, seconds=20)
        assert received() <= known
        known.update(cards_of(0))
        audited.add(public["round"])
        if public["round"] == 1:
            hand = ana.button(CARD).all_text_contents()
            assert CARD.match(hand[0])
            ana.reload()
            repeat_until(
                lambda: ana.button(CARD).all_text_contents() == hand, lambda: None, seconds=20
            )
            ana.screenshot("hosted/table-phone")

    def received():
        return set(
            re.findall(
                r'"([2-7AJQK][dshc])\\?"', "".join(started.value.evaluate("testing.responses"))
            )
        )

    def take_turns():
        for user in (ana, bia):
            audit()
            play_fodinha_turn(user)

    known = set()
    repeat_until(lambda: ana.has_text(GAME_OVER) and bia.has_text(GAME_OVER), take_turns)
    assert len(audited) == table.get().get("public.round") >= 2
    ana.screenshot("hosted/result-phone")
    ana.press("Add an e-mail")
    ana.expect_text("As a guest")
    ana.page.go_back()

    set_format(table, 99)
    ana.expect_text("This table needs a newer Boteco")
    set_format(table, 1)
    with ana.page.expect_navigation():
        ana.press("Reload")


def test_with_a_site_key_commands_carry_an_app_check_token(new_user):
    sent = []

    def note(route):
        sent.append(route.request.headers.get("x-firebase-appcheck"))
        route.abort()

    # App Check's debug mode stands in for reCAPTCHA, and a route for Google's token exchange.
    granted = {
        "json": {"token": "attested", "ttl": "3600s"},
        "headers": {"access-control-allow-origin": "*"},
    }
    settings = {"region": "us-central1", "recaptcha_site_key": "key"}
    routes = {
        "**/settings.json*": lambda route: route.fulfill(json=settings),
        "**/*exchangeDebugToken*": lambda route: route.fulfill(**granted),
        "**/command": note,
    }
    ana = new_user(SITE, routes=routes, script="self.FIREBASE_APPCHECK_DEBUG_TOKEN = 'debug'")
    ana.type("Your name", "Ana")
    ana.press("Fodinha: With friends")
    ana.press("Open the table")
    repeat_until(lambda: sent, lambda: ana.page.wait_for_timeout(100), seconds=30)
    ana.page.goto("about:blank")
    sent_by_the_app, sent[:] = sent[:], []
    bia = new_user(None, routes=routes, script="self.FIREBASE_APPCHECK_DEBUG_TOKEN = 'debug'")
    bia.page.goto(f"{SITE}/t/AAAAAAAAA")
    repeat_until(lambda: sent, lambda: bia.page.wait_for_timeout(100), seconds=30)
    assert {*sent_by_the_app, *sent} == {"attested"}


def test_only_files_named_by_their_hash_are_cached_for_good():
    with httpx.Client(base_url=SITE, trust_env=False, follow_redirects=True) as site:
        page = site.get("/t/ANYCODE")
        assert page.text == site.get("/").text
        assert page.headers["cache-control"] == "no-cache"
        assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
        scripts = re.findall(r'<script src="(.+?)"', page.text)
        assert len(scripts) == 1
        for script in scripts:
            assert re.search(r"-[0-9a-f]{12}/", script)
            assert "immutable" in site.get(script).headers["cache-control"]
        picture = re.search(r'property="og:image" content="(.+?)"', page.text)[1]
        assert 0 < len(site.get(picture).raise_for_status().content) < 300_000  # WhatsApp's limit.
        assert site.get("/sw.js").headers["cache-control"] == "no-cache"
        assert site.get("/hashed/app-of-an-old-release/app.zip").status_code == 404
        for family in ("notosansjp", "notosansthai"):
            assert site.get(f"/noto/{family}/v1/slice.0.woff2").content.startswith(b"wOF2")


def test_the_sites_python_reads_decks_as_this_one_does_and_deletes_abandoned_games(new_user):
    ana = new_user(f"{SITE}/settings")
    worker = python_worker(ana.page)
    clean = (ROOT / "tests/decks/clean.json").read_text()
    files = [file.read_bytes() for file in sorted((ROOT / "tests/decks").iterdir())]
    files += [clean.encode(each) for each in ("utf-16", "utf-16-be", "utf-32", "utf-8-sig")]
    here = {}
    exec(READ_DECKS, here)
    there = worker.evaluate("(code) => pyodide.runPython(code)", f"{READ_DECKS}\nread({files})")
    assert there == here["read"](files)
    assert worker.evaluate("(code) => pyodide.runPythonAsync(code)", ABANDON_ONE) == "2, then 0"
