"""One person after another at the hosted site's browsers."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.browser.test_landing_page import BLOCK_THE_APP, create_table, table_field
from tests.support.auth_emulator import reset_password

pytestmark = pytest.mark.usefixtures("emulators")
PASSWORD = "a long secret"


def fill_in(user, email, password=PASSWORD):
    user.type("E-mail", email)
    user.type("Password", password)


def pass_landing_page(user, url, button, name="Ana"):
    user.page.goto(url)
    user.page.get_by_label("Your name").fill(name)
    user.button(button).click()
    expect(user.page.locator("form")).to_be_hidden()
    user.enable_semantics()


def test_an_account_on_two_browsers_from_its_email_to_its_deletion(new_user):
    email, code = f"{secrets.token_hex(4)}@example.com", create_table("Bia")
    phone, laptop = new_user(None), new_user(None)
    pass_landing_page(phone, EMULATORS.site, "Come in")
    phone.press("Choose a face")
    phone.press("Owl")
    phone.press("Fodinha: Against bots")
    phone.page.wait_for_url("**/here/*")
    phone.navigate("/account")
    fill_in(phone, email)
    phone.page.mouse.dblclick(*phone.locate(phone.enabled_button("Add this e-mail")))
    phone.expect_text("Signed in as")
    phone.expect_text(
        "Games against bots, one-phone parties, decks and settings stay on this device."
    )
    phone.screenshot("account/signed-in-phone")
    assert not phone.has_text("Could not sign in")

    pass_landing_page(laptop, f"{EMULATORS.site}/t/{code}", "Take a seat")
    laptop.expect_text("Ana, you")
    laptop.navigate(f"/account?then=/t/{code}")
    fill_in(laptop, email)
    laptop.press("Sign in")
    laptop.press("Sign in anyway")
    laptop.expect_text("Ana, you")
    assert [(it["name"], it["avatar"]) for it in table_field(code, "seats")[1:]] == [("Ana", "owl")]

    phone.press("Reset the password")
    phone.expect_text("a message is on its way")
    reset_password(email, "another secret")
    for user in (phone, laptop):
        user.navigate("/")
        user.expect_text("You have been signed out: the password was changed")
    phone.screenshot("account/locked-phone")
    for user in (phone, laptop):
        fill_in(user, email, "another secret")
        user.press("Sign in")
        user.expect_text("In the lobby")
    phone.expect_text("on this device")

    laptop.navigate("/account")
    laptop.press("Delete my account")
    laptop.confirm("Delete my account")
    laptop.expect_text("Your account has been deleted.")
    phone.navigate("/history")
    phone.expect_text("This account has been deleted.")
    phone.screenshot("account/deleted-elsewhere-phone")
    phone.press("Continue as a guest")
    phone.expect_text("You have no table open.")
    for user in (phone, laptop):
        stored = user.page.evaluate("testing.dumpStorage()")
        assert not re.findall(rf'"Ana\\*"|"owl\\*"|{email}|tables/', stored)


def test_the_landing_page_offers_to_sign_in_and_signing_out_leaves_nothing(new_user):
    email, code = f"{secrets.token_hex(4)}@example.com", create_table("Bia")
    account = {"email": email, "password": PASSWORD, "displayName": "Ana"}
    ana = new_user(None)
    sign_up = "http://127.0.0.1:9099/identitytoolkit.googleapis.com/v1/accounts:signUp?key=demo"
    assert ana.context.request.post(sign_up, data=account).ok
    ana.page.goto(f"{EMULATORS.site}/t/{code}")
    ana.page.get_by_text("Bia invites you").wait_for()
    ana.screenshot("account/landing-phone")
    ana.button("I have an account: sign in").click()
    ana.enable_semantics()
    fill_in(ana, email)
    ana.screenshot("account/sign-in-phone")
    ana.press("Sign in")
    ana.press("Take a seat")
    ana.expect_text("Ana, you")
    assert [each["name"] for each in table_field(code, "seats")] == ["Bia", "Ana"]

    ana.press("Chat")
    ana.type("Message", "Half a thought")
    ana.navigate("/bots/fodinha")
    ana.press("Play")
    ana.page.wait_for_url("**/here/*")
    hers = re.compile(rf'"Ana\\*"|Half a thought|{email}|tables/')
    ana.navigate("/account")
    ana.context.route("**/command", lambda route: route.abort())
    ana.press("Delete my account")
    ana.confirm("Delete my account")
    ana.expect_text("Nothing has been deleted")
    assert len(set(hers.findall(ana.page.evaluate("testing.dumpStorage()")))) >= 4
    ana.press("Sign out")
    ana.screenshot("account/sign-out-phone")
    ana.confirm("Erase and sign out")
    ana.expect_text("As a guest")
    assert not hers.findall(ana.page.evaluate("testing.dumpStorage()"))


@pytest.mark.parametrize("how", ["blocked", "full", "no IndexedDB"])
def test_a_browser_that_cannot_keep_a_seat_is_told_before_it_sits(new_user, how):
    code = create_table("Ana")
    eva = new_user(None, routes=BLOCK_THE_APP, script=f"testing.breakStorage('{how}')")
    eva.page.goto(f"{EMULATORS.site}/t/{code}")
    problem = eva.page.locator("#problem")
    expect(problem).to_contain_text("storage is blocked or full")
    eva.page.get_by_label("Your name").fill("Eva")
    eva.button("Take a seat").click()
    expect(problem).to_contain_text("storage is blocked or full")
    eva.screenshot("account/no-storage-phone", after=0)
    assert [each["name"] for each in table_field(code, "seats")] == ["Ana"]


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_an_app_that_cannot_start_without_storage_says_so(new_user, site):
    eva = new_user(None, script="testing.breakStorage('blocked')")
    eva.page.goto(f"{site}/history")
    expect(eva.page.get_by_text("storage is blocked or full")).to_be_visible()
