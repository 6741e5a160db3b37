"""One person after another at the hosted site's browsers."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.browser.test_first_page import HELD_BACK, stored, table_of
from tests.support.auth_emulator import reset_password

pytestmark = pytest.mark.usefixtures("emulators")
PASSWORD = "a long secret"
# The text of all that the site has stored, Auth's own database included.
EVERYTHING_STORED = """async () => {
  const result = (request) => new Promise(done => (request.onsuccess = () => done(request.result)));
  const found = [{ ...localStorage }];
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      found.push(await result(database.transaction(store).objectStore(store).getAll()));
    }
    database.close();
  }
  return JSON.stringify(found);
}"""
REFUSE = "() => { throw new DOMException('Access is denied.', 'SecurityError') }"
BLOCKS = {
    "local storage": f"Object.defineProperty(window, 'localStorage', {{ get: {REFUSE} }})",
    "full": f"Storage.prototype.setItem = {REFUSE}",
    "IndexedDB": f"IDBFactory.prototype.open = {REFUSE}",
}


def fill_in(person, email, password=PASSWORD):
    person.type("E-mail", email)
    person.type("Password", password)


def through_first_page(person, url, button, name="Ana"):
    person.page.goto(url)
    person.page.get_by_label("Your name").fill(name)
    person.button(button).click()
    expect(person.page.locator("form")).to_be_hidden()
    person.wake_semantics()


def test_an_account_on_two_browsers_from_its_email_to_its_deletion(arrive):
    email, code = f"{secrets.token_hex(4)}@example.com", table_of("Bia")
    phone, laptop = arrive(None), arrive(None)
    through_first_page(phone, EMULATORS.site, "Come in")
    phone.press("Choose a face")
    phone.press("Owl")
    phone.press("Fodinha: Against bots")
    phone.page.wait_for_url("**/here/*")
    phone.go("/account")
    fill_in(phone, email)
    phone.page.mouse.dblclick(*phone.aim(phone.offered("Add this e-mail")))
    phone.sees("Signed in as")
    phone.sees("Games against bots, one-phone parties, decks and settings stay on this device.")
    phone.screenshot("account/signed-in-phone")
    assert not phone.can_see("Could not sign in")

    through_first_page(laptop, f"{EMULATORS.site}/t/{code}", "Take a seat")
    laptop.sees("Ana, you")
    laptop.go(f"/account?then=/t/{code}")
    fill_in(laptop, email)
    laptop.press("Sign in")
    laptop.press("Sign in anyway")
    laptop.sees("Ana, you")
    assert [(it["name"], it["avatar"]) for it in stored(code, "seats")[1:]] == [("Ana", "owl")]

    phone.press("Reset the password")
    phone.sees("a message is on its way")
    reset_password(email, "another secret")
    for person in (phone, laptop):
        person.go("/")
        person.sees("You have been signed out: the password was changed")
    phone.screenshot("account/locked-phone")
    for person in (phone, laptop):
        fill_in(person, email, "another secret")
        person.press("Sign in")
        person.sees("In the lobby")
    phone.sees("on this device")

    laptop.go("/account")
    laptop.press("Delete my account")
    laptop.confirm("Delete my account")
    laptop.sees("Your account has been deleted.")
    phone.go("/history")
    phone.sees("This account has been deleted.")
    phone.screenshot("account/deleted-elsewhere-phone")
    phone.press("Continue as a guest")
    phone.sees("You have no table open.")
    for person in (phone, laptop):
        everything = person.page.evaluate(EVERYTHING_STORED)
        assert not re.findall(rf'"Ana\\*"|"owl\\*"|{email}|tables/', everything)


def test_the_first_page_offers_to_sign_in_and_signing_out_leaves_nothing(arrive):
    email, code = f"{secrets.token_hex(4)}@example.com", table_of("Bia")
    account = {"email": email, "password": PASSWORD, "displayName": "Ana"}
    ana = arrive(None)
    sign_up = "http://127.0.0.1:9099/identitytoolkit.googleapis.com/v1/accounts:signUp?key=demo"
    assert ana.context.request.post(sign_up, data=account).ok
    ana.page.goto(f"{EMULATORS.site}/t/{code}")
    ana.page.get_by_text("Bia invites you").wait_for()
    ana.screenshot("account/first-page-phone")
    ana.button("I have an account: sign in").click()
    ana.wake_semantics()
    fill_in(ana, email)
    ana.screenshot("account/sign-in-phone")
    ana.press("Sign in")
    ana.press("Take a seat")
    ana.sees("Ana, you")
    assert [each["name"] for each in stored(code, "seats")] == ["Bia", "Ana"]

    ana.press("Chat")
    ana.type("Message", "Half a thought")
    ana.go("/bots/fodinha")
    ana.press("Play")
    ana.page.wait_for_url("**/here/*")
    hers = re.compile(rf'"Ana\\*"|Half a thought|{email}|tables/')
    ana.go("/account")
    ana.context.route("**/command", lambda route: route.abort())
    ana.press("Delete my account")
    ana.confirm("Delete my account")
    ana.sees("Nothing has been deleted")
    assert len(set(hers.findall(ana.page.evaluate(EVERYTHING_STORED)))) >= 4
    ana.press("Sign out")
    ana.screenshot("account/sign-out-phone")
    ana.confirm("Erase and sign out")
    ana.sees("As a guest")
    assert not hers.findall(ana.page.evaluate(EVERYTHING_STORED))


@pytest.mark.parametrize("block", BLOCKS)
def test_a_browser_that_cannot_keep_a_seat_is_told_before_it_sits(arrive, block):
    code, eva = table_of("Ana"), arrive(None, routes=HELD_BACK, script=BLOCKS[block])
    eva.page.goto(f"{EMULATORS.site}/t/{code}")
    problem = eva.page.locator("#problem")
    expect(problem).to_contain_text("storage is blocked or full")
    eva.page.get_by_label("Your name").fill("Eva")
    eva.button("Take a seat").click()
    expect(problem).to_contain_text("storage is blocked or full")
    eva.screenshot("account/no-storage-phone", after=0)
    assert [each["name"] for each in stored(code, "seats")] == ["Ana"]


@pytest.mark.parametrize("back_end", ["embedded", "hosted"], indirect=True)
def test_an_app_that_cannot_start_without_storage_says_so(arrive, site):
    eva = arrive(None, script=BLOCKS["local storage"])
    eva.page.goto(f"{site}/history")
    expect(eva.page.get_by_text("storage is blocked or full")).to_be_visible()
