"""Every control of every scene can be reached by a finger, at every size."""

import re

import flet as ft
import pytest

from boteco_client.ui.widgets.containers import wrapped
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import RenderContext
from tests.support.fake_client import SIZES
from tests.support.reachability import reachability_problems
from tests.support.scenes import NAMES, Scenes


@pytest.mark.parametrize("scene", NAMES)
async def test_nothing_tappable_overflows_or_is_covered(env, scene):
    ana = await env.new_client(language="fr")
    await ana.visit(*getattr(Scenes(env.watched_store, ana.uid), scene)())
    assert ("_held_up" in scene) == bool(ana.buttons(re.compile("Continuer sans .*")))
    for size in SIZES:
        await ana.resize(size)
        assert ana.buttons(re.compile(".*"))
        assert (size, list(reachability_problems(ana.page.controls[0], size))) == (size, [])


def test_the_check_finds_a_row_that_overflows_and_a_button_on_another():
    RenderContext(lambda _: None).begin_paint()
    bids = wrapped(*(button(str(bid), print, width=44) for bid in range(6)))
    stray = positioned("stray", Box(0, 0, 44, 44), button("Stray", print, width=44))
    table = ft.Stack([positioned("bids", Box(0, 0, 200, 60), bids), stray])
    assert {"4 overflows its Row", "Stray overlaps ['0']"} <= set(
        reachability_problems(table, (300, 300))
    )
