import json
import shutil
from copy import copy

import pytest

from tests.support.browser import DESKTOP, PHONE
from tests.support.browser_actions import add_guest, take_a_seat
from tests.support.processes import ROOT, play_server

DECKS = ROOT / "tests" / "decks"


def upload(user, name):
    with user.page.expect_file_chooser() as chooser:
        user.press("Upload a file")
    chooser.value.set_files(DECKS / name)


def test_each_on_their_own_phone_with_a_guest_and_an_uploaded_deck(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path) as site:
        ana = new_user(site, PHONE)
        ana.type("Your name", "<b>{b9-9}")
        ana.press("Rôti: With friends")
        upload(ana, "missing-comma.json")
        ana.expect_text("line 5")
        upload(ana, "windows-1252.json")
        ana.expect_text("Apéro d'été")
        ana.screenshot("roti/choosing-phone")
        ana.press("Open the table")
        add_guest(ana, "Caio")
        bia = new_user(ana.page.url, DESKTOP)
        take_a_seat(bia, "Bia")
        bia.press("I'm ready")
        ana.press("I'm ready")
        ana.expect_text("Anyone may pass")
        for drawn in range(1, 6):
            ana.press("Draw")
            bia.expect_text(f"Card {drawn} of 6")
            ana.expect_text(f"Card {drawn} of 6")
        ana.screenshot("roti/card-phone")
        bia.screenshot("roti/card-desktop")
        ana.press("Draw")
        bia.press("Go again")
        ana.expect_text("Card 1 of 6")


@pytest.mark.parametrize(
    "back_end", ["embedded", pytest.param("hosted", marks=pytest.mark.thorough)], indirect=True
)
@pytest.mark.thorough
def test_two_tabs_write_in_one_draft(site, new_user):
    ana = new_user(f"{site}/new/roti")
    ana.press("Write a deck")
    ana.type("Card text", "One")
    other = copy(ana)
    other.page = ana.context.new_page()
    other.open(ana.page.url)
    other.press("Add a card")
    other.expect_text("Card 2 of 2")
    other.type("Card text", "Two")
    ana.type("Card text", "One!")
    ana.expect_text("Card 1 of 2")
    with ana.page.expect_download() as download:
        ana.press("Export")
    cards = json.loads(download.value.path().read_text())["cards"]
    assert [card["content"] for card in cards] == ["One!", "Two"]


@pytest.mark.thorough
def test_one_phone_with_a_deck_from_the_link_then_one_written_here(tmp_path, new_user):
    (tmp_path / "decks").mkdir()
    shutil.copy(DECKS / "clean.json", tmp_path / "decks" / "apero.json")
    with play_server(tmp_path, "--data", tmp_path) as site:
        ana = new_user(f"{site}/?deck=apero.json")
        ana.type("Your name", "Ana")
        ana.press("Rôti: On this phone")
        add_guest(ana, "Bia")
        ana.expect_text("Apéro d'été")

        ana.press("Write a deck")
        ana.type("Deck name", "Ours")
        ana.type("Card text", "{j2} takes {b2-2} {oops}")
        ana.expect_text("Bia takes 2 drinks")
        ana.expect_text("{oops} is not a template")
        ana.screenshot("roti/editor-phone")
        with ana.page.expect_download() as download:
            ana.press("Export")
        assert json.loads(download.value.path().read_text())["info"] == {"nom": "Ours"}
        ana.press("Save and use")
        ana.toggle("Alcohol-free")
        ana.page.wait_for_timeout(300)
        ana.press("I'm ready")
        ana.press("Players")
        add_guest(ana, "Caio")
        ana.press("Remove Bia")
        ana.confirm("Remove Bia")
        ana.press("Close")
        ana.press("Draw")
        ana.expect_text("takes 2 penalty points")

        ana.open(f"{site}/?deck=../boteco.sqlite3")
        ana.press("Rôti: With friends")
        ana.expect_text("There is no deck called ../boteco.sqlite3")
        assert "text: Deck Ours" in ana.accessibility_tree()
