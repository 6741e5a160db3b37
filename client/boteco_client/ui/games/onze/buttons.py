"""Which buttons the dock offers now, and what its prompt says."""

from typing import NamedTuple

from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Handler
from boteco_client.ui.games.onze.actions import OnzeActions, Place
from boteco_client.ui.games.onze.places import PLACE_WIDTH, place_key
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Viewport

BUTTON_GAP = 4
_LEAST_MELD = 3


class Button(NamedTuple):
    key: str
    label: str = ""
    on_click: Handler | None = None
    is_primary: bool = False
    place: Place | None = None
    """The end of a meld, which is shown in place of a label."""


def row_width(viewport: Viewport) -> float:
    """Returns the buttons' room, between the two tools."""
    return min(viewport.dock_width, 520 * viewport.scale) - 2 * (theme.TOUCH + BUTTON_GAP)


def is_building(actions: OnzeActions) -> bool:
    is_asked = actions.can_draw or actions.scene.wave or actions.finished_round
    return len(actions.hand.selected) >= _LEAST_MELD and not is_asked


def buttons_for(actions: OnzeActions) -> list[Button]:
    scene, t, pickup = actions.scene, actions.scene.t, actions.pickup
    waiting = [Button("way-on", *scene.wait_action, True)] if scene.wait_action else []
    if scene.is_my_turn and scene.public.phase == "deal":
        return [Button("deal", t("table.deal"), actions.deal, True)]
    if actions.finished_round:
        back = Button("back", t("onze.back_to_table"), actions.leave_round, True)
        return [back] if scene.public.phase in ("draw", "play") else waiting
    if scene.take_back:
        return [Button("keep", t("onze.take_back"), scene.take_back)]
    if actions.can_draw:
        return [
            Button("draw", t("onze.draw"), actions.draw_from_stock(), pickup != "take"),
            Button("take", t("onze.take"), actions.take_offer(), pickup == "take"),
        ]
    if scene.wave and (claim := actions.take_offer()):
        wave = Button("wave", t("onze.wave"), scene.wave)
        return [Button("claim", t("onze.claim"), claim, True), wave]
    if is_building(actions):
        build = Button("build", t("onze.build"), actions.build, True)
        return [] if actions.meld_problem() else [build]
    return _in_play(actions) if actions.can_play else waiting


def _in_play(actions: OnzeActions) -> list[Button]:
    t, places, lay = actions.scene.t, actions.places, actions.lay()
    discard = Button("discard", t("onze.discard"), actions.discard(), not (lay or places))
    if lay:
        return [Button("lay", t("onze.lay"), lay, True), discard]
    if actions.open_places:
        return [Button("choose", t("onze.back_to_table"), actions.toggle_places), discard]
    if (len(places) + 1) * (PLACE_WIDTH + BUTTON_GAP) > row_width(actions.scene.viewport):
        label = t("onze.places", count=len(places))
        return [Button("choose", label, actions.toggle_places, True), discard]
    return [*(Button(place_key(place), place=place) for place in places), discard]


def prompt_for(actions: OnzeActions) -> str:
    scene, t, public = actions.scene, actions.scene.t, actions.public
    if scene.take_back:
        return t("onze.discard_waits")
    if actions.pickup and not scene.one_tap:
        return t(f"onze.tap_again.{actions.pickup}")
    if actions.can_play:
        return t(f"onze.to_play.{_next_step(actions)}")
    if scene.is_my_turn:
        return t(f"onze.your_turn.{public.phase}")
    if public.turn and scene.me not in public.turn:
        name = shorten_name(scene.names[public.turn[0]])
        return t("onze.their_deal" if public.phase == "deal" else "table.their_turn", name=name)
    return ""


def _next_step(actions: OnzeActions) -> str:
    """Whenever Discard is disabled, this says why."""
    lifted = len(actions.hand.selected)
    if lifted > 1:
        return "several"
    if actions.has_melded:
        return "fits" if actions.places else "fits_nowhere" if lifted else "extend"
    if not actions.needed:
        return "lay"
    return "lifted" if lifted else "meld"
