"""The hosted site knows who I am, whatever Auth and other tabs do."""

import re
import secrets

import httpx
import pytest
from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.habits import open_table

pytestmark = pytest.mark.usefixtures("emulators")
ANYONE = {"access-control-allow-origin": "*"}
ACCOUNTS = "http://127.0.0.1:9099/identitytoolkit.googleapis.com/v1/projects/demo-boteco/accounts"


def failing(status):
    body = {"error": {"code": status, "message": "INTERNAL", "status": "INTERNAL"}}
    return lambda route: route.fulfill(status=status, json=body, headers=ANYONE)


def use_email(person, action, email):
    person.go("/settings")
    person.type("E-mail", email)
    person.type("Password", "a long secret")
    person.press(action)


def test_a_failing_server_is_named_and_costs_a_guest_nothing(arrive):
    ana = arrive(EMULATORS.site)
    link = open_table(ana, "Ana")
    ana.context.route("**/accounts:lookup*", failing(503))
    ana.open(f"{link}.?fbclid=IwAR.x")
    ana.sees("Ana, you, host")
    ana.context.unroute("**/accounts:lookup*")

    attempts = []
    ana.context.route("**/command", lambda route: attempts.append(failing(500)(route)))
    ana.press("I'm ready")
    ana.sees("The server ran into a fault")
    assert len(attempts) == 1 and not ana.can_see("Offline")

    [worker] = [each for each in ana.page.workers if each.url.endswith("worker.js")]
    worker.evaluate("setTimeout(() => { throw new Error('late') })")
    expect(ana.page.locator("#banner")).to_contain_text("Something went wrong")


def test_signing_in_and_out_in_tabs_with_no_network_and_from_afar(arrive):
    email = f"{secrets.token_hex(4)}@example.com"
    phone = arrive(EMULATORS.site)
    open_table(phone, "Ana", title="Friday")
    use_email(phone, "Add this e-mail", email)
    phone.sees("Signed in as")

    laptop = arrive(EMULATORS.site)
    open_table(laptop, "Guest")
    use_email(laptop, "Sign in", email)
    laptop.press("Sign in anyway")
    laptop.sees("Signed in as")
    laptop.press("Home")
    laptop.sees(re.compile("^Friday"))
    assert "Ana" in laptop.page.evaluate("localStorage['flutter.boteco.profile']")

    first_tab, laptop.page = laptop.page, laptop.context.new_page()
    laptop.open(f"{EMULATORS.site}/settings")
    laptop.context.route("http://127.0.0.1:9099/**", lambda route: route.abort())
    laptop.press("Sign out")
    laptop.confirm("Erase and sign out")
    laptop.sees("As a guest")
    laptop.sees("Offline")
    assert email not in laptop.everything()
    laptop.context.unroute("http://127.0.0.1:9099/**")
    laptop.page.close()
    laptop.page = first_tab
    laptop.sees("You have no table open.")
    open_table(laptop, "Bia")

    phone.go("/new/fodinha")
    open_the_table = phone.aim(phone.offered("Open the table"))
    with httpx.Client(headers={"authorization": "Bearer owner"}, trust_env=False) as admin:
        [user] = admin.post(f"{ACCOUNTS}:lookup", json={"email": [email]}).json()["users"]
        admin.post(f"{ACCOUNTS}:update", json={"localId": user["localId"], "disableUser": True})
    phone.context.route("**/command", failing(401), times=1)  # As production, once its token ends.
    phone.tap_at(*open_the_table)
    phone.sees("You have been signed out")
