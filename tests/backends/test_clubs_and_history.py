"""Clubs and history, on every back end."""

import asyncio
from contextlib import aclosing

import pytest

from tests.support.clubs import recount
from tests.support.players import PATIENCE_SECONDS, take_turn

with_a_server = pytest.mark.parametrize(
    "new_backend", ["embedded", "firebase", "browser"], indirect=True
)


async def my_clubs(player, until):
    async with (
        asyncio.timeout(PATIENCE_SECONDS),
        aclosing(player.backend.watch_list("clubs")) as it,
    ):
        async for clubs in it:
            if until(clubs):
                return clubs
    raise AssertionError("The listener ended.")


@with_a_server
async def test_two_who_open_a_clubs_table_at_once_play_at_one_and_see_it_count(people):
    ana, bia = pair = await people(2)
    club = await ana.ask("create_club", title="Thursday", name="Ana")
    await bia.ask("join_club", name="Bia", **club)
    fields = {"seats": 2, "options": {"lives": 1}} | club
    await asyncio.gather(*(each.host(**fields) for each in pair))
    assert ana.code == bia.code
    while (table := await ana.table()).status != "finished":
        await take_turn(pair)
    [kept] = await my_clubs(bia, lambda clubs: clubs and clubs[0]["standings"])
    game = await ana.send("record"), [seat.uid for seat in table.seats]
    assert (kept["standings"], kept["table"]) == (recount([game]), None)
    assert [it["table"] for it in (await bia.ask("club_games", **club))["games"]] == [ana.code]
    async with aclosing(bia.backend.watch_list("clubs")) as lists:
        assert await anext(lists)
        await ana.ask("remove_member", member=bia.uid, **club)
        assert await asyncio.wait_for(anext(lists), PATIENCE_SECONDS) == []


async def test_history_is_paged_and_a_deleted_account_has_none(people):
    [ana], codes = await people(1), []
    for _ in range(2):
        await ana.host(seats=2)
        await ana.send("add_bot", level="steady")
        await ana.send("call_off")
        codes.insert(0, ana.code)
    for before, expected in ((None, codes), ("9", codes), ("1", [])):
        page = await ana.ask("history", before=before)
        assert [each["table"] for each in page["games"]] == expected
    assert len((await ana.ask("my_data"))["tables"]) == 2
    assert await ana.ask("delete_account") == {"done": True}


@pytest.mark.parametrize("new_backend", ["embedded", "firebase"], indirect=True)
async def test_a_deleted_accounts_credential_proves_nothing(people, sign_in):
    [ana] = await people(1)
    await ana.ask("delete_account")
    assert (await sign_in("Ana", ana.credential)).uid != ana.uid
