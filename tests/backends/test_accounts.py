import secrets
from datetime import UTC, datetime

import httpx
import pytest

from boteco.jobs import ABANDONED_AFTER, sweep
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.appearance import Appearance
from tests.support.stacked import operator
from tests.support.tables import context_at, refused


def on(*kinds):
    return pytest.mark.parametrize("new_backend", kinds, indirect=True)


@on("firebase", "browser")
async def test_a_guest_adds_an_email_and_is_the_same_user_elsewhere(people):
    ana, elsewhere = await people(2)
    email = f"{secrets.token_hex(4)}@example.com"
    with refused("weak_password"):
        await ana.backend.add_email(email, "123")
    await ana.backend.add_email(email, "a long secret")
    with refused("email_taken"):
        await elsewhere.backend.add_email(email, "a long secret")
    with refused("wrong_password"):
        await elsewhere.backend.sign_in_with_email(email, "a wrong guess")
    await elsewhere.backend.sign_in_with_email(email, "a long secret")
    assert elsewhere.backend.uid == ana.backend.uid == ana.uid
    await elsewhere.backend.sign_out()
    assert elsewhere.backend.uid != ana.uid

    await elsewhere.backend.reset_password(email)
    async with httpx.AsyncClient(trust_env=False) as emulator:
        mail = await emulator.get("http://127.0.0.1:9099/emulator/v1/projects/demo-boteco/oobCodes")
    assert [each["requestType"] for each in mail.json()["oobCodes"] if each["email"] == email] == [
        "PASSWORD_RESET"
    ]


@on("firebase")
async def test_a_token_that_the_server_rejects_is_replaced_automatically(sign_in):
    ana = await sign_in("Ana")
    ana.backend.auth._id_token = "expired"
    await ana.host()
    ana.backend.auth._id_token, ana.backend.auth._refresh_at = "expired", 0
    assert (await ana.table()).host == ana.uid


@on("embedded", "firebase", "browser")
async def test_a_deleted_accounts_next_command_is_told_why(sign_in):
    ana = await sign_in("Ana")
    await ana.ask("delete_account")
    with refused("account_deleted"):
        await ana.host()


@on("embedded", "firebase", "browser")
async def test_a_device_link_works_once(people):
    ana, laptop, thief = await people(3)
    ticket = await ana.backend.make_ticket()
    await laptop.backend.redeem(ticket)
    assert laptop.backend.uid == ana.uid
    with refused("link_used"):
        await thief.backend.redeem(ticket)


@on("firebase")
async def test_a_link_brings_a_guests_appearance_and_never_opens_an_email_account(people):
    ana, phone, laptop = await people(3)
    appearance = Appearance(name="Ana", color="red")
    await phone.backend.redeem(await ana.backend.make_ticket(appearance))
    assert phone.backend.appearance == appearance
    ticket = await ana.backend.make_ticket()
    await ana.backend.add_email(f"{secrets.token_hex(4)}@example.com", "a long secret")
    for use in (ana.backend.make_ticket(), laptop.backend.redeem(ticket)):
        with refused("not_a_guest"):
            await use


@on("firebase")
async def test_the_sweep_leaves_nothing_of_a_table_in_firestore(people):
    ana, bia = await people(2)
    await ana.host(bia, seats=2)
    table = operator().document("tables", ana.code)
    # Backdated, as a sweep from the future would take other tests' tables too.
    store = FirestoreStore(operator())
    assert sweep(context_at(store, datetime.now(UTC))) == 0
    long_ago = TableService(store, clock=lambda: datetime.now(UTC) - ABANDONED_AFTER)
    long_ago.handle(ana.uid, {"op": "chat", "id": "1", "table": ana.code, "text": "Bye"})
    assert sweep(context_at(store, datetime.now(UTC))) == 1
    assert (table.get().exists, list(table.collections())) == (False, [])
