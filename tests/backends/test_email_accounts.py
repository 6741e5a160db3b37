"""The app with e-mail accounts, as under `boteco play --config`, on the emulators."""

import json
import secrets

import pytest

from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.state.context import Site
from tests.support.auth_emulator import reset_password
from tests.support.phone import Phone
from tests.support.stacked import operator

pytestmark = pytest.mark.usefixtures("emulators")
SITE = Site(lambda: FirebaseBackend(EMULATORS), "boteco.firebase.demo-boteco")
ANA = {"name": "Ana", "color": "purple", "avatar": "owl"}
DECKS = '{"saved": {}, "last": "My deck"}'
PASSWORD = "a long secret"


@pytest.fixture
async def new_phone():
    phones = []

    async def new_phone(route="/account", **profile):
        storage = {"boteco.profile": json.dumps(profile), "boteco.decks": DECKS}
        phones.append(await Phone(SITE, storage=storage).open(route))
        await phones[-1].app.shell.connection.identity.known()
        return phones[-1]

    yield new_phone
    for phone in phones:
        await phone.close()


async def fill_in(phone, email, password=PASSWORD):
    await phone.type("E-mail", email)
    await phone.type("Password", password)


async def with_account(new_phone, **profile):
    phone, email = await new_phone(**profile), f"{secrets.token_hex(4)}@example.com"
    await fill_in(phone, email)
    [add] = phone.offers("Add this e-mail")
    for _ in range(2):
        await phone.touch(add, then=0)
    await phone.until("Signed in as")
    assert not phone.app.shell.notices.notice
    return phone, email


async def sign_in(phone, email, password=PASSWORD):
    await fill_in(phone, email, password)
    await phone.tap("Sign in")
    await phone.until("Signed in as")


async def test_my_looks_follow_my_account_and_my_guests_seat_becomes_its(new_phone):
    ana, email = await with_account(new_phone, **ANA)
    laptop = await new_phone("/new/fodinha", name="Guest")
    await laptop.tap("Open the table")
    await laptop.until("Table code")
    link = laptop.route
    await laptop.go(f"/account?then={link}")
    await fill_in(laptop, email)
    await laptop.tap("Sign in")
    await laptop.until("Your account takes your place")
    await laptop.tap("Sign in anyway")
    await laptop.until("Ana, you, host")
    assert laptop.route == link and laptop.app.shell.device.looks.to_json() == ANA
    seats = operator().document("tables", link.removeprefix("/t/")).get().get("seats")
    assert [(seat["uid"], seat["avatar"]) for seat in seats] == [(ana.uid, "owl")]


async def test_a_new_password_hides_my_things_until_i_am_back_or_someone_else_comes(new_phone):
    (ana, email), (_, other) = await with_account(new_phone, **ANA), await with_account(new_phone)
    was = ana.uid
    for password, address, secret in (("second", email, "second"), ("third!", other, PASSWORD)):
        await ana.tap("Reset the password")
        await ana.until("A new password signs out every device.")
        reset_password(email, password)
        await ana.come_back_to_tab()
        await ana.until("You have been signed out: the password was changed")
        await ana.reload()
        assert ana.sees("You have been signed out") and not ana.offers("Home") and ana.uid != was
        await sign_in(ana, address, secret)
        is_back = address == email
        assert (ana.uid == was) == ("My deck" in str(ana.storage)) == is_back
        assert ("Ana" in str(ana.storage)) == is_back


async def test_a_deletion_elsewhere_signs_me_out_and_cleans_the_device(new_phone):
    ana, email = await with_account(new_phone, **ANA)
    was, laptop = ana.uid, await new_phone()
    await sign_in(laptop, email)
    await laptop.tap("Delete my account")
    await laptop.tap("Delete my account")
    await laptop.until("Your account has been deleted.")
    await ana.go("/new/fodinha")
    await ana.until("This account has been deleted.")
    for phone in (ana, laptop):
        assert phone.uid != was
        assert "Ana" not in str(phone.storage) and "My deck" not in str(phone.storage)
