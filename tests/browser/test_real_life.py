"""Phones sleep, friends walk off, and the table goes on."""

import json
import re
import struct
from contextlib import closing

import pytest

from tests.support.browser import CARD, PHONE, until
from tests.support.games import final_view
from tests.support.habits import (
    GAME_OVER,
    fodinha_turn,
    open_table,
    press_first_of,
    take_a_seat,
    with_lives,
)
from tests.support.link import Link
from tests.support.processes import serving


@pytest.mark.thorough
def test_a_cut_a_reload_a_leaver_a_spectator_and_a_rematch(tmp_path, arrive):
    with (
        serving(tmp_path, "--data", tmp_path, "--pace", "0.1") as site,
        closing(Link(site)) as link,
    ):
        ana = arrive(link.url)
        table = open_table(ana, "Ana", title="Friday", presses=with_lives(3))
        code = table.rpartition("/")[2]
        link.cut()
        ana.page.wait_for_timeout(1000)
        link.is_up = True
        bia = arrive(f"{site}/t/{code}")
        ana.sees("Table code")
        take_a_seat(bia, "Bia")
        bia.press("I'm ready")
        ana.sees("Bia, ready")
        ana.press("I'm ready")

        def up_to(prompt):
            until(ana.text(prompt).count, lambda: press_first_of(ana, "Deal") or fodinha_turn(bia))

        up_to("How many tricks will you take?")
        ana.reload()
        ana.press("Players")
        ana.sees("Ana, you, host")
        ana.press("Close")
        ana.press("Bid 0 tricks")
        bia.sees(re.compile("Ana, .*bid 0"))

        up_to("Your turn: play a card")
        hand = ana.offered(CARD).all_text_contents()
        assert CARD.match(hand[0])
        link.cut()
        ana.page.locator("#banner").wait_for(state="visible")
        bia.press("Chat")
        bia.press("All messages")
        bia.type("Message", "<b>Still there?</b> 🍺")
        bia.press("Send")
        bia.press("Close")
        link.is_up = True
        ana.page.locator("#banner").wait_for(state="hidden")
        ana.page.locator("#loading").wait_for(state="hidden")
        ana.press("Chat")
        ana.press("All messages")
        ana.sees("Bia: <b>Still there?</b>")
        ana.screenshot("real-life/chat")
        ana.press("Close")
        ana.offered(CARD).first.wait_for()
        assert ana.offered(CARD).all_text_contents() == hand

        ana.press("Home")
        ana.sees("Your turn · Ana, Bia")
        ana.screenshot("real-life/my-tables")
        ana.press(re.compile("^Friday"))
        fodinha_turn(ana)

        eva = arrive(f"{site}/t/{code}")
        eva.type("Your name", "Eva")
        eva.press("Just watch")
        eva.sees("You are watching.")
        assert not eva.button(CARD).count()

        until(
            bia.offered(re.compile("^(Deal|Bid)")).count,
            lambda: fodinha_turn(ana) or press_first_of(bia, CARD),
        )
        bia.press("Players")
        bia.press("Leave the table")
        bia.sees("Leave? The game goes on")
        bia.confirm("Leave the table")
        until(lambda: ana.can_see(GAME_OVER), lambda: fodinha_turn(ana))
        eva.sees(GAME_OVER)
        assert not eva.button("Replay").count()

        ana.reload()
        with ana.page.expect_download() as download:
            ana.press("Download")
        assert final_view(json.loads(download.value.path().read_text()))["phase"] == "over"
        ana.press("Share")
        with ana.page.expect_download() as download:
            ana.screenshot("real-life/share", after=1500)
            ana.page.get_by_role("link", name="Save the picture").click()
        width, height = struct.unpack_from(">II", download.value.path().read_bytes(), offset=16)
        assert width == PHONE[0] and 150 < height < 400  # The board, and not the window.
        ana.press("Replay")
        ana.sees(re.compile(r"Bia: \w+ of \w+"))
        ana.press("Pause")
        ana.sees(re.compile("The coach marked|Not one slip|This cost"))
        ana.screenshot("real-life/replay")
        ana.press("Close")
        ana.press("Players")
        ana.press("What has happened")
        ana.sees("Ana bids 0.")
        ana.press("Close")
        ana.press("Rematch")
        eva.press("Join the rematch")
        eva.press("Take a seat")
        ana.sees("Eva, not ready")

        ana.open(f"{link.url}/history")
        ana.sees("Games: 1.")
        ana.sees("Exact bids:")


@pytest.mark.thorough
@pytest.mark.parametrize("back_end", ["embedded"], indirect=True)
def test_my_seat_follows_me_to_another_device(site, arrive):
    phone = arrive(site)
    open_table(phone, "Ana", title="Friday", presses=["20 s"])
    phone.go("/account")
    phone.press("Make a link")
    phone.sees("/device/")
    phone.screenshot("real-life/account")
    laptop = arrive(re.search(r"http\S+/device/[\w-]{24}", phone.everything())[0])
    laptop.press("Continue here")
    laptop.press(re.compile("^Friday"))
    laptop.press("Add: Steady bot")
    laptop.sees("Zeca")
    laptop.switch("Hints")
    laptop.page.get_by_role("switch", name="Hints", checked=True).wait_for()
    laptop.press("I'm ready")
    laptop.press("Hint")
    laptop.sees(re.compile(r"^(Deal|Bid \d)\b.*\.$"))
    laptop.sees(re.compile(r"1\d seconds left"))


@pytest.mark.parametrize(
    "back_end", ["embedded", pytest.param("hosted", marks=pytest.mark.thorough)], indirect=True
)
def test_back_closes_a_sheet_and_never_reopens_one_or_a_form(site, arrive):
    ana = arrive(site)
    table = open_table(ana, "Ana")
    ana.press("Chat")
    ana.type("Message", "Half a th")
    ana.page.go_back()
    ana.sees("Table code")
    ana.press("Rules")
    ana.press("Close")
    ana.page.wait_for_url(table)
    ana.page.go_back()
    ana.sees("Nobody can peek")
    ana.open(f"{table}.")
    ana.press("Chat")
    ana.press("Send")
    ana.sees("Ana: Half a th")


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_a_second_tab_does_not_undo_the_firsts_settings(site, arrive):
    ana = arrive(f"{site}/settings")
    first_tab, ana.page = ana.page, ana.context.new_page()
    ana.open(f"{site}/settings")
    ana.switch("Less motion")
    ana.page.wait_for_function("() => localStorage['flutter.boteco.profile'].includes('less_mo')")
    ana.page = first_tab
    first_tab.bring_to_front()
    ana.switch("Sound")
    first_tab.wait_for_function(
        """() => {
          const saved = JSON.parse(JSON.parse(localStorage["flutter.boteco.profile"] ?? '"{}"'));
          return saved.less_motion && saved.sound === false;
        }"""
    )
