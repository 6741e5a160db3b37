from itertools import combinations
from math import atan2, hypot, tau

import pytest

from boteco_client.ui.games.onze.geometry import areas_around
from boteco_client.ui.screens.table.frame import frame_for
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.seat_positions import order_from, seat_around
from boteco_client.ui.widgets.text import text_width
from boteco_client.ui.widgets.theme import SMALL, TOUCH
from tests.support.fake_client import SIZES
from tests.support.scenes.base import LONG_NAMES, ORDINARY_NAMES


def inside(inner, outer):
    across = outer.left <= inner.left and inner.right <= outer.right
    return across and outer.top <= inner.top and inner.bottom <= outer.bottom


def gap(one, other):
    across = max(one.left - other.right, other.left - one.right, 0)
    return hypot(across, max(one.top - other.bottom, other.top - one.bottom, 0))


@pytest.mark.parametrize("names", [ORDINARY_NAMES * 2, ["Ana", *LONG_NAMES]])
@pytest.mark.parametrize("players", range(2, 9))
def test_each_played_card_lies_against_its_own_plate_and_covers_nothing(players, names):
    for size in SIZES:
        room = frame_for(size, False, is_idle=False).viewport
        felt, _ = room.divide(160 * room.scale)
        seating = seat_around(felt, order_from(1, players), tuple(names), room.scale)
        plates = {seat: plate.box for seat, plate in seating.plates.items()}
        boxes = [*plates.values(), *seating.spots.values()]
        assert all(inside(box, felt) for box in boxes), size
        assert not [pair for pair in combinations(boxes, 2) if Box.overlaps(*pair)], size
        assert plates[1].top == max(plate.top for plate in plates.values())
        for seat, spot in seating.spots.items():
            assert gap(spot, plates[seat]) <= 5.01 * seating.scale
            assert spot.width >= (28 if size[0] == 320 else 36) * room.scale, size


@pytest.mark.parametrize("players", range(2, 9))
def test_no_name_is_cut_on_a_wide_screen(players):
    names = ("Ana", *LONG_NAMES)
    room = frame_for((1280, 800), False, is_idle=False).viewport
    seating = seat_around(room.divide(220)[0], order_from(0, players), names, room.scale)
    for seat, plate in seating.plates.items():
        assert text_width(names[seat], SMALL) <= plate.name.width


@pytest.mark.parametrize("count", range(1, 20))
def test_each_card_of_a_hand_shows_enough_for_a_finger(count):
    fan = Fan(344, 68)
    area = Box(8, 0, 344, fan.height(count))
    boxes = fan.boxes(area, count)
    assert len(boxes) == count
    assert all(inside(box, area.inset(-0.01, -0.01)) for box in boxes)
    for a, b in combinations(boxes, 2):
        assert max(abs(a.left - b.left), abs(a.top - b.top)) >= TOUCH


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(("lengths", "least"), [((3, 3), 21), ((4, 4, 3), 21), ((7, 5, 4), 17)])
def test_onze_has_room_round_the_table_for_everyone_to_meld(players, lengths, least):
    for size in SIZES:
        room = frame_for(size, False, is_idle=False).viewport
        felt, _ = room.divide(192 * room.scale if size[0] == 320 else 160 * room.scale)
        order = order_from(1, players)
        seats, middle = areas_around(felt, order, ("Ana", *LONG_NAMES), room.scale)
        plates = [seats[seat].plate.box for seat in order]
        melds = [box for seat in seats.values() for box in seat.melds(lengths)]
        boxes = [middle.stock, middle.offer, middle.contract, *middle.lines, *plates, *melds]
        boxes = [box.inset(0.01, 0.01) for box in boxes]
        assert all(inside(box, felt) for box in boxes), size
        assert not [pair for pair in combinations(boxes, 2) if Box.overlaps(*pair)], size
        assert min(box.height for box in melds) >= least * room.scale, size
        assert plates[0].top == max(plate.top for plate in plates)
        x, y = felt.center
        turns = [atan2(x - plate.center[0], plate.center[1] - y) for plate in plates]
        clockwise = [(turn - turns[0]) % tau for turn in turns]
        assert clockwise == sorted(clockwise), size
