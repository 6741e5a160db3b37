"""Rôti's table says whose turn it is and who is away, and hides no rule in force."""

import re
from dataclasses import replace
from random import Random

import flet as ft
import pytest
from fontTools.ttLib import TTFont

from boteco.games.roti.deck import BUILT_IN, built_in
from boteco.games.roti.spans import expand, to_plain_text
from boteco_client.ui.games.roti.layout import RotiLayout
from boteco_client.ui.games.roti.measuring import line_count
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Box
from tests.support.controls import action_of, walk, words_in
from tests.support.fake_client import SIZES
from tests.support.layout_model import lay_out
from tests.support.processes import ROOT
from tests.support.scenes.base import ORDINARY_NAMES

RULES = [{"type": "regle", "content": f"Rule {n}: " + "never say so, " * 5} for n in range(16)]
RULE = re.compile(r"Rule: Rule \d+")


async def party(env, drawn):
    options = {"deck": {"info": {"nom": "Test"}, "cards": RULES}}
    return await env.at_position(
        "roti", 4, lambda p: p["drawn"] == drawn, names=ORDINARY_NAMES, options=options
    )


def drawn_text(root):
    texts = (each for each in walk(root) if isinstance(each, ft.Text))
    return [each.value or "".join(span.text for span in each.spans or ()) for each in texts]


def counted(root, pattern):
    return sum(int(it[1]) for it in map(re.compile(pattern).fullmatch, drawn_text(root)) if it)


async def test_each_rule_shows_whole_or_is_counted_and_one_tap_lists_them_all(env):
    ana = await party(env, 14)
    for size in SIZES:
        await ana.resize(size)
        root = ana.page.controls[0]
        shown = len([*filter(RULE.match, drawn_text(root))])
        assert shown and shown + counted(root, r"\+(\d+) more") == 14, size
        for control, box, around in lay_out(root, size, size).flatten():
            for board in (room for parent, room in around if parent.key == "in-force"):
                assert not isinstance(control, ft.Text) or box.bottom <= board.bottom, size
    await ana.wait(1)
    await ana.tap("See all 14 rules in force")
    assert len([*filter(RULE.match, ana.words)]) == 14
    await ana.tap("Back to the card")
    assert ana.sees("Card 14 of 16") and ana.buttons("Draw")


async def test_the_rules_stay_while_the_last_card_is_played(env):
    ana = await party(env, 15)
    await ana.tap("Draw", then=2)
    assert ana.sees("That was the last card") and ana.buttons("See all 16 rules in force")
    await ana.tap("Go again", then=2)
    assert ana.buttons("See the rule in force")


async def test_a_new_card_closes_the_list(env):
    ana = await party(env, 14)
    await ana.tap("See all 14 rules in force")
    other_tab = await env.new_client(route=ana.route, storage=ana.storage)
    await other_tab.tap("Draw", then=2)
    assert ana.sees("Card 15 of 16") and not ana.buttons("Back to the card")


async def test_the_turn_and_the_absent_are_named_and_everyone_else_is_shown_or_counted(env):
    ana = await env.host_table(*(f"Friend {each}" for each in "ABCDEFGHIJKLMNOPQRS"), game="roti")
    for uid in env.table.members:
        env.send(uid, "ready")
    env.send("Friend P", "take_break")
    await ana.wait(3)
    [turn] = env.table.public["turn"]
    name = env.table.seats[turn].name
    for size in SIZES:
        await ana.resize(size)
        [faces] = (each for each in walk(ana.page.controls[0]) if each.key == "faces")
        shown = [each for each in drawn_text(faces) if not each.startswith("+")]
        assert name in shown and len(shown) + counted(faces, r"\+(\d+)") == 20, size
        assert ana.sees("Away: Friend P")
        assert ana.sees(f"{name} draws next" if turn else "Your turn, Ana")


async def test_a_shared_screen_has_a_large_card_and_every_rule_but_no_button(env, monkeypatch):
    def draw(layout, scene):
        pieces[:] = layout.draw_felt(replace(scene, me=None), Box(0, 0, 1920, 1000))
        return list(pieces)

    pieces = []
    monkeypatch.setattr(RotiLayout, "draw", draw)
    await party(env, 14)
    felt, [card] = ft.Stack(pieces), [each for each in pieces if each.key == "card"]
    assert len([*filter(RULE.match, words_in(felt))]) == 14
    assert not any(map(action_of, walk(felt)))
    assert max(each.size for each in walk(card) if isinstance(each, ft.Text)) >= 64


@pytest.mark.parametrize("deck", BUILT_IN.values())
def test_no_built_in_card_takes_more_lines_in_the_real_font_than_was_allowed_for(deck):
    font = TTFont(ROOT / "client/boteco_client/assets/fonts" / f"{theme.BOLD}.woff2")
    glyphs, em = font.getBestCmap(), font["head"].unitsPerEm
    widths = {chr(code): font["hmtx"][glyph][0] / em for code, glyph in glyphs.items()}

    def width_of(words):
        return sum(widths.get(letter, 1) for letter in words)

    def real_lines(words, width):
        lines = []
        for paragraph in words.split("\n"):
            lines.append("")
            for word in paragraph.split(" "):
                longer = f"{lines[-1]} {word}".strip()
                lines[-1:] = [longer] if width_of(longer) <= width else [lines[-1], word]
        return len(lines)

    for card in built_in(deck).cards:
        words = to_plain_text(expand(card.content, ORDINARY_NAMES, Random(0)))
        for width in (10, 14, 19, 23, 40):
            assert real_lines(words, width) <= line_count(words, 1, width), (words, width)
