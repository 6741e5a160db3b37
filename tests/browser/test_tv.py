"""A shared screen, in a browser that has no name."""

import re
from datetime import UTC, datetime
from random import Random

import pytest
from google.cloud import firestore

from boteco.core.codes import format_code
from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import CARD, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    presses_for_lives,
    take_a_seat,
)
from tests.support.clubs import ClubFixture
from tests.support.hosting_server import copy_as_new_release, hosting_server
from tests.support.processes import free_port, play_server
from tooling.shell import SITE

TV = (1280, 720)


def code_of(link):
    return link.rpartition("/")[2]


def new_club():
    club = ClubFixture(Random(), FirestoreStore(firestore.Client(EMULATORS.id)))
    club.now = datetime.now(UTC)
    return club.create_club(f"tv-{club.now.microsecond}", name="Ana")


def test_a_screen_and_three_phones_through_a_game_and_a_rematch(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0.2") as site:
        ana = new_user(site)
        link = open_table(ana, "Ana", presses=presses_for_lives(1))
        tv = new_user(f"{site}/tv", TV)
        tv.expect_text("Type the code")
        tv.page.keyboard.press("ArrowRight")
        tv.page.wait_for_function("() => testing.nameOf(document.activeElement) === '3'")
        tv.page.keyboard.press("Enter")
        tv.expect_text("Code 3")
        tv.press("Delete")
        tv.page.keyboard.type(code_of(link).lower(), delay=50)
        tv.expect_text(format_code(code_of(link)))
        tv.press("Show it")
        ana.expect_text("Shared screen, with sound")
        phones = [ana, new_user(link), new_user(link)]
        for phone, name in zip(phones[1:], ("Bia", "Caio"), strict=True):
            take_a_seat(phone, name)
            tv.expect_text(f"{name}, not ready")
        for phone in phones:
            phone.press("I'm ready")
        for phone in phones:
            phone.press("Only my hand")
        tv.expect_text(re.compile("Caio, .*1 life"))
        assert not ana.has_text(re.compile("Caio, .*1 life")) and not tv.button(CARD).count()
        tv.screenshot("tv/playing")
        repeat_until(lambda: tv.has_text(GAME_OVER), lambda: [*map(play_fodinha_turn, phones)])

        ana.press("Rematch")
        for phone in phones[1:]:
            phone.press("Join the rematch")
        tv.expect_text(format_code(code_of(ana.page.url)))
        tv.expect_text("Tonight's score")
        for phone in phones:
            phone.press("I'm ready")
        tv.expect_text(re.compile("Caio, .*1 life"))
        for press in ("Players", "Detach the screen"):
            ana.press(press)
        phones[1].button("Show the whole table").wait_for()
        ana.confirm("Detach the screen")
        tv.expect_text("The host has detached this screen.")
        phones[1].expect_text(re.compile("Caio, .*1 life"))


def test_a_clubs_screen_on_the_hosted_site_finds_its_table_with_no_landing_page(
    new_user, emulators
):
    club, tv = new_club(), new_user(None, TV)
    tv.page.goto(f"{EMULATORS.site}/tv/{club.link}.")
    tv.page.locator("#loading").wait_for(state="detached", timeout=120_000)
    tv.enable_semantics()
    tv.expect_text(format_code(club.link))
    club.sit(club.club.admin, bots=1)
    tv.expect_text(re.compile("Zeca, .*1 life"))
    tv.page.keyboard.press("a")
    repeat_until(
        lambda: any(each["has_sound"] for each in club.table["screens"].values()),
        lambda: tv.page.wait_for_timeout(200),
        seconds=20,
    )
    assert tv.page.url.rstrip(".").endswith(club.link)


@pytest.mark.thorough
def test_a_screen_reloads_itself_onto_a_new_release_and_only_then(new_user, emulators, tmp_path):
    club, check = new_club(), "dispatchEvent(new CustomEvent('boteco:check_release'))"
    with hosting_server(SITE, compresses=False) as server:
        tv = new_user(f"{server.url}/tv/{club.link}", TV, service_workers="allow")
        tv.page.evaluate("navigator.serviceWorker.ready.then(() => (window.isOld = true))")
        with tv.page.expect_response("**/sw.js"):
            tv.page.evaluate(check)
        tv.page.wait_for_timeout(2000)
        assert tv.page.evaluate("window.isOld")
        server.folder = copy_as_new_release(tmp_path)
        tv.page.evaluate(check)
        tv.page.locator("script[src*='-next']").wait_for(state="attached", timeout=60_000)
        tv.enable_semantics()
        tv.expect_text(format_code(club.link))


@pytest.mark.thorough
def test_a_screen_comes_back_by_itself_when_the_server_is_restarted(tmp_path, new_user):
    arguments, port = (tmp_path, "--data", tmp_path), free_port()
    with play_server(*arguments, port=port) as site:
        ana = new_user(site)
        tv = new_user(f"{site}/tv/{code_of(open_table(ana, 'Ana'))}", TV)
        tv.expect_text("Ana, not ready")
    with play_server(*arguments, port=port):
        ana.page.locator("#loading").wait_for(state="hidden", timeout=60_000)
        ana.press("I'm ready")
        tv.expect_text("Ana, ready")
