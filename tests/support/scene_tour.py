"""Taking a browser to each scene in turn."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

from google.cloud import firestore
from pydantic_core import to_json

from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.locales import Translator
from tests.support.browser import PHONE, BrowserUser
from tests.support.browser_actions import select_cards
from tests.support.processes import play_server
from tests.support.scenes import NAMES, Scenes
from tests.support.scenes.base import FIRST_CARD, name_for


@contextmanager
def tour_scenes(browser, folder, language, names=NAMES):
    """Under `boteco play`. Yields a person, and an iterator that takes them to each scene."""
    with closing(SqliteStore(folder / "boteco.sqlite3")) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        with ThreadPoolExecutor() as executor:  # Playwright has this thread's event loop.
            token = executor.submit(asyncio.run, backend.sign_in(None)).result()
        scenes = Scenes(store, backend.uid)
        routes = _routes_for(scenes, names)
    storage = scenes.device_storage | {"boteco.embedded": token}
    with (
        play_server(folder, "--data", folder) as site,
        _open_as_ana(site, browser, language, storage) as ana,
    ):
        yield ana, _visit(ana, Translator(language), routes)


@contextmanager
def tour_hosted_scenes(browser, language, names=NAMES):
    """The same on the hosted site, with games on the device and clubs in Firestore."""
    writes, clubs = [], [name for name in names if name.startswith(("club", "tv"))]
    games = [name for name in names if name not in clubs]
    scenes = Scenes(SimpleNamespace(commit=writes.extend), "me")
    routes = _routes_for(scenes, games)
    routes = {name: (to.replace("/t/", "/here/"), *keys) for name, (to, *keys) in routes.items()}
    documents = [
        {"path": it.path, "revision": "0", "text": to_json(it.data).decode()} for it in writes
    ]
    with _open_as_ana(EMULATORS.site, browser, language, scenes.device_storage) as ana:
        ana.expect_text(Translator(language)("home.no_tables"))
        ana.page.evaluate("(it) => testing.storeDocuments(it)", documents)
        if clubs:
            store = FirestoreStore(firestore.Client(EMULATORS.id))
            uid = ana.page.wait_for_function("() => testing.uid()").json_value()
            seed = 1000 * NAMES.index(clubs[0])  # Two tours at once must not make the same codes.
            routes |= _routes_for(Scenes(store, uid, seed), clubs)
        yield ana, _visit(ana, Translator(language), routes)


def _routes_for(scenes, names):
    return {name: getattr(scenes, name)() for name in names}


@contextmanager
def _open_as_ana(site, browser, language, storage):
    profile = {"name": "Ana", "explains": False, "plays_only_card": False}
    script = "".join(
        f"localStorage['flutter.{key}'] = {json.dumps(json.dumps(value))};"
        for key, value in (storage | {"boteco.profile": json.dumps(profile)}).items()
    )
    with closing(BrowserUser(browser, locale=language, script=script)) as ana:
        ana.open(site).expect_text(Translator(language)("home.tagline"))
        yield ana


def _visit(user, t, routes):
    for name, (route, *presses) in routes.items():
        user.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        user.navigate("/bots/onze")  # No scene is this one.
        between = user.text(t("onze.option.claim_seconds.label"))
        between.wait_for()
        user.navigate(route)
        between.wait_for(state="detached")
        user.page.get_by_role("button").first.wait_for(state="attached")
        for keys in presses:
            if keys is FIRST_CARD:
                select_cards(user, name_for(keys, t))
            else:
                user.press(name_for(keys, t))
            user.page.wait_for_timeout(400)
        yield name
