"""What iOS allows only inside a tap happens there, even when Python cannot be reached."""

import json
from contextlib import closing

from tests.support.browser import HELPERS
from tests.support.browser_actions import open_table
from tests.support.processes import ROOT, play_server
from tests.support.relay import Relay


def test_sharing_uploading_and_downloading_start_inside_the_tap(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path) as site, closing(Relay(site)) as relay:
        ana = new_user(relay.url, has_touch=True)
        table = open_table(ana, "Ana", "Rôti", title="Friday")
        ana.context.add_init_script(f"{HELPERS}; testing.imitateIPhone()")
        ana.reload()

        def tap_with_no_signal(name):
            point = ana.locate(ana.enabled_button(name))
            relay.stall()
            ana.tap_at(*point)

        tap_with_no_signal("Share")
        shared = ana.page.wait_for_function("testing.shared").json_value()
        assert shared == f"Ana invites you to play Rôti at the table “Friday”: {table}"
        relay.restore()

        with ana.page.expect_file_chooser() as chooser:
            tap_with_no_signal("Upload a file")
        relay.restore()
        chooser.value.set_files(ROOT / "tests/decks/clean.json")
        ana.expect_text("Apéro d'été")

        ana.press("Edit this deck")
        ana.press("Export")
        offer = ana.page.get_by_role("link", name="Save ")
        offer.wait_for()
        ana.screenshot("iphone/save")
        relay.stall()
        with ana.page.expect_download() as download:
            offer.tap()
        relay.restore()
        assert json.loads(download.value.path().read_text())["info"]["nom"] == "Apéro d'été"
