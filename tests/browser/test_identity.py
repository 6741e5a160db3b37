"""The hosted site keeps track of its user, whatever Auth and other tabs do."""

import re
import secrets

import httpx
import pytest
from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import python_worker
from tests.support.browser_actions import open_table

pytestmark = pytest.mark.usefixtures("emulators")
CORS_HEADERS = {"access-control-allow-origin": "*"}
ACCOUNTS = "http://127.0.0.1:9099/identitytoolkit.googleapis.com/v1/projects/demo-boteco/accounts"


def fail_with(status):
    body = {"error": {"code": status, "message": "INTERNAL", "status": "INTERNAL"}}
    return lambda route: route.fulfill(status=status, json=body, headers=CORS_HEADERS)


def use_email(user, action, email):
    user.navigate("/settings")
    user.type("E-mail", email)
    user.type("Password", "a long secret")
    if action == "Add this e-mail":  # It is the form's main button.
        user.page.keyboard.press("Enter")
    else:
        user.press(action)


@pytest.mark.thorough
def test_a_server_fault_is_reported_and_a_guest_keeps_their_seat(new_user):
    ana = new_user(EMULATORS.site)
    link = open_table(ana, "Ana")
    ana.context.route("**/accounts:lookup*", fail_with(503))
    ana.open(f"{link}.?fbclid=IwAR.x")
    ana.expect_text("Ana, you, host")
    ana.context.unroute("**/accounts:lookup*")

    attempts = []
    ana.context.route("**/command", lambda route: attempts.append(fail_with(500)(route)))
    ana.press("I'm ready")
    ana.expect_text("The server ran into a fault")
    assert len(attempts) == 1 and not ana.has_text("Offline")

    python_worker(ana.page).evaluate("setTimeout(() => { throw new Error('late') })")
    expect(ana.page.locator("#banner")).to_contain_text("Something went wrong")


@pytest.mark.thorough
def test_signing_in_and_out_across_tabs_offline_and_by_an_admin(new_user):
    email = f"{secrets.token_hex(4)}@example.com"
    phone = new_user(EMULATORS.site)
    open_table(phone, "Ana", title="Friday")
    use_email(phone, "Add this e-mail", email)
    phone.expect_text("Signed in as")

    laptop = new_user(EMULATORS.site)
    open_table(laptop, "Guest")
    use_email(laptop, "Sign in", email)
    laptop.press("Sign in anyway")
    laptop.expect_text("Signed in as")
    laptop.press("Home")
    laptop.expect_text(re.compile("^Friday"))
    assert "Ana" in laptop.page.evaluate("localStorage['flutter.boteco.profile']")

    first_tab, laptop.page = laptop.page, laptop.context.new_page()
    laptop.open(f"{EMULATORS.site}/settings")
    laptop.context.route("http://127.0.0.1:9099/**", lambda route: route.abort())
    laptop.press("Sign out")
    laptop.confirm("Erase and sign out")
    laptop.expect_text("As a guest")
    laptop.expect_text("Offline")
    assert email not in laptop.accessibility_tree()
    laptop.context.unroute("http://127.0.0.1:9099/**")
    laptop.page.close()
    laptop.page = first_tab
    laptop.expect_text("You have no table open.")
    open_table(laptop, "Bia")

    phone.navigate("/new/fodinha")
    open_the_table = phone.locate(phone.enabled_button("Open the table"))
    with httpx.Client(headers={"authorization": "Bearer owner"}, trust_env=False) as admin:
        [user] = admin.post(f"{ACCOUNTS}:lookup", json={"email": [email]}).json()["users"]
        admin.post(f"{ACCOUNTS}:update", json={"localId": user["localId"], "disableUser": True})
    # Production answers like this once the token has expired.
    phone.context.route("**/command", fail_with(401), times=1)
    phone.tap_at(*open_the_table)
    phone.expect_text("You have been signed out")


def test_a_guest_takes_their_seat_from_safari_to_the_home_screen(new_user):
    iphone = {
        "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Safari/604.1",
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    safari = new_user(EMULATORS.site, **iphone)
    open_table(safari, "Ana", title="Friday")
    for step in ("Show me how", "Make a link", "Copy my link"):
        safari.press(step)
    safari.expect_text("Copied.")
    safari.screenshot("iphone/guide")
    link = safari.page.evaluate("navigator.clipboard.readText()")

    app = new_user(EMULATORS.site, script="navigator.standalone = true", **iphone)
    app.page.evaluate("(link) => navigator.clipboard.writeText(link)", link)
    app.expect_text("Played in a browser before?")
    app.screenshot("iphone/paste")
    app.press("Paste my link")
    app.press("Continue here")
    app.press(re.compile("^Friday"))
    app.expect_text("Ana, you, host")
    assert app.page.evaluate("testing.readProfile().name") == "Ana"
    assert not app.has_text("Show me how")
