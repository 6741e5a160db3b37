"""The hosted site's landing page, mostly with the app's download blocked."""

import secrets

import pytest
from playwright.sync_api import expect

from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.locales import Translator
from boteco_client.state.retry import with_id
from boteco_client.ui.games import lessons_for
from tests.support.stacked import operator

pytestmark = pytest.mark.usefixtures("emulators")
BLOCK_THE_APP = {"**/worker.js": lambda _: None}


def create_table(name, *bots, **fields):
    service, host = TableService(FirestoreStore(operator())), secrets.token_hex(8)
    create = {"op": "create", "game": "fodinha", "name": name} | fields
    code = service.handle(host, with_id(create))["table"]
    for level in bots:
        service.handle(host, with_id({"op": "add_bot", "table": code, "level": level}))
    return code


def table_field(code, field):
    return operator().document("tables", code).get().get(field)


def test_it_speaks_the_visitors_language_keeps_text_as_text_and_survives_a_lost_answer(new_user):
    code, t = create_table("<b>{game}</b>", title="<i>Quinta</i>"), Translator("pt")
    bia = new_user(None, locale="pt-BR", routes=BLOCK_THE_APP)
    page = bia.page
    page.goto(f"{EMULATORS.site}/t/{code.lower()}.?fbclid=x")
    expect(page.locator("h2")).to_have_text("<b>{game}</b> tá te chamando pra jogar Fodinha")
    expect(page.locator("#details")).to_contain_text("<i>Quinta</i>")
    bia.screenshot("landing/invitation-phone")
    for name, why in (("  ", "name_empty"), ("\u202eBia", "bad_text")):
        page.get_by_label(t("identity.name")).fill(name)
        bia.button(t("invitation.join")).click()
        expect(page.locator("#problem")).to_have_text(t(f"refusal.{why}"))

    page.route("**/command", lambda route: route.fetch() and route.abort(), times=1)
    page.get_by_label(t("identity.name")).fill("Bia")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text(t("landing.seated", name="Bia"))
    expect(page.locator("#pictures img")).to_have_count(len(lessons_for("fodinha")))
    bia.screenshot("landing/seated-phone")
    assert [(seat["name"], seat["arriving"]) for seat in table_field(code, "seats")[1:]] == [
        ("Bia", True)
    ]

    page.reload()
    expect(page.locator("#loading progress")).to_have_attribute("value", "0")
    expect(page.locator("form")).to_have_count(0)


def test_a_started_game_can_be_watched_and_a_wrong_link_says_so(new_user):
    code, eva = create_table("Ana", "steady", seats=2), new_user(None, routes=BLOCK_THE_APP)
    eva.page.goto(f"{EMULATORS.site}/t/AAAAAAAAA")
    eva.page.get_by_text("No table has that code.").wait_for()
    eva.button("Home").click()
    eva.page.get_by_text("Nobody can peek").wait_for()
    eva.screenshot("landing/welcome-phone")

    eva.page.goto(f"{EMULATORS.site}/t/{code}")
    eva.page.get_by_text("This game has started").wait_for()
    expect(eva.button("Take a seat")).to_have_count(0)
    eva.page.get_by_label("Your name").fill("Eva")
    eva.button("Just watch").click()
    eva.page.get_by_text("Welcome, Eva!").wait_for()
    assert [each["name"] for each in table_field(code, "spectators")] == ["Eva"]


@pytest.mark.parametrize("lost", ["**/packages.zip.txt", "**/worker.js", "**/main.dart.wasm"])
def test_a_failure_to_start_says_so_and_offers_a_retry(new_user, lost):
    ana = new_user(None, routes={lost: lambda route: route.abort()})
    ana.page.goto(EMULATORS.site)
    expect(ana.page.locator("#banner")).to_contain_text("Boteco could not start")
    with ana.page.expect_navigation():
        ana.button("Try again").click()
