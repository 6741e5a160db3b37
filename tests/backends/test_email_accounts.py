"""The app with e-mail accounts, as under `boteco play --config`, on the emulators."""

import json
import secrets

import pytest

from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.state.context import AppConfig
from tests.support.auth_emulator import reset_password
from tests.support.fake_client import FakeClient
from tests.support.stacked import operator

pytestmark = pytest.mark.usefixtures("emulators")
SITE = AppConfig(lambda: FirebaseBackend(EMULATORS), "boteco.firebase.demo-boteco")
ANA = {"name": "Ana", "color": "purple", "avatar": "owl"}
DECKS = '{"saved": {}, "last": "My deck"}'
PASSWORD = "a long secret"


@pytest.fixture
async def new_client():
    clients = []

    async def new_client(route="/account", **profile):
        storage = {"boteco.profile": json.dumps(profile), "boteco.decks": DECKS}
        clients.append(await FakeClient(SITE, storage=storage).open(route))
        await clients[-1].app.ctx.connection.identity.wait_for_sign_in()
        return clients[-1]

    yield new_client
    for client in clients:
        await client.close()


async def fill_in(client, email, password=PASSWORD):
    await client.type("E-mail", email)
    await client.type("Password", password)


async def with_account(new_client, **profile):
    client, email = await new_client(**profile), f"{secrets.token_hex(4)}@example.com"
    await fill_in(client, email)
    [add] = client.buttons("Add this e-mail")
    for _ in range(2):
        await client.touch(add, then=0)
    await client.until("Signed in as")
    assert not client.app.ctx.toasts.message
    return client, email


async def sign_in(client, email, password=PASSWORD):
    await fill_in(client, email, password)
    await client.tap("Sign in")
    await client.until("Signed in as")


async def test_signing_in_brings_the_appearance_and_takes_over_the_guests_seat(new_client):
    ana, email = await with_account(new_client, **ANA)
    laptop = await new_client("/new/fodinha", name="Guest")
    await laptop.tap("Open the table")
    await laptop.until("Table code")
    link = laptop.route
    await laptop.go(f"/account?then={link}")
    await fill_in(laptop, email)
    await laptop.tap("Sign in")
    await laptop.until("Your account takes your place")
    await laptop.tap("Sign in anyway")
    await laptop.until("Ana, you, host")
    assert laptop.route == link and laptop.app.ctx.device.appearance.to_json() == ANA
    seats = operator().document("tables", link.removeprefix("/t/")).get().get("seats")
    assert [(seat["uid"], seat["avatar"]) for seat in seats] == [(ana.uid, "owl")]


async def test_a_new_password_locks_the_device_until_someone_signs_in(new_client):
    (ana, email), (_, other) = await with_account(new_client, **ANA), await with_account(new_client)
    was = ana.uid
    for password, address, secret in (("second", email, "second"), ("third!", other, PASSWORD)):
        await ana.tap("Reset the password")
        await ana.until("A new password signs out every device.")
        reset_password(email, password)
        await ana.focus_tab()
        await ana.until("You have been signed out: the password was changed")
        await ana.reload()
        assert ana.sees("You have been signed out") and not ana.buttons("Home") and ana.uid != was
        await sign_in(ana, address, secret)
        is_back = address == email
        assert (ana.uid == was) == ("My deck" in str(ana.storage)) == is_back
        assert ("Ana" in str(ana.storage)) == is_back


async def test_a_deletion_elsewhere_signs_out_and_erases_the_device(new_client):
    ana, email = await with_account(new_client, **ANA)
    was, laptop = ana.uid, await new_client()
    await sign_in(laptop, email)
    await laptop.tap("Delete my account")
    await laptop.tap("Delete my account")
    await laptop.until("Your account has been deleted.")
    await ana.go("/new/fodinha")
    await ana.until("This account has been deleted.")
    for client in (ana, laptop):
        assert client.uid != was
        assert "Ana" not in str(client.storage) and "My deck" not in str(client.storage)
