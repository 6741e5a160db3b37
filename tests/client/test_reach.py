"""Every control of every scene can be reached by a finger, at every size."""

import re

import flet as ft
import pytest

from boteco_client.ui.widgets.containers import wrapped
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import place
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import Canvas
from tests.support.phone import SIZES
from tests.support.reach import out_of_reach
from tests.support.scenes import NAMES, Scenes


@pytest.mark.parametrize("scene", NAMES)
async def test_nothing_tappable_overflows_or_is_covered(town, scene):
    ana = await town.phone(language="fr")
    await ana.visit(*getattr(Scenes(town.watched, ana.uid), scene)())
    assert ("_held_up" in scene) == bool(ana.offers(re.compile("Continuer sans .*")))
    for size in SIZES:
        await ana.resize(size)
        assert ana.offers(re.compile(".*"))
        assert (size, list(out_of_reach(ana.page.controls[0], size))) == (size, [])


def test_the_check_finds_a_row_that_overflows_and_a_button_on_another():
    Canvas(lambda _: None).begin_paint()
    bids = wrapped(*(button(str(bid), print, width=44) for bid in range(6)))
    stray = place("stray", Box(0, 0, 44, 44), button("Stray", print, width=44))
    table = ft.Stack([place("bids", Box(0, 0, 200, 60), bids), stray])
    assert {"4 overflows its Row", "Stray overlaps ['0']"} <= set(out_of_reach(table, (300, 300)))
