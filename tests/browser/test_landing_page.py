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
from tests.support.auth_emulator import delete_user
from tests.support.stacked import operator

pytestmark = pytest.mark.usefixtures("emulators")
BLOCK_THE_APP = {"**/worker.js": lambda _: None}


def create_table(name, *bots, **fields):
    host = secrets.token_hex(8)
    code = send(host, "create", **{"game": "fodinha", "name": name} | fields)["table"]
    for level in bots:
        send(host, "add_bot", table=code, level=level)
    return code


def send(uid, op, **fields):
    return TableService(FirestoreStore(operator())).handle(uid, with_id({"op": op} | fields))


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
    assert table_field(code, "seats")[0]["color"] == "blue"
    expect(page.get_by_label(t("color.blue"))).to_be_hidden()
    expect(page.get_by_label(t("color.teal"))).to_be_visible()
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


def test_a_latecomer_can_ask_to_be_dealt_in_and_a_wrong_link_says_so(new_user):
    code = create_table("Ana", "steady", seats=2)
    eva = new_user(None, (320, 568), routes=BLOCK_THE_APP)
    eva.page.goto(f"{EMULATORS.site}/t/AAAAAAAAA")
    eva.page.get_by_text("No table has that code.").wait_for()
    eva.button("Home").click()
    eva.page.get_by_text("Nobody can peek").wait_for()
    eva.screenshot("landing/welcome-phone")
    assert eva.page.locator("form").evaluate("(it) => it.scrollWidth") == 320 - 2 * 16

    eva.page.goto(f"{EMULATORS.site}/t/{code}")
    eva.page.get_by_text("This game has started").wait_for()
    expect(eva.button("Take a seat")).to_have_count(0)
    eva.page.get_by_label("Your name").fill("Eva")
    eva.screenshot("landing/latecomer-phone")
    eva.button("Ask to be dealt in").click()
    eva.page.get_by_text("You have asked to be dealt in, Eva!").wait_for()
    [spectator] = table_field(code, "spectators")
    assert (spectator["name"], spectator["wants"]) == ("Eva", "deal_in")


def test_a_table_that_fills_up_says_so_and_not_now_keeps_what_was_typed(new_user):
    code, eva = create_table("Ana"), new_user(None, routes=BLOCK_THE_APP)
    eva.page.goto(f"{EMULATORS.site}/t/{code}")
    eva.page.get_by_text("Ana invites you").wait_for()
    eva.page.get_by_label("Your name").fill("Eva")
    for _ in range(send("anyone", "peek", table=code)["free_seats"]):
        send(secrets.token_hex(8), "join", table=code, name="Bia", color="red")
    eva.button("Take a seat").click()
    eva.page.get_by_text("This table is full").wait_for()
    expect(eva.page.locator("#choices button")).to_have_text(["Just watch"])
    eva.screenshot("landing/full-phone")
    eva.button("Not now").click()
    assert eva.page.evaluate("testing.readProfile()")["name"] == "Eva"


def test_a_member_is_seated_by_tapping_the_clubs_link_and_by_nothing_else(new_user):
    bia, ana = new_user(EMULATORS.site), secrets.token_hex(8)
    page = bia.page
    bia.type("Your name", "Bia")
    uid = page.wait_for_function("() => testing.readProfile().name && testing.uid()").json_value()
    club = send(ana, "create_club", title="Quinta", name="Ana")["club"]
    link = f"{EMULATORS.site}/c/{club}"
    bia.context.route("**/worker.js", lambda _: None)

    def tap_link():
        page.goto("about:blank")
        page.goto(link)

    def expect_only_the_app():
        expect(page.locator("#loading progress")).to_have_attribute("value", "0")
        expect(page.locator("h2")).to_have_count(0)

    tap_link()
    bia.button("Count me in").click()
    page.get_by_text("Welcome, Bia!").wait_for()
    tap_link()
    expect_only_the_app()
    assert operator().document("clubs", club).get().get("table") is None

    code = send(ana, "create", game="fodinha", name="Ana", club=club)["table"]
    page.reload()
    expect_only_the_app()
    assert len(table_field(code, "seats")) == 1
    tap_link()
    page.get_by_text("You have a seat, Bia!").wait_for()
    bia.screenshot("landing/member-phone")
    assert [(it["uid"], it["arriving"]) for it in table_field(code, "seats")[1:]] == [(uid, True)]
    with page.expect_navigation(url=link):
        bia.button("Give up my seat").click()
    page.wait_for_function("() => !document.querySelector('h2')")
    expect_only_the_app()
    assert len(table_field(code, "seats")) == 1

    bia.context.unroute("**/worker.js")
    tap_link()
    page.wait_for_url(f"**/t/{code}")
    bia.enable_semantics()
    bia.expect_text("Bia, you, not ready")
    bia.context.route("**/worker.js", lambda _: None)
    send(ana, "remove", table=code, name="Bia", ban=True)
    tap_link()
    expect(page.locator("#details")).to_have_text("The host has banned you from this table.")
    expect(page.locator("form")).to_be_hidden()

    # The app must still learn why, although the landing page was the one to be told.
    delete_user(uid)
    bia.context.unroute("**/worker.js")
    tap_link()
    bia.enable_semantics()
    bia.expect_text(Translator()("account.unknown"))


@pytest.mark.parametrize("lost", ["**/packages.zip.txt", "**/worker.js", "**/main.dart.wasm"])
def test_a_failure_to_start_says_so_and_offers_a_retry(new_user, lost):
    ana = new_user(None, routes={lost: lambda route: route.abort()})
    ana.page.goto(EMULATORS.site)
    expect(ana.page.locator("#banner")).to_contain_text("Boteco could not start")
    with ana.page.expect_navigation():
        ana.button("Try again").click()


def test_the_privacy_page_is_read_with_no_name_and_no_app(new_user):
    bia, t = new_user(None, locale="pt-BR", routes=BLOCK_THE_APP), Translator("pt")
    bia.page.goto(EMULATORS.site)
    bia.page.locator("summary", has_text=t("privacy.title")).click()
    for words in (t("privacy.operator.unnamed"), t("privacy.where.firebase"), "por 90 dias"):
        expect(bia.page.locator("#privacy")).to_contain_text(words)
    bia.page.get_by_text(t("privacy.where.firebase")).scroll_into_view_if_needed()
    bia.screenshot("landing/privacy-phone")
