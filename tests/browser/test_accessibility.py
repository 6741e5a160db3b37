"""Playing without a pointer, without sight, and past a fault in the drawing."""

import re
from contextlib import closing, suppress
from functools import partial

import pytest
from playwright.sync_api import Error

from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Write
from boteco.tables.log import list_events
from boteco_client.locales import Translator
from boteco_client.ui.widgets.taps import SETTLING_SECONDS
from boteco_client.ui.widgets.theme import TOUCH
from tests.support.browser import CARD, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    PLAY_TURN,
    TO_PLAY,
    open_table,
    presses_for_lives,
)
from tests.support.processes import play_server
from tests.support.scene_tour import tour_hosted_scenes
from tests.support.scenes import NAMES
from tests.support.tables import load_table

TURN_ENDS = {"played", "caught_lying", "was_honest", "discarded", "drew"}
REPEATS = (
    "hand_only",
    "tv_fodinha",
    "tv_mentiroso",
    "tv_onze",
    "tv_roti",
    "score_biggest",
    "score_round_over",
    "last_round_",
    "paused_",
    "replay_",
    "fodinha_biggest_hand",
    "club_of_twelve",
)
"""Scenes that are slow to set up, and have no kind of control that the others lack."""
FOCUSED = "() => testing.nameOf(document.activeElement)"


def tab(user):
    """The tree's focus trails Flutter's by a frame, and hurrying would pass a control by."""
    user.page.evaluate("() => { window.focusWas = document.activeElement }")
    user.page.keyboard.press("Tab")
    with suppress(Error):  # It stays where it is at the page's end.
        user.page.wait_for_function("document.activeElement !== window.focusWas", timeout=2000)


def tab_to(user, name):
    for _ in range(40):
        focused = user.page.evaluate(FOCUSED)
        if name.search(focused) if isinstance(name, re.Pattern) else focused == name:
            return True
        tab(user)
    return False


def enter(user, name):
    user.enabled_button(name).first.wait_for(state="attached")
    if is_reached := tab_to(user, name):
        user.page.wait_for_timeout(1000 * SETTLING_SECONDS)
        user.page.keyboard.press("Enter")
        user.page.wait_for_timeout(200)
    return is_reached


@pytest.mark.thorough
def test_a_whole_game_of_fodinha_by_keyboard(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = new_user(site)
        ana.expect_text("Nobody can peek")
        assert tab_to(ana, "Your name")
        ana.page.wait_for_timeout(300)
        ana.page.keyboard.type("Ana", delay=60)
        for name in (
            "Fodinha: With friends",
            *presses_for_lives(2),
            "Open the table",
            "Add: Steady bot",
            "I'm ready",
        ):
            assert enter(ana, name), name

        def move():
            moves = CARD if ana.has_text(TO_PLAY) else re.compile(r"^Deal$|^Bid \d")
            return ana.enabled_button(moves).count() and enter(ana, moves)

        repeat_until(lambda: ana.has_text(GAME_OVER), move, 90)


def by_keyboard(user):
    """Tab and Enter, in place of a tap."""

    def press(control):
        for _ in range(40):
            if control.evaluate_all("all => all.includes(document.activeElement)"):
                user.page.keyboard.press("Enter")
                return True
            tab(user)
        return False

    return press


def by_screen_reader(_person):
    return lambda control: control.evaluate_all("all => all.map(it => it.click()).length")


@pytest.mark.parametrize(
    "way", [pytest.param(by_keyboard, marks=pytest.mark.thorough), by_screen_reader]
)
def test_the_other_games_move_without_a_pointer(tmp_path, new_user, way):
    with play_server(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = new_user(site)
        ana.type("Your name", "Ana")
        ana.try_press = way(ana)
        for start, game in (
            ("Mentiroso: Against bots", "mentiroso"),
            ("Onze: Against bots", "onze"),
            ("Rôti: On this phone", "roti"),
        ):
            ana.press(start)
            ana.button("Rules").wait_for()
            repeat_until(partial(has_moved, tmp_path, ana, 3), partial(PLAY_TURN[game], ana), 60)
            ana.navigate("/")


def has_moved(folder, user, times):
    """Whether the host has made so many moves, or ended the game sooner."""
    with closing(SqliteStore(folder / "boteco.sqlite3")) as store:
        table = load_table(store, user.page.url.rpartition("/")[2])
        page = list_events(table, TableService(store).context.tables.load_log(table), None)
    mine = [each for each in page["events"] if each.get("seat") == 0 and each["type"] in TURN_ENDS]
    return len(mine) >= times or (mine and table.status == "finished")


# In two halves, so that two workers can share it.
@pytest.mark.parametrize("half", [0, 1])
def test_every_screen_of_the_built_site_opens_and_its_controls_have_names_and_room(
    browser, emulators, half
):
    quick = [name for name in NAMES if not name.startswith(REPEATS)]
    with tour_hosted_scenes(browser, "en", quick[half::2]) as (user, scenes):
        logged = []
        user.page.on("console", lambda message: logged.append(message.text))
        for scene in scenes:
            assert not [line for line in logged if "Traceback" in line], (scene, logged)
            assert not user.has_text("Something went wrong"), scene
            controls = user.page.evaluate("testing.listControls()")
            assert controls, scene
            assert not user.page.locator("[role=button] [role=button]").count(), scene
            assert [
                (name, width)
                for name, width, is_live in controls
                if not name or (is_live and width < TOUCH)
            ] == [], scene


def test_an_exception_while_drawing_is_logged_and_shown_and_the_page_lives_on(tmp_path, new_user):
    with play_server(tmp_path, "--data", tmp_path, logs="A screen could not be drawn") as site:
        ana = new_user(site)
        path = "tables/" + open_table(ana, "Ana").rpartition("/")[2]
        with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
            store.commit([Write(path, store.load(path).data | {"options": {"lives": None}})])
        ana.reload()
        ana.expect_text("Something went wrong on this screen.")
        ana.press("Home")
        ana.press("Settings")
        ana.press("Français")
        ana.expect_text(Translator("fr")("settings.sound.label"))
