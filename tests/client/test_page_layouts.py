"""What the pages show without scrolling, on a small phone and on a large screen."""

import re
from itertools import pairwise

import flet as ft
import pytest

from tests.support.controls import words_in
from tests.support.fake_client import SMALL_PHONE
from tests.support.layout_model import lay_out


def boxes_of(client, words):
    """Returns where the innermost controls that say these words are."""
    drawn = lay_out(client.page.controls[0], client.size, client.size).flatten()
    kinds = ft.Text | ft.TextField | ft.Icon | ft.Semantics
    return [
        box
        for control, box, _ in drawn
        if isinstance(control, kinds) and re.match(words, " ".join(words_in(control)))
    ]


@pytest.mark.parametrize("size", [(1280, 800), (1920, 1080)])
@pytest.mark.parametrize(
    ("scene", "left_to_right"),
    [
        ("home", ["Table code", "Onze$", "Rôti$"]),
        ("lobby", ["Table code", "Players 7/8", "Turn clock"]),
        ("result", ["Replay", "Place 8", r"\d+ cards?\b"]),
        ("club_of_twelve", ["Place 1:", "Over the season", "Latest games"]),
    ],
)
async def test_a_wide_screen_shows_a_pages_parts_side_by_side(env, scene, left_to_right, size):
    ana = await env.new_client(size=size)
    await env.show(ana, scene)
    boxes = [boxes_of(ana, words)[0] for words in left_to_right]
    assert all(one.right < other.left for one, other in pairwise(boxes))
    assert max(box.bottom for box in boxes) < size[1]


async def test_a_phones_home_has_the_code_field_and_the_sound_in_sight(env):
    ana = await env.new_client()
    for words in ("Table code", "Turn sound off", "Fodinha$"):
        assert boxes_of(ana, words)[0].bottom < SMALL_PHONE[1]
    await ana.tap("Turn sound off")
    assert ana.buttons("Turn sound on") and not ana.app.ctx.device.profile.sound
