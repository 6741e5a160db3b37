"""Measures the cards' drawings from their SVG."""

import re
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from fontTools.misc.arrayTools import insetRect, sectRect, unionRect
from fontTools.misc.transform import Identity
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import PathBuilder, parse_path

from boteco.games.cards import JOKER, RANKS, SUITS, make_pack, rank_of
from boteco_client.ui.widgets import card_art
from boteco_client.ui.widgets.card_art import Size, face
from boteco_client.ui.widgets.cards import card_image

PACK = (*make_pack(RANKS), JOKER)
CARD = (0, 0, 100, 140)


class Mark(NamedTuple):
    kind: str
    box: tuple[float, float, float, float]


def marks(svg):
    """Lists all that is drawn on the paper."""
    _paper, *drawn = ElementTree.fromstring(svg)
    return [mark for element in drawn for mark in measure(element, Identity)]


def measure(element, transform):
    if place := element.get("transform"):
        x, y, scale = map(float, re.findall(r"-?[\d.]+", place))
        transform = transform.translate(x, y).scale(scale)
    tag = element.tag.partition("}")[2]
    if tag == "g":
        parts = [mark for child in element for mark in measure(child, transform)]
        if "stroke" not in element.attrib:
            return parts
        xs, ys = ([edge for part in parts for edge in part.box[axis::2]] for axis in (0, 1))
        return [Mark("figure", (min(xs), min(ys), max(xs), max(ys)))]
    shape = {key: value for key, value in element.items() if key != "transform"}
    builder, pen = PathBuilder(), BoundsPen(None)
    builder.add_path_from_element(ElementTree.Element(tag, shape))
    parse_path(builder.paths[0], TransformPen(pen, transform))
    reach = float(element.get("stroke-width", 0)) * abs(transform.xx) / 2
    kind = {"rect": "frame", "circle": "manilha"}.get(tag) or ("letter" if reach else "suit")
    return [Mark(kind, tuple(round(edge, 2) for edge in insetRect(pen.bounds, -reach, -reach)))]


def boxes(svg, kind):
    return [mark.box for mark in marks(svg) if mark.kind == kind]


def holds(outer, inner):
    return unionRect(outer, inner) == outer


@pytest.mark.parametrize("card", make_pack(RANKS[1:10]))
def test_a_large_card_frames_as_many_pips_as_its_rank_and_they_outsize_the_index_suit(card):
    svg = face(card, Size.LARGE)
    [frame], suits = boxes(svg, "frame"), boxes(svg, "suit")
    pips = [box for box in suits if holds(frame, box)]
    in_indexes = [box for box in suits if not sectRect(frame, box)[0]]
    assert (len(pips), len(in_indexes), len(suits)) == (int(rank_of(card)), 2, len(pips) + 2)
    assert min(box[2] - box[0] for box in pips) > max(box[2] - box[0] for box in in_indexes)


@pytest.mark.parametrize("card", make_pack(RANKS))
def test_a_small_card_has_one_large_rank_and_one_large_suit(card):
    drawn = marks(face(card, Size.SMALL))
    assert [mark.kind for mark in drawn] == ["letter", "suit"]
    assert all(mark.box[3] - mark.box[1] > 0.4 * CARD[3] for mark in drawn)


@pytest.mark.parametrize("size", Size)
def test_nothing_on_a_card_overlaps_or_leaves_it_even_on_a_manilha(size):
    for card in PACK:
        *drawn, _m = marks(face(card, size, is_manilha=True))
        assert drawn[-1].kind == "manilha" and all(holds(CARD, mark.box) for mark in drawn)
        for first, second in combinations(drawn, 2):
            is_framed = first.kind == "frame" and second.kind in ("suit", "figure")
            is_apart = not sectRect(first.box, second.box)[0]
            assert is_apart or (is_framed and holds(first.box, second.box)), (card, first, second)


@pytest.mark.parametrize(("width", "showing"), [(56, 24), (87, 30), (88, 24), (130, 32)])
def test_an_overlapped_card_shows_its_rank_its_suit_and_that_it_is_a_manilha(width, showing):
    strip = (0, 0, 100 * showing / width, CARD[3])
    for card in make_pack(RANKS):
        drawn = marks(face(card, card_art.size_for(width), is_manilha=True))
        seen = [mark.kind for mark in drawn if holds(strip, mark.box)]
        assert seen == ["letter", "suit", "manilha", "letter"], card


def test_a_strip_of_corners_holds_each_index_whole():
    for card in PACK:
        [corner] = ElementTree.fromstring(card_art.corners((card,), four_colors=False))
        paper, *index = (mark for part in corner for mark in measure(part, Identity))
        assert all(holds(paper.box, mark.box) for mark in index), card


@pytest.mark.parametrize("size", Size)
@pytest.mark.parametrize(("four_colors", "expected"), [(False, 2), (True, 4)])
def test_suits_come_in_two_colours_or_four(size, four_colors, expected):
    faces = (face(f"7{suit}", size, four_colors=four_colors) for suit in SUITS)
    inks = [set(re.findall(r'<path [^>]*"(#\w+)"', each)) for each in faces]
    assert all(len(each) == 1 for each in inks) and len(set.union(*inks)) == expected


@pytest.mark.parametrize(("width", "size"), [*zip((30, 60, 200), Size, strict=True)])
def test_a_card_is_drawn_for_its_width(width, size):
    assert card_image("4c", width).src == face("4c", size).encode()
    assert card_image(None, width).src == card_art.back(size).encode()
