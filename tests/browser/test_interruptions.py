"""A game goes on through lost connections, reloads, departures and other tabs."""

import json
import re
import struct
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import CARD, PHONE, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    press_first_of,
    presses_for_lives,
    take_a_seat,
)
from tests.support.games import final_view
from tests.support.processes import play_server
from tests.support.relay import Relay


@pytest.mark.thorough
def test_a_cut_a_reload_a_leaver_a_spectator_and_a_rematch(tmp_path, new_user):
    with (
        play_server(tmp_path, "--data", tmp_path, "--pace", "0.1") as site,
        closing(Relay(site)) as relay,
    ):
        ana = new_user(relay.url)
        table = open_table(ana, "Ana", title="Friday", presses=presses_for_lives(3))
        code = table.rpartition("/")[2]
        relay.cut()
        ana.page.wait_for_timeout(1000)
        relay.restore()
        bia = new_user(f"{site}/t/{code}")
        ana.expect_text("Table code")
        take_a_seat(bia, "Bia")
        bia.press("I'm ready")
        ana.expect_text("Bia, ready")
        ana.press("I'm ready")

        def up_to(prompt):
            repeat_until(
                ana.text(prompt).count,
                lambda: press_first_of(ana, "Deal") or play_fodinha_turn(bia),
            )

        up_to("How many tricks will you take?")
        ana.reload()
        ana.press("Players")
        ana.expect_text("Ana, you, host")
        ana.press("Close")
        ana.press("Bid 0 tricks")
        bia.expect_text(re.compile("Ana, .*bid 0"))

        up_to("Your turn: play a card")
        hand = ana.enabled_button(CARD).all_text_contents()
        assert CARD.match(hand[0])
        relay.cut()
        ana.page.locator("#banner").wait_for(state="visible")
        bia.press("Chat")
        bia.press("All messages")
        bia.type("Message", "<b>Still there?</b> 🍺")
        bia.press("Send")
        bia.press("Close")
        relay.restore()
        ana.page.locator("#banner").wait_for(state="hidden")
        ana.page.locator("#loading").wait_for(state="hidden")
        ana.press("Chat")
        ana.press("All messages")
        ana.expect_text("Bia: <b>Still there?</b>")
        ana.screenshot("interruptions/chat")
        ana.press("Close")
        ana.enabled_button(CARD).first.wait_for()
        assert ana.enabled_button(CARD).all_text_contents() == hand

        ana.press("Home")
        ana.expect_text("Your turn · Ana, Bia")
        ana.screenshot("interruptions/my-tables")
        ana.press(re.compile("^Friday"))
        play_fodinha_turn(ana)

        eva = new_user(f"{site}/t/{code}")
        eva.type("Your name", "Eva")
        eva.press("Just watch")
        eva.expect_text("You are watching.")
        assert not eva.button(CARD).count()

        repeat_until(
            bia.enabled_button(re.compile("^(Deal|Bid)")).count,
            lambda: play_fodinha_turn(ana) or press_first_of(bia, CARD),
        )
        bia.press("Players")
        bia.press("Leave the table")
        bia.expect_text("you place below everyone who is still in")
        bia.confirm("Leave the table")
        repeat_until(lambda: ana.has_text(GAME_OVER), lambda: play_fodinha_turn(ana))
        eva.expect_text(GAME_OVER)
        assert not eva.button("Replay").count()

        ana.reload()
        with ana.page.expect_download() as download:
            ana.press("Download")
        assert final_view(json.loads(download.value.path().read_text()))["phase"] == "over"
        table, picture = ana.page.url, ana.page.get_by_role("link", name="Save the picture")
        ana.press("Share")
        picture.wait_for()
        ana.page.go_back()
        picture.wait_for(state="detached")
        assert ana.page.url == table
        ana.press("Share")
        with ana.page.expect_download() as download:
            ana.screenshot("interruptions/share", after=1500)
            picture.click()
        width, height = struct.unpack_from(">II", download.value.path().read_bytes(), offset=16)
        assert width == PHONE[0] and 150 < height < 400  # The board, and not the window.
        ana.page.wait_for_function("() => history.state.from !== location.pathname")
        ana.press("Replay")
        ana.expect_text(re.compile(r"Bia: \w+ of \w+"))
        ana.press("Pause")
        ana.expect_text(re.compile("The coach marked|Not one slip|This cost"))
        ana.screenshot("interruptions/replay")
        ana.press("Close")
        ana.press("Players")
        ana.press("Look back")
        ana.expect_text(re.compile("Ana, bid 0"))
        ana.press("Close")
        ana.press("Rematch")
        eva.press("Join the rematch")
        eva.press("Take a seat")
        ana.expect_text("Eva, not ready")

        ana.open(f"{relay.url}/history")
        ana.expect_text("Games: 1.")
        ana.expect_text("Exact bids:")


@pytest.mark.thorough
@pytest.mark.parametrize("back_end", ["embedded"], indirect=True)
def test_my_seat_follows_me_to_another_device(site, new_user):
    phone = new_user(site)
    open_table(phone, "Ana", title="Friday", presses=["20 s"])
    phone.navigate("/account")
    phone.press("Make a link")
    phone.expect_text("/device/")
    phone.screenshot("interruptions/account")
    laptop = new_user(re.search(r"http\S+/device/[\w-]{24}", phone.accessibility_tree())[0])
    laptop.press("Continue here")
    laptop.press(re.compile("^Friday"))
    laptop.press("Add: Steady bot")
    laptop.expect_text("Zeca")
    laptop.toggle("Hints")
    laptop.page.get_by_role("switch", name="Hints", checked=True).wait_for()
    laptop.press("I'm ready")
    laptop.press("Hint")
    laptop.expect_text(re.compile(r"^(Deal|Bid \d)\b.*\.$"))
    laptop.expect_text(re.compile(r"1\d seconds left"))


@pytest.mark.parametrize(
    "back_end", ["embedded", pytest.param("hosted", marks=pytest.mark.thorough)], indirect=True
)
def test_back_closes_a_sheet_and_never_reopens_one_or_a_form(site, new_user):
    ana = new_user(site)
    table = open_table(ana, "Ana")
    ana.press("Chat")
    ana.type("Message", "Half a th")
    ana.page.go_back()
    ana.expect_text("Table code")
    ana.press("Rules")
    ana.press("Close")
    ana.page.wait_for_url(table)
    ana.page.go_back()
    ana.expect_text("Nobody can peek")
    ana.open(f"{table}.")
    ana.press("Chat")
    ana.press("Send")
    ana.expect_text("Ana: Half a th")


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_a_second_tab_does_not_undo_the_firsts_settings(site, new_user):
    ana = new_user(f"{site}/settings")
    first_tab, ana.page = ana.page, ana.context.new_page()
    ana.open(f"{site}/settings")
    ana.toggle("Less motion")
    ana.page.wait_for_function("() => testing.readProfile().less_motion")
    ana.page = first_tab
    first_tab.bring_to_front()
    ana.toggle("Sound")
    first_tab.wait_for_function("() => testing.readProfile().sound === false")
    assert first_tab.evaluate("testing.readProfile().less_motion")


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_the_page_declares_the_language_that_it_is_in(site, new_user):
    ana = new_user(f"{site}/settings", locale="pt-BR")
    ana.expect_text("Som")
    expect(ana.page.locator("html")).to_have_attribute("lang", "pt")
    ana.press("Français")
    expect(ana.page.locator("html")).to_have_attribute("lang", "fr")
