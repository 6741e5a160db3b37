"""The documented protocol, on every back end."""

import asyncio
from contextlib import aclosing
from unittest.mock import ANY

import pytest

from boteco.core.errors import Refusal
from boteco.games.records import parse_record, replay, result_of
from tests.support.faults import send
from tests.support.games import final_view
from tests.support.players import on_turn, plain_fodinha_move, take_turn
from tests.support.tables import refused

# A device has one user, and nobody to list a lobby for. Its other users here stand for tabs.
on_servers = pytest.mark.parametrize(
    "new_backend", ["embedded", "firebase", "browser"], indirect=True
)


async def at_once(*commands):
    answers = await asyncio.gather(*commands, return_exceptions=True)
    return [each.code if isinstance(each, Refusal) else each for each in answers]


async def test_a_whole_game_and_its_record(people):
    ana, bia, outsider = await people(3)
    await ana.host(bia, title="Friday", color="#12ab9f", options={"lives": 1})
    outsider.code = ana.code
    await ana.send("ready")
    await bia.send("ready")
    with refused("not_finished"):
        await ana.send("record")
    while (table := await ana.table()).status == "playing":
        await take_turn([ana, bia])
    assert (table.title, table.seats[0].color, table.due_at) == ("Friday", "#12ab9f", None)
    record = await bia.send("record")
    assert final_view(record) == table.public
    assert table.result == result_of(list(replay(parse_record(record))))
    assert table.finished_at == table.updated_at
    assert {len(shuffle) for shuffle in record["shuffles"]} == {40}
    with refused("not_a_member"):
        await outsider.send("record")


async def test_bots_that_think_play_a_game_out_through_its_deals(people):
    [ana] = await people(1)
    await ana.host(seats=3, options={"lives": 2, "max_hand": 2}, bot_by_bot=True)
    for _ in range(2):
        await ana.send("add_bot", level="sharp")
    await ana.send("leave")
    while (await ana.send("play_out"))["status"] != "finished":
        pass
    record = await ana.send("record")
    assert len(record["shuffles"]) > 1 and final_view(record) == (await ana.table()).public
    assert len(set(map(tuple, record["shuffles"]))) == len(record["shuffles"])


async def test_a_listener_is_told_of_anothers_move(people):
    ana, bia = players = await people(2)
    await ana.host(bia, seats=2)
    dealt = [asyncio.create_task(each.look(lambda _, hand: hand["cards"])) for each in players]
    await take_turn(players)
    (_, anas), (_, bias) = await asyncio.gather(*dealt)
    assert len({*anas["cards"], *bias["cards"]}) == 2


async def test_only_members_can_watch(people):
    ana, bia, outsider = await people(3)
    await ana.host(bia)
    for outsider.code in (ana.code, "AAAAAAAAA"):
        with refused("not_a_member"):
            await outsider.table()
    await ana.send("remove", seat=1)
    with refused("not_a_member"):
        await bia.table()


@on_servers
async def test_a_credential_restores_a_user_and_a_uid_does_not(sign_in):
    ana = await sign_in("Ana")
    assert (await sign_in("Ana", ana.credential)).uid == ana.uid
    assert (await sign_in("Impostor", ana.uid)).uid != ana.uid


async def test_a_code_may_be_typed_loosely(people):
    ana, bia = await people(2)
    await ana.host()
    assert await bia.send("join", table=f" {' '.join(ana.code.lower())} ", name="Bia") == {
        "seat": 1
    }


async def test_a_repeated_id_gets_the_first_answer_and_changes_nothing(people):
    ana, bia = await people(2)
    create = {"id": "a/../b", "game": "fodinha", "name": "Ana"}
    created = await ana.send("create", **create)
    assert await ana.send("create", **create) == created != await bia.send("create", **create)
    ana.code = created["table"]
    answers = [await ana.send("add_bot", id="bot", level="steady") for _ in range(2)]
    table = await ana.table()
    assert (answers, len(table.seats), table.version) == ([{"seat": 1}] * 2, 2, 2)


async def test_bad_input_is_refused_and_changes_nothing(people):
    ana, bia, caio, duda = await people(4)
    await ana.host(bia)
    await caio.host(duda, seats=2)
    await ana.send("ready")
    await bia.send("ready")
    for _ in range(3):
        await take_turn([ana, bia])
    mover = await on_turn([ana, bia])
    waiter = bia if mover is ana else ana
    before, hand = await mover.look()
    mine, theirs = hand["cards"][0], (await waiter.look())[1]["cards"][0]
    play, new = {"type": "play", "card": mine}, {"game": "fodinha", "name": "Ana"}
    attempts = [
        ("table_not_found", caio, "join", {"table": "AAAAAAAAA", "name": "Caio"}),
        ("table_not_found", caio, "join", {"table": f"{ana.code}/hands/x", "name": "Caio"}),
        ("table_full", ana, "join", {"table": caio.code, "name": "Ana"}),
        ("already_started", caio, "join", {"table": ana.code, "name": "Caio"}),
        ("not_a_member", caio, "move", {"table": ana.code, "move": play}),
        ("not_a_member", caio, "tick", {"table": ana.code}),
        ("not_your_turn", waiter, "move", {"move": play | {"card": theirs}}),
        ("card_not_held", mover, "move", {"move": play | {"card": theirs}}),
        ("stale_step", mover, "move", {"move": play, "step": before.step - 1}),
        ("bad_move", waiter, "move", {"move": play | {"seat": before.public["turn"][0]}}),
        ("bad_move", mover, "move", {"move": {"type": "bid", "tricks": True}}),
        ("bad_command", mover, "move", {"move": "Kd"}),
        ("bad_command", mover, "tick", {"id": "x" * 65}),
        ("bad_command", mover, "cheat", {}),
        ("command_too_large", mover, "move", {"move": {"type": "x" * 1_000_000}}),
        ("name_empty", ana, "create", new | {"name": "  "}),
        ("name_too_long", ana, "create", new | {"name": "A" * 500}),
        ("title_too_long", ana, "create", new | {"title": "A" * 500}),
        ("bad_color", ana, "create", new | {"color": "url(x)"}),
        ("bad_options", ana, "create", new | {"options": {"lives": 11}}),
        ("bad_options", ana, "create", new | {"options": {"lifes": 3}}),
        ("bad_seats", ana, "create", new | {"seats": 9}),
        ("unknown_game", ana, "create", new | {"game": "poker"}),
    ]
    for code, player, op, fields in attempts:
        with refused(code):
            await player.send(op, **fields)
    for data in (None, [], "move", {}):
        with refused("bad_command"):
            await ana.backend.send(data)
    assert await mover.look() == (before, hand)


async def test_eight_at_once_all_get_a_right_answer(people, sign_in):
    host, guests = await sign_in("Host"), await people(8)
    await host.host()
    seats = await at_once(*(each.send("join", table=host.code, name=each.name) for each in guests))
    table = await host.table()
    assert seats.count("table_full") == 1
    seated = {s["seat"]: g for s, g in zip(seats, guests, strict=True) if s != "table_full"}
    assert [seat.uid for seat in table.seats] == [host.uid, *(seated[n].uid for n in range(1, 8))]

    players = [host, *seated.values()]
    for player in players:
        player.code = host.code
    assert await at_once(*(player.send("ready") for player in players)) == [{}] * 8
    table = await host.table()
    assert (table.status, table.version) == ("playing", 16)

    # Eight taps on one button, and then one command sent eight times.
    for step, fields, expected in ((0, {}, 1), (1, {"id": "same"}, 8)):
        mover = await on_turn(players)
        move = plain_fodinha_move(*await mover.look())
        answers = await at_once(
            *(mover.send("move", move=move, step=step, **fields) for _ in range(8))
        )
        assert (answers.count({}), answers.count("stale_step")) == (expected, 8 - expected)
        assert (await host.table()).step == step + 1


async def test_one_create_sent_many_times_at_once_opens_one_table(sign_in):
    ana = await sign_in("Ana")
    fields = {"id": "once", "game": "fodinha", "name": "Ana"}
    answers = await at_once(*(send(ana.backend, "create", fields) for _ in range(8)))
    assert answers[0] == {"table": ANY} and answers == [answers[0]] * 8


async def test_of_simultaneous_claims_exactly_one_gets_the_card(people):
    host, *guests = players = await people(4)
    await host.host(*guests, game="onze", seats=4, options={"claim_seconds": 10})
    mover = await on_turn(players)
    await mover.send("move", move={"type": "deal"})
    await mover.send("move", move={"type": "draw", "source": "stock"})
    claim = {"type": "claim", "card": (await host.table()).public["discard"]}
    answers = await at_once(
        *(each.send("move", move=claim) for each in players if each is not mover)
    )
    assert (answers.count({}), answers.count("claim_too_late")) == (1, 2)
    table = await host.table()
    assert (sorted(table.public["hand_sizes"]), table.step) == ([11, 11, 12, 12], 2)


async def first_list(player, collection, holds):
    async with asyncio.timeout(60), aclosing(player.backend.watch_list(collection)) as lists:
        async for found in lists:
            if holds([each["code"] for each in found]):
                return found
    return None


@on_servers
async def test_own_tables_and_public_lobbies_are_listed_live(people):
    ana, bia = await people(2)
    assert await first_list(bia, "tables", lambda _: True) == []
    await ana.host(title="Private")
    private = ana.code
    await ana.host(listed=True)
    listed = await first_list(bia, "listings", lambda codes: ana.code in codes)
    assert private not in [each["code"] for each in listed]
    mine = asyncio.create_task(first_list(bia, "tables", lambda codes: len(codes) == 2))
    for code in (ana.code, private):
        await bia.send("join", table=code, name="Bia")
    assert [each["title"] for each in await mine] == ["Private", ""]


async def test_a_rematch_asked_for_by_all_at_once_opens_one_lobby(people):
    ana, *guests = players = await people(3)
    await ana.host(*guests, game="roti", seats=3, options={"length": 1})
    await ana.send("move", move={"type": "draw"})
    answers = await asyncio.gather(*(each.send("rematch") for each in players))
    [ana.code] = {answer["table"] for answer in answers}
    assert (await ana.table()).members == tuple(each.uid for each in players)


async def test_a_table_leaves_the_open_list_when_it_ends_and_the_full_list_when_forgotten(people):
    ana, bia = await people(2)
    await ana.host(bia, seats=2)
    await first_list(bia, "open_tables", lambda codes: codes == [ana.code])
    await ana.send("call_off")
    await first_list(bia, "open_tables", lambda codes: codes == [])
    async with asyncio.timeout(60), aclosing(bia.backend.watch_list("tables")) as lists:
        assert [each["called_off"] for each in await anext(lists)] == [True]
        await bia.send("forget")
        while await anext(lists):
            pass
    with refused("not_a_member"):
        await bia.table()


async def test_a_stranger_may_peek_and_someone_banned_may_neither_join_nor_listen(people):
    ana, bia = await people(2)
    await ana.host(title="Friday")
    bia.code = ana.code
    seen = {"game": "fodinha", "title": "Friday", "status": "lobby", "names": ["Ana"]}
    seen |= {"colors": ["blue"], "free_seats": 7, "starts_when_full": False}
    assert await bia.send("peek") == seen | {"can_deal_in": False, "is_member": False}
    await bia.send("spectate", name="Bia")
    await ana.send("remove", name="Bia", ban=True)
    with refused("banned"):
        await bia.send("join", name="Bia")
    with refused("not_a_member"):
        await bia.table()


@on_servers
async def test_a_shared_screen_hears_the_table_and_no_hand_until_it_is_detached(people):
    ana, bia, screen = await people(3)
    await ana.host(bia, seats=2)
    await take_turn([ana, bia])
    for each in (screen, bia):  # Bia's browser has a seat as well.
        await each.send("attach_screen", table=ana.code)
        async with aclosing(each.backend.watch(ana.code, with_hand=False)) as snapshots:
            assert each.uid in (await anext(snapshots)).screens
            await ana.send("chat", text="Hello")
            assert (await anext(snapshots)).chat
    async with aclosing(screen.backend.watch(ana.code, with_hand=False)) as snapshots:
        await anext(snapshots)
        await ana.send("detach_screen", screen=screen.uid)
        with refused("not_a_member"):
            async for _ in snapshots:
                pass
