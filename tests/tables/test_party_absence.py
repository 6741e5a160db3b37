"""At a party, those who have gone do not count; and its deck stays secret."""

import json
from datetime import timedelta

from boteco.games.records import parse_record, replay
from boteco.games.registry import get_game
from boteco.jobs import sweep
from tests.support.games import final_view
from tests.support.tables import Bar, context_at

DRAW = {"type": "draw"}


def party(*people, cards, **fields):
    options = {"deck": {"cards": cards}} | fields.pop("options", {})
    return Bar().open(*people, game="roti", options=options, **fields)


def start(bar):
    for uid in bar.table["members"]:
        bar.send(uid, "ready")
    return bar


def races(*people, **fields):
    return party(*people, cards=[{"content": "{j1} races {j2}.", "count": 30}], **fields)


def drawn(bar, times):
    for _ in range(times):
        bar.send("Ana", "move", move=DRAW)
        yield next(e["text"] for e in reversed(bar.table["events"]) if e["type"] == "drew")


def test_a_leaver_gets_no_turn_and_no_card_names_them_until_they_are_back():
    bar = start(races("Ana", "Bia", "Caio"))
    bar.send("Caio", "leave")
    assert set(drawn(bar, 6)) == {"Ana races Bia.", "Bia races Ana."}
    bar.send("Caio", "resume")
    assert {text.split()[0] for text in drawn(bar, 3)} == {"Ana", "Bia", "Caio"}
    record = bar.finish().send("Ana", "record")
    assert final_view(record) == bar.table["public"]


def test_a_guest_is_as_present_as_the_phone_that_it_passes_to():
    bar = races("Ana", "Bia", "Caio")
    bar.send("Bia", "add_guest", name="Gil")
    start(bar).send("Bia", "leave")
    bar.send("Ana", "remove", name="Bia")
    assert (bar.seat("Gil")["uid"], bar.seat("Gil")["away"]) == ("Ana", False)
    assert "Gil" in {text.split()[0] for text in drawn(bar, 3)}


def test_a_guests_two_timeouts_far_apart_do_not_send_the_host_away():
    bar = races("Ana", turn_seconds=10)
    bar.send("Ana", "add_guest", name="Gil")
    start(bar)
    for _ in range(3):
        while bar.names[bar.table["public"]["turn"][0]] != "Gil":
            bar.send("Ana", "move", move=DRAW)
        bar.wait(11)
        bar.send("Ana", "tick")
        assert not bar.seat("Ana")["away"]
        list(drawn(bar, 2))


def test_a_party_that_was_finished_once_is_never_swept():
    bar = start(races("Ana", "Bia", options={"length": 2})).finish()
    bar.send("Bia", "move", move=DRAW)
    assert bar.table["status"] == "playing"
    assert sweep(context_at(bar.store, bar.now + timedelta(days=15))) == 0
    bar.send("Bia", "leave")
    assert (bar.table["status"], len(bar.send("Ana", "record")["moves"])) == ("finished", 3)


def test_a_latecomers_record_replays_and_holds_no_undrawn_card_even_after_a_rematch():
    cards = [{"content": f"Secret {n}: {{j{1 + n % 3}}}", "count": 1 + n % 2} for n in range(30)]
    bar = start(party("Ana", "Bia", cards=cards, options={"length": 3})).finish()
    bar.send("Eva", "join", name="Eva")
    for _ in range(2):
        whole, record = (bar.send(uid, "record") for uid in ("Ana", "Eva"))
        assert (json.dumps(whole).count("Secret"), json.dumps(record).count("Secret") <= 3) == (
            30,
            True,
        )
        views = [[moment.public for moment in replay(parse_record(r))] for r in (whole, record)]
        assert views[0] == views[1]
        bar.code = bar.send("Eva", "rematch")["table"]
        bar.send("Ana", "set_options", options={"length": 2})
        start(bar).finish()


def test_roles_that_render_empty_lapse_like_any_other():
    bar = start(party("Ana", "Bia", cards=[{"type": "role", "content": "<b></b>", "count": 2000}]))
    state, game = bar.state, get_game("roti")
    for _ in range(1500):
        *_, (_, state) = game.apply(state, state.turn[0], game.parse_move(DRAW), lambda lots: lots)
    assert len(game.public_view(state).model_dump_json()) < 64_000
