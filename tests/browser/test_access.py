"""Playing without a pointer, without sight, and past a fault in the drawing."""

import re
from contextlib import closing

from boteco.stores.protocol import Write
from boteco.stores.sqlite import SqliteStore
from boteco_client.locales import Words
from boteco_client.widgets.theme import TOUCH
from tests.support.browser import CARD, until
from tests.support.habits import GAME_OVER, TURNS, open_table
from tests.support.processes import serving
from tests.support.scenes import NAMES, tour

FOCUSED = "() => document.activeElement.ariaLabel || document.activeElement.textContent"
CONTROLS = """() => [...document.querySelectorAll('[role=button],[role=switch],input,textarea')]
  .filter(it => it.closest('flt-semantics-host'))
  .map(it => [
    (it.ariaLabel || it.textContent).trim(), it.offsetWidth, it.ariaDisabled !== "true"
  ])"""


def tab_to(person, name):
    for _ in range(40):
        focused = person.page.evaluate(FOCUSED).strip()
        if name.search(focused) if isinstance(name, re.Pattern) else focused == name:
            return True
        person.page.keyboard.press("Tab")
        person.page.wait_for_timeout(40)
    return False


def enter(person, name):
    person.offered(name).first.wait_for(state="attached")
    if tab_to(person, name):
        person.page.keyboard.press("Enter")
        person.page.wait_for_timeout(200)


def test_a_whole_game_of_fodinha_by_keyboard(tmp_path, arrive):
    with serving(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = arrive(site)
        ana.sees("Nobody can peek")
        assert tab_to(ana, "Your name")
        ana.page.wait_for_timeout(300)
        ana.page.keyboard.type("Ana", delay=60)
        for name in (
            "Fodinha: With friends",
            *["Lives: fewer"] * 3,
            "Open the table",
            "Add: Steady bot",
            "I'm ready",
        ):
            enter(ana, name)
        moves = re.compile(rf"^Deal$|^Bid \d|{CARD.pattern}")
        until(
            lambda: ana.can_see(GAME_OVER),
            lambda: ana.offered(moves).count() and enter(ana, moves),
            90,
        )


def test_the_other_games_move_by_the_clicks_that_a_screen_reader_sends(tmp_path, arrive):
    with serving(tmp_path, "--data", tmp_path, "--pace", "0") as site:
        ana = arrive(site)
        ana.type("Your name", "Ana")
        ana.try_pressing = lambda control: control.dispatch_event("click") or True
        for start, game, done in (
            ("Mentiroso: Against bots", "mentiroso", r"Ana (puts down|catches|calls)"),
            ("Onze: Against bots", "onze", r"Ana discards"),
            ("Rôti: On this phone", "roti", r"draws: "),
        ):
            ana.press(start)
            for _ in range(14):
                TURNS[game](ana)
                ana.page.wait_for_timeout(150)
            ana.press("Players")
            ana.press("What has happened")
            ana.sees(re.compile(done))
            ana.go("/")


def test_every_control_has_a_name_and_room_for_a_finger(browser, tmp_path):
    quick = [name for name in NAMES if name not in ("fodinha_biggest_hand", "log")]
    with tour(browser, tmp_path, "en", quick) as (person, scenes):
        for scene in scenes:
            controls = person.page.evaluate(CONTROLS)
            assert controls, scene
            assert [
                (name, width)
                for name, width, is_live in controls
                if not name or (is_live and width < TOUCH)
            ] == [], scene


def test_an_exception_while_drawing_is_logged_and_shown_and_the_page_lives_on(tmp_path, arrive):
    with serving(tmp_path, "--data", tmp_path, logs="A screen could not be drawn") as site:
        ana = arrive(site)
        path = "tables/" + open_table(ana, "Ana").rpartition("/")[2]
        with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
            store.commit([Write(path, store.load(path).data | {"options": {}})])
        ana.reload()
        ana.sees("Something went wrong on this screen.")
        ana.press("Home")
        ana.press("Settings")
        ana.press("Français")
        ana.sees(Words("fr")("settings.sound.label"))
