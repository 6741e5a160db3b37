"""Someone who sat down from the first page, and whose app is still loading."""

from tests.support.tables import Bar, refused


def test_a_full_table_waits_for_them_and_starts_when_they_arrive():
    bar = Bar().open("Ana", seats=2)
    bar.send("Bia", "join", name="Bia", arriving=True)
    assert (bar.table["status"], bar.table["awaited"]) == ("lobby", [1])
    assert bar.seat("Bia")["arriving"]
    bar.send("Bia", "resume")
    assert (bar.table["status"], bar.seat("Bia")["arriving"]) == ("playing", False)
    assert bar.table["chat"] == []


def test_one_who_never_arrives_can_be_gone_on_without_and_still_has_the_seat():
    bar = Bar().open("Ana", seats=2)
    bar.send("Bia", "join", name="Bia", arriving=True)
    with refused("too_soon"):
        bar.send("Ana", "hand_to_bot", seat=1)
    bar.wait(60)
    bar.send("Ana", "hand_to_bot", seat=1)
    assert bar.table["status"] == "playing"
    bar.send("Bia", "resume")
    assert (bar.seat("Bia")["away"], bar.seat("Bia")["arriving"]) == (False, False)


def test_at_a_party_their_clock_starts_only_when_they_arrive():
    bar = Bar().open("Ana", "Caio", game="roti", turn_seconds=20)
    for each in ("Ana", "Caio"):
        bar.send(each, "ready")
    bar.send("Bia", "join", name="Bia", arriving=True)
    while bar.on_turn != "Bia":
        bar.send(bar.on_turn, "move", move={"type": "draw"})
    assert bar.table["due_at"] is None
    bar.wait(300)
    bar.send("Bia", "resume")
    bar.wait(19)
    bar.send("Ana", "tick")
    assert bar.on_turn == "Bia"
    bar.wait(1)
    bar.send("Ana", "tick")
    assert bar.on_turn != "Bia"


def test_a_peek_names_the_host_only_if_asked_wherever_they_sit():
    bar = Bar().open("Ana", "Bia")
    bar.send("Ana", "reorder", names=["Bia", "Ana"])
    assert "host" not in bar.send("Eva", "peek")
    assert bar.send("Eva", "peek", with_host=True)["host"] == "Ana"
