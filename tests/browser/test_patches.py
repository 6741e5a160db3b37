"""The patches in client/web/patches still fit the libraries that they patch.

Each patch names its test. The others are beside the behaviour that they protect.
"""

import json
from itertools import pairwise

import pytest

from boteco_client.server import page_scripts
from tests.support.browser import python_worker
from tests.support.hosting_server import hosting_server
from tests.support.processes import play_server
from tooling.shell import SITE

DEFINE_FLET_DATACLASSES_AGAIN = """
import dataclasses, json, runpy, dataclass_cache

cached, calls, patched = len(dataclass_cache.COMPILED), [], dataclasses.exec
dataclasses.exec = lambda *arguments: calls.append(patched(*arguments))
padding = runpy.run_module("flet.controls.padding")["Padding"]
json.dumps([cached, len(calls), len(dataclass_cache.COMPILED) - cached, padding.__doc__])
"""


@pytest.fixture
def hosted_site(emulators):
    with hosting_server(SITE, compresses=False) as server:
        yield server.url


def test_dataclasses_still_uses_the_precompiled_methods(new_user, hosted_site):
    ana = new_user(f"{hosted_site}/settings")
    result = python_worker(ana.page).evaluate(
        "(code) => pyodide.runPython(code)", DEFINE_FLET_DATACLASSES_AGAIN
    )
    cached, lookups, misses, docstring = json.loads(result)
    assert cached > 50 and lookups > 0
    assert (misses, docstring) == (0, "-")


def test_the_progress_bar_follows_the_downloads_of_pyodide_and_flutter(new_user, hosted_site):
    ana = new_user(f"{hosted_site}/settings", script="testing.recordProgress()")
    percents = ana.page.evaluate("testing.progress")
    # A download that was not counted would arrive as one step of over 25%. Python's start is 15%.
    assert percents[0] == 0 and percents[-1] >= 95
    assert max(after - before for before, after in pairwise(percents)) <= 20


def test_flet_still_adds_the_rive_script_and_it_is_dropped(new_user, tmp_path):
    with play_server(tmp_path, "--data", tmp_path) as site:
        ana = new_user(site, script="testing.recordCreatedScripts()")
        scripts = ana.page.evaluate("testing.scripts.map((it) => [it.src, it.isConnected])")
        assert [is_added for url, is_added in scripts if "rive" in url] == [False]


def test_flutter_starts_with_an_invalid_language_only_if_it_is_hidden(new_user, tmp_path):
    source = page_scripts()["/web/patches/flutter.js"].read_text()
    unpatched = source.replace("patchInvalidLanguages() {", "patchInvalidLanguages() { return;")
    routes = {
        "**/patches/flutter.js": lambda it: it.fulfill(
            body=unpatched, content_type="text/javascript"
        )
    }
    with play_server(tmp_path, "--data", tmp_path) as site:
        new_user(site, script="testing.useCLocale()").expect_text("Nobody can peek")
        bia = new_user(None, script="testing.useCLocale()", routes=routes)
        with bia.page.expect_event("pageerror", timeout=60_000):
            bia.page.goto(site)
        assert bia.page.locator("#loading").is_visible()
