"""At a party, those who have gone do not count; and its deck stays secret."""

import json
from datetime import timedelta

from boteco.games.records import parse_record, replay
from boteco.games.registry import get_game
from boteco.jobs import sweep
from tests.support.games import final_view
from tests.support.tables import TableFixture, context_at

DRAW = {"type": "draw"}


def party(*people, cards, **fields):
    options = {"deck": {"cards": cards}} | fields.pop("options", {})
    return TableFixture().open(*people, game="roti", options=options, **fields)


def start(fixture):
    for uid in fixture.table["members"]:
        fixture.send(uid, "ready")
    return fixture


def races(*people, **fields):
    return party(*people, cards=[{"content": "{j1} races {j2}.", "count": 30}], **fields)


def drawn(fixture, times):
    for _ in range(times):
        fixture.send("Ana", "move", move=DRAW)
        yield next(e["text"] for e in reversed(fixture.table["events"]) if e["type"] == "drew")


def test_a_leaver_gets_no_turn_and_no_card_names_them_until_they_are_back():
    fixture = start(races("Ana", "Bia", "Caio"))
    fixture.send("Caio", "leave")
    assert set(drawn(fixture, 6)) == {"Ana races Bia.", "Bia races Ana."}
    fixture.send("Caio", "resume")
    assert {text.split()[0] for text in drawn(fixture, 3)} == {"Ana", "Bia", "Caio"}
    record = fixture.finish().send("Ana", "record")
    assert final_view(record) == fixture.table["public"]


def test_a_guest_is_as_present_as_the_phone_that_it_passes_to():
    fixture = races("Ana", "Bia", "Caio")
    fixture.send("Bia", "add_guest", name="Gil")
    start(fixture).send("Bia", "leave")
    fixture.send("Ana", "remove", name="Bia")
    assert (fixture.seat("Gil")["uid"], fixture.seat("Gil")["away"]) == ("Ana", False)
    assert "Gil" in {text.split()[0] for text in drawn(fixture, 3)}


def test_a_guests_two_timeouts_far_apart_do_not_send_the_host_away():
    fixture = races("Ana", turn_seconds=10)
    fixture.send("Ana", "add_guest", name="Gil")
    start(fixture)
    for _ in range(3):
        while fixture.names[fixture.table["public"]["turn"][0]] != "Gil":
            fixture.send("Ana", "move", move=DRAW)
        fixture.wait(11)
        fixture.send("Ana", "tick")
        assert not fixture.seat("Ana")["away"]
        list(drawn(fixture, 2))


def test_a_party_that_was_finished_once_is_never_swept():
    fixture = start(races("Ana", "Bia", options={"length": 2})).finish()
    fixture.send("Bia", "move", move=DRAW)
    assert fixture.table["status"] == "playing"
    assert sweep(context_at(fixture.store, fixture.now + timedelta(days=15))) == 0
    fixture.send("Bia", "leave")
    assert (fixture.table["status"], len(fixture.send("Ana", "record")["moves"])) == ("finished", 3)


def test_a_latecomers_record_replays_and_holds_no_undrawn_card_even_after_a_rematch():
    cards = [{"content": f"Secret {n}: {{j{1 + n % 3}}}", "count": 1 + n % 2} for n in range(30)]
    fixture = start(party("Ana", "Bia", cards=cards, options={"length": 3})).finish()
    fixture.send("Eva", "join", name="Eva")
    for _ in range(2):
        whole, record = (fixture.send(uid, "record") for uid in ("Ana", "Eva"))
        assert (json.dumps(whole).count("Secret"), json.dumps(record).count("Secret") <= 3) == (
            30,
            True,
        )
        views = [[moment.public for moment in replay(parse_record(r))] for r in (whole, record)]
        assert views[0] == views[1]
        fixture.code = fixture.send("Eva", "rematch")["table"]
        fixture.send("Ana", "set_options", options={"length": 2})
        start(fixture).finish()


def test_roles_that_render_empty_lapse_like_any_other():
    fixture = start(
        party("Ana", "Bia", cards=[{"type": "role", "content": "<b></b>", "count": 2000}])
    )
    state, game = fixture.state, get_game("roti")
    for _ in range(1500):
        *_, (_, state) = game.apply(state, state.turn[0], game.parse_move(DRAW), lambda lots: lots)
    assert len(game.public_view(state).model_dump_json()) < 64_000
