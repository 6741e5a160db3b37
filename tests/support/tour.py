"""Taking a browser to each scene in turn."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

from pydantic_core import to_json

from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.locales import Words
from tests.support.browser import PHONE, Person
from tests.support.habits import pick
from tests.support.processes import serving
from tests.support.scenes import FIRST_CARD, NAMES, Scenes, name_for

_STORE = """(documents) => new Promise((done) => {
  indexedDB.open("boteco").onsuccess = ({ target: { result } }) => {
    const writing = result.transaction("documents", "readwrite");
    documents.forEach((each) => writing.objectStore("documents").put(each));
    writing.oncomplete = () => done(result.close());
  };
})"""


@contextmanager
def tour(browser, folder, language, names=NAMES):
    """Under `boteco play`. Yields a person, and an iterator that takes them to each scene."""
    with closing(SqliteStore(folder / "boteco.sqlite3")) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop.
            token = apart.submit(asyncio.run, backend.sign_in(None)).result()
        stops = _stops(Scenes(store, backend.uid), names)
    with (
        serving(folder, "--data", folder) as site,
        _ana_at(site, browser, language, {"boteco.embedded": token}) as ana,
    ):
        yield ana, _visit(ana, Words(language), stops)


@contextmanager
def hosted_tour(browser, language, names=NAMES):
    """The same on the static site, with the scenes as games on the device."""
    writes = []
    stops = _stops(Scenes(SimpleNamespace(commit=writes.extend), "me"), names)
    stops = {name: (to.replace("/t/", "/here/"), *keys) for name, (to, *keys) in stops.items()}
    kept = [{"path": it.path, "revision": "0", "text": to_json(it.data).decode()} for it in writes]
    with _ana_at(EMULATORS.site, browser, language, {}) as ana:
        ana.sees(Words(language)("home.no_tables"))
        ana.page.evaluate(_STORE, kept)
        yield ana, _visit(ana, Words(language), stops)


def _stops(scenes, names):
    return {name: getattr(scenes, name)() for name in names}


@contextmanager
def _ana_at(site, browser, language, storage):
    profile = {"name": "Ana", "explains": False, "plays_only_card": False}
    script = "".join(
        f"localStorage['flutter.{key}'] = {json.dumps(json.dumps(value))};"
        for key, value in (storage | {"boteco.profile": json.dumps(profile)}).items()
    )
    with closing(Person(browser, locale=language, script=script)) as ana:
        ana.open(site).sees(Words(language)("home.tagline"))
        yield ana


def _visit(person, t, stops):
    for name, (route, *presses) in stops.items():
        person.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        person.go("/bots/onze")  # No scene is this one.
        between = person.text(t("onze.option.claim_seconds.label"))
        between.wait_for()
        person.go(route)
        between.wait_for(state="detached")
        person.page.get_by_role("button").first.wait_for(state="attached")
        for keys in presses:
            if keys is FIRST_CARD:
                pick(person, name_for(keys, t))
            else:
                person.press(name_for(keys, t))
            person.page.wait_for_timeout(400)
        yield name
