"""A small phone with no accessibility tree, a finger, and a link that is cut and stalled."""

import re
from contextlib import closing
from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from boteco.games.registry import GAMES
from boteco.storage.sqlite import SqliteStore
from tests.support.browser import CORNER, SCREENSHOTS, Person, until
from tests.support.habits import CARD_OR_STACK, press_first_of, start_on_the_server
from tests.support.stacked import operator
from tests.support.tour import tour
from tests.support.weak_signal import behind_links

# The buttons that make a move, and one that only leads to them.
MOVES = {
    "fodinha": (r"Deal|Bid \d+ tricks?", None),
    "mentiroso": ("¡Mentiroso!|Say aces", "Name a rank"),
    "onze": ("Deal|Draw|Discard", None),
    "roti": ("Draw", None),
}
SAMPLED = (("hosted", "fodinha"), ("embedded", "onze"))


class Finger:
    """A page with semantics off. A second tab, which has them on, says where things are."""

    def __init__(self, eyes):
        self.eyes, self.page = eyes, eyes.context.new_page()

    def follow(self):
        self.page.goto(self.eyes.page.url)
        self.page.locator("#loading").wait_for(state="hidden", timeout=120_000)
        self.page.wait_for_timeout(2500)
        assert not self.page.locator("flt-semantics[role=button]").count()

    def tap_in_both(self, control):
        """For what only changes the page."""
        point = self.eyes.aim(control.first, CORNER)
        self.page.mouse.click(*point)
        self.eyes.tap_at(*point)
        self.page.wait_for_timeout(500)

    def aim_at_a_move(self, game):
        eyes, (move, step) = self.eyes, MOVES[game]
        offered = eyes.offered(re.compile(f"^({move})$"))
        while not offered.count():
            if game == "fodinha" and eyes.can_see("Your turn: play a card"):
                offered = eyes.offered(CARD_OR_STACK)
            elif step and eyes.offered(step).count():
                self.tap_in_both(eyes.offered(step))
            elif eyes.button(step or "Discard").count():
                self.tap_in_both(eyes.offered(CARD_OR_STACK))
            eyes.page.wait_for_timeout(100)
        self.page.wait_for_timeout(300)
        return eyes.aim(offered.first, CORNER)


def step_of(back_end, folder, code):
    if back_end == "hosted":
        return operator().document("tables", code).get().get("step")
    with closing(SqliteStore(folder / "boteco.sqlite3")) as store:
        return store.load(f"tables/{code}").data["step"]


@pytest.mark.parametrize(
    ("back_end", "game"),
    [
        pytest.param(*each, marks=() if each in SAMPLED else pytest.mark.thorough)
        for each in product(("embedded", "hosted"), GAMES)
    ],
    indirect=["back_end"],
)
def test_a_game_goes_on_through_a_cut_and_a_stall(browser, site, back_end, game, tmp_path):
    with behind_links(browser, site) as (rerouted, links):
        eyes = Person(rerouted).open(site)
        eyes.type("Your name", "Ana")
        start_on_the_server(eyes, game)
        step = partial(step_of, back_end, tmp_path, eyes.page.url.rpartition("/")[2])
        offline = eyes.text("Offline").or_(eyes.page.get_by_text("Offline"))
        finger = Finger(eyes)
        finger.follow()

        finger.aim_at_a_move(game)
        links.cut()
        expect(offline.first).to_be_attached()
        finger.page.wait_for_timeout(500)
        finger.page.screenshot(path=SCREENSHOTS / "signal" / f"{back_end}-{game}-cut.png")
        links.mend()
        expect(offline).to_have_count(0)
        finger.page.wait_for_timeout(2000)

        point, before = finger.aim_at_a_move(game), step()
        links.stall()
        finger.page.wait_for_timeout(300)  # What was already on its way is not the tap's answer.
        finger.page.mouse.click(*point)
        finger.page.wait_for_timeout(2000)
        finger.page.screenshot(path=SCREENSHOTS / "signal" / f"{back_end}-{game}-stalled.png")
        assert step() == before
        if back_end == "embedded":  # Python can paint nothing, so the page speaks for itself.
            expect(finger.page.locator("#banner")).to_contain_text("Sending")
        links.mend()
        until(lambda: step() > before, partial(finger.page.wait_for_timeout, 100), 20)


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_a_bid_with_no_signal_is_not_lost_in_silence_to_a_reload(browser, site, back_end, tmp_path):
    with behind_links(browser, site) as (rerouted, links):
        ana = Person(rerouted).open(site)
        ana.type("Your name", "Ana")
        start_on_the_server(ana, "fodinha")
        step = partial(step_of, back_end, tmp_path, ana.page.url.rpartition("/")[2])
        bid = ana.offered("Bid 1 trick")
        until(bid.count, partial(press_first_of, ana, "Deal"))
        point, before = ana.aim(bid), step()

        if back_end == "embedded":  # The tap never reaches Python, so it can only be reported.
            links.stall()
            ana.tap_at(*point)
            expect(ana.page.locator("#banner")).to_contain_text("Sending")
            address = ana.page.url
            ana.page.goto("about:blank")
            links.cut()
            links.mend()
            ana.page.goto(address)
            expect(ana.page.locator("#note")).to_contain_text("was not sent again", timeout=60_000)
            ana.screenshot("signal/embedded-bid-reported")
            assert step() == before
            return

        links.cut()
        ana.tap_at(*point)
        ana.sees("Your move is waiting to be sent")
        ana.screenshot("signal/hosted-bid-waiting")
        ana.reload()
        ana.sees("Your move is waiting to be sent")
        ana.screenshot("signal/hosted-bid-reloaded")
        assert step() == before
        links.mend()
        ana.sees(re.compile("Ana, .*bid 1"))


def test_the_highest_bid_of_thirteen_answers_a_finger(browser, tmp_path):
    with tour(browser, tmp_path, "en", ["fodinha_thirteen"]) as (eyes, scenes):
        next(scenes)
        finger = Finger(eyes)
        finger.follow()
        finger.page.mouse.click(*eyes.aim(eyes.offered("Bid 13 tricks")))
        eyes.sees(re.compile("Ana, .*bid 13"))
