"""Avatars, nudges and calling the winner."""

from tests.support.tables import RecordedRandom, TableFixture, refused


def seats(fixture, field):
    return [seat[field] for seat in fixture.table["seats"]]


def test_an_avatar_is_chosen_on_sitting_down_or_later_and_goes_to_the_rematch():
    fixture = TableFixture().open("Ana", avatar="toucan", options={"lives": 1})
    fixture.send("Bia", "join", name="Bia")
    assert seats(fixture, "avatar") == ["toucan", None]
    fixture.send("Bia", "set_avatar", avatar="capybara")
    with refused("bad_command"):
        fixture.send("Bia", "set_avatar", avatar="<svg>")
    for name in ("Ana", "Bia"):
        fixture.send(name, "ready")
    fixture.finish()
    fixture.code = fixture.send("Ana", "rematch")["table"]
    assert seats(fixture, "avatar") == ["toucan", "capybara"]


def test_only_someone_slow_is_nudged_and_not_endlessly():
    fixture = TableFixture(RecordedRandom({"first": 1, "shuffles": []})).open("Ana", "Bia", seats=2)
    with refused("too_soon"):
        fixture.send("Ana", "nudge", seat=1)
    fixture.wait(15)
    with refused("not_awaited"):
        fixture.send("Bia", "nudge", seat=0)
    for _ in range(5):
        fixture.send("Ana", "nudge", seat=1, name="Bia")
    last = fixture.table["chat"][-1]
    assert (last["kind"], last["name"], last["text"]) == ("nudged", "Ana", "Bia")
    with refused("too_fast"):
        fixture.send("Ana", "nudge", seat=1)


def test_someone_who_is_out_calls_the_winner_once():
    deal = {"first": 2, "shuffles": [["4d", "3s", "5s", "6c"]]}
    fixture = TableFixture(RecordedRandom(deal)).open(
        "Ana", "Bia", "Caio", seats=3, options={"lives": 1}
    )
    with refused("cannot_call"):
        fixture.send("Ana", "call_winner", seat=1)
    bids = [{"type": "bid", "tricks": tricks} for tricks in (1, 1, 0)]
    plays = [{"type": "play", "card": card} for card in ("4d", "3s", "5s")]
    for move in ({"type": "deal"}, *bids, *plays):
        fixture.send(fixture.on_turn, "move", move=move)
    for nobody in (0, 3, -1):
        with refused("bad_seat"):
            fixture.send("Ana", "call_winner", seat=nobody)
    fixture.send("Ana", "call_winner", seat=2)
    with refused("cannot_call"):
        fixture.send("Ana", "call_winner", seat=1)
    fixture.finish()
    assert seats(fixture, "called_winner") == [2, None, None]
    fixture.code = fixture.send("Ana", "rematch")["table"]
    assert seats(fixture, "called_winner") == [None] * 3
