"""What a move costs a page, counted in comparisons of its controls."""

from dataclasses import replace

import pytest
from flet.messaging.session import Session

from boteco_client.backends.embedded import EmbeddedBackend
from tests.support.controls import walk


@pytest.fixture
def comparisons(monkeypatch):
    made, compare = [], Session.patch_control

    def counted(session, control, *more, **named):
        made.append(control)
        compare(session, control, *more, **named)

    monkeypatch.setattr(Session, "patch_control", counted)
    return made


async def to_bid(env):
    """Returns a client that bids second of three."""
    return await env.at_position(
        "fodinha", 3, lambda it: (it["turn"], it["phase"], it["dealer"]) == ([0], "bid", 1)
    )


async def test_a_move_and_its_answer_and_its_sound_are_one_paint(env, comparisons):
    ana = await to_bid(env)
    ana.config = replace(
        ana.config, backend=lambda: EmbeddedBackend(env.watched_store), is_in_process=True
    )
    await ana.reload()
    comparisons.clear()
    await ana.tap("Bid 0 tricks", then=0.3)
    assert env.table.public["bids"][0] == 0 and ana.sounds == ["move"] and len(comparisons) == 1


async def test_a_move_with_no_answer_is_shown_as_made(env):
    ana = await to_bid(env)
    ana.config = replace(ana.config, is_in_process=True)
    await ana.reload()
    ana.network.stall()
    await ana.tap("Bid 0 tricks", then=0.1)
    assert not ana.buttons("Bid 0 tricks") and env.table.public["bids"][0] is None


async def test_a_bid_moves_no_piece_in_or_out_of_a_stack(env):
    def stacks():
        tiers = (it for it in walk(ana.page.controls[0]) if str(it.key).startswith("tier"))
        return [[piece.key for piece in tier.controls] for tier in tiers]

    ana = await to_bid(env)
    before = stacks()
    await ana.tap("Bid 0 tricks", then=0.3)
    assert len(before) == 2 and stacks() == before and not ana.buttons("Bid 0 tricks")


async def test_cards_move_without_being_rebuilt(env):
    def faces():
        cards = (it for it in walk(ana.page.controls[0]) if str(it.key).startswith("card-"))
        return {card.key: (card.left, card.controls[0]) for card in cards}

    ana = await env.at_position(
        "fodinha", 3, lambda it: it["hand_size"] == 3 and it["phase"] == "bid"
    )
    await ana.resize((375, 554))  # A paint in which the cards are reused whole.
    before = faces()
    await ana.resize((395, 554))
    moved = [key for key, (left, _) in faces().items() if left != before[key][0]]
    assert len(moved) >= 3 and all(faces()[key][1] is before[key][1] for key in moved[-3:])
