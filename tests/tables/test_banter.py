"""Faces, nudges and calling the winner."""

from tests.support.tables import Bar, Stacked, refused


def seats(bar, field):
    return [seat[field] for seat in bar.table["seats"]]


def test_a_face_is_chosen_on_sitting_down_or_later_and_goes_to_the_rematch():
    bar = Bar().open("Ana", avatar="toucan", options={"lives": 1})
    bar.send("Bia", "join", name="Bia")
    assert seats(bar, "avatar") == ["toucan", None]
    bar.send("Bia", "set_avatar", avatar="capybara")
    with refused("bad_command"):
        bar.send("Bia", "set_avatar", avatar="<svg>")
    for name in ("Ana", "Bia"):
        bar.send(name, "ready")
    bar.finish()
    bar.code = bar.send("Ana", "rematch")["table"]
    assert seats(bar, "avatar") == ["toucan", "capybara"]


def test_only_someone_slow_is_nudged_and_not_endlessly():
    bar = Bar(Stacked({"first": 1, "shuffles": []})).open("Ana", "Bia", seats=2)
    with refused("too_soon"):
        bar.send("Ana", "nudge", seat=1)
    bar.wait(15)
    with refused("not_awaited"):
        bar.send("Bia", "nudge", seat=0)
    for _ in range(5):
        bar.send("Ana", "nudge", seat=1, name="Bia")
    last = bar.table["chat"][-1]
    assert (last["kind"], last["name"], last["text"]) == ("nudged", "Ana", "Bia")
    with refused("too_fast"):
        bar.send("Ana", "nudge", seat=1)


def test_someone_who_is_out_calls_the_winner_once():
    deal = {"first": 2, "shuffles": [["4d", "3s", "5s", "6c"]]}
    bar = Bar(Stacked(deal)).open("Ana", "Bia", "Caio", seats=3, options={"lives": 1})
    with refused("cannot_call"):
        bar.send("Ana", "call_winner", seat=1)
    bids = [{"type": "bid", "tricks": tricks} for tricks in (1, 1, 0)]
    plays = [{"type": "play", "card": card} for card in ("4d", "3s", "5s")]
    for move in ({"type": "deal"}, *bids, *plays):
        bar.send(bar.on_turn, "move", move=move)
    for nobody in (0, 3, -1):
        with refused("bad_seat"):
            bar.send("Ana", "call_winner", seat=nobody)
    bar.send("Ana", "call_winner", seat=2)
    with refused("cannot_call"):
        bar.send("Ana", "call_winner", seat=1)
    bar.finish()
    assert seats(bar, "called_winner") == [2, None, None]
    bar.code = bar.send("Ana", "rematch")["table"]
    assert seats(bar, "called_winner") == [None] * 3
