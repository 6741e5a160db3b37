"""Playing by taps alone, with no accessibility tree, on a connection that is cut and stalled."""

import re
from contextlib import closing
from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from boteco.games.registry import GAMES
from boteco.storage.sqlite import SqliteStore
from tests.support.browser import CARD_CORNER, BrowserUser, repeat_until
from tests.support.browser_actions import CARD_OR_STACK, press_first_of, start_server_game
from tests.support.relay import relayed_browser_for_site
from tests.support.scene_tour import tour_scenes
from tests.support.stacked import operator

# The buttons that make a move, and one that only leads to them.
MOVES = {
    "fodinha": (r"Deal|Bid \d+ tricks?", None),
    "mentiroso": ("¡Mentiroso!|Say aces", "Name a rank"),
    "onze": ("Deal|Draw|Discard", None),
    "roti": ("Draw", None),
}
IN_USUAL_RUN = (("hosted", "fodinha"),)


class PlainTab:
    """A page with semantics off. A second tab, which has them on, says where things are."""

    def __init__(self, guide):
        self.guide, self.page = guide, guide.context.new_page()

    def follow(self):
        self.page.goto(self.guide.page.url)
        self.wait_until_drawn()

    def wait_until_drawn(self):
        """A tab that reconnects reloads first, if the other tab has written to storage."""
        self.page.locator("#banner").wait_for(state="hidden", timeout=120_000)
        self.page.locator("#loading").wait_for(state="hidden", timeout=120_000)
        self.page.wait_for_timeout(2500)  # With no tree, nothing says that the table is drawn.
        assert not self.page.locator("flt-semantics[role=button]").count()

    def tap_in_both(self, control):
        """For what only changes the page."""
        point = self.guide.locate(control.first, CARD_CORNER)
        self.page.mouse.click(*point)
        self.guide.tap_at(*point)
        self.page.wait_for_timeout(500)

    def locate_move(self, game):
        guide, (move, step) = self.guide, MOVES[game]
        enabled_button = guide.enabled_button(re.compile(f"^({move})$"))
        while not enabled_button.count():
            if game == "fodinha" and guide.has_text("Your turn: play a card"):
                enabled_button = guide.enabled_button(CARD_OR_STACK)
            elif step and guide.enabled_button(step).count():
                self.tap_in_both(guide.enabled_button(step))
            elif guide.button(step or "Discard").count():
                self.tap_in_both(guide.enabled_button(CARD_OR_STACK))
            guide.page.wait_for_timeout(100)
        self.page.wait_for_timeout(300)
        return guide.locate(enabled_button.first, CARD_CORNER)


def stored_step(back_end, folder, code):
    if back_end == "hosted":
        return operator().document("tables", code).get().get("step")
    with closing(SqliteStore(folder / "boteco.sqlite3")) as store:
        return store.load(f"tables/{code}").data["step"]


@pytest.mark.parametrize(
    ("back_end", "game"),
    [
        pytest.param(*each, marks=() if each in IN_USUAL_RUN else pytest.mark.thorough)
        for each in product(("embedded", "hosted"), GAMES)
    ],
    indirect=["back_end"],
)
def test_a_game_goes_on_through_a_cut_and_a_stall(browser, site, back_end, game, tmp_path):
    with relayed_browser_for_site(browser, site) as (rerouted, relays):
        guide = BrowserUser(rerouted).open(site)
        guide.type("Your name", "Ana")
        start_server_game(guide, game)
        step = partial(stored_step, back_end, tmp_path, guide.page.url.rpartition("/")[2])
        offline = guide.text("Offline").or_(guide.page.get_by_text("Offline"))
        plain_tab = PlainTab(guide)
        plain_tab.follow()

        plain_tab.locate_move(game)
        relays.cut()
        expect(offline.first).to_be_attached()
        guide.screenshot(f"network/{back_end}-{game}-cut")
        relays.restore()
        expect(offline).to_have_count(0)
        plain_tab.wait_until_drawn()

        point, before = plain_tab.locate_move(game), step()
        relays.stall()
        plain_tab.page.wait_for_timeout(300)  # What was already on its way is not the tap's answer.
        plain_tab.page.mouse.click(*point)
        plain_tab.page.wait_for_timeout(2000)
        guide.screenshot(f"network/{back_end}-{game}-stalled")
        assert step() == before
        if back_end == "embedded":  # Python can paint nothing, so the page speaks for itself.
            expect(plain_tab.page.locator("#banner")).to_contain_text("Sending")
        relays.restore()
        repeat_until(lambda: step() > before, partial(plain_tab.page.wait_for_timeout, 100), 20)


@pytest.mark.parametrize(
    "back_end", [pytest.param("embedded", marks=pytest.mark.thorough), "hosted"], indirect=True
)
def test_a_bid_with_no_signal_is_not_lost_in_silence_to_a_reload(browser, site, back_end, tmp_path):
    with relayed_browser_for_site(browser, site) as (rerouted, relays):
        ana = BrowserUser(rerouted).open(site)
        ana.type("Your name", "Ana")
        start_server_game(ana, "fodinha")
        step = partial(stored_step, back_end, tmp_path, ana.page.url.rpartition("/")[2])
        bid = ana.enabled_button("Bid 1 trick")
        repeat_until(bid.count, partial(press_first_of, ana, "Deal"))
        point, before = ana.locate(bid), step()

        if back_end == "embedded":  # The tap never reaches Python, so it can only be reported.
            relays.stall()
            ana.tap_at(*point)
            expect(ana.page.locator("#banner")).to_contain_text("Sending")
            address = ana.page.url
            ana.page.goto("about:blank")
            relays.cut()
            relays.restore()
            ana.page.goto(address)
            expect(ana.page.locator("#note")).to_contain_text("was not sent again", timeout=60_000)
            ana.screenshot("network/embedded-bid-reported")
            assert step() == before
            return

        relays.cut()
        ana.tap_at(*point)
        ana.expect_text("Your move is waiting to be sent")
        ana.screenshot("network/hosted-bid-waiting")
        ana.reload()
        ana.expect_text("Your move is waiting to be sent")
        ana.screenshot("network/hosted-bid-reloaded")
        assert step() == before
        relays.restore()
        ana.expect_text(re.compile("Ana, .*bid 1"))


def test_the_highest_bid_of_thirteen_can_be_tapped(browser, tmp_path):
    with tour_scenes(browser, tmp_path, "en", ["fodinha_thirteen"]) as (guide, scenes):
        next(scenes)
        plain_tab = PlainTab(guide)
        plain_tab.follow()
        point = guide.locate(guide.enabled_button("Bid 13 tricks"))
        plain_tab.page.mouse.click(*point)
        plain_tab.page.wait_for_timeout(300)
        plain_tab.page.mouse.click(*point)
        guide.expect_text(re.compile("Ana, .*bid 13"))
