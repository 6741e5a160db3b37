"""Rôti's `Layout`: the players, one big card, the rules in force, and whose turn it is."""

from collections.abc import Mapping
from typing import NamedTuple

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.roti.moves import Draw
from boteco.games.roti.spans import Span
from boteco.games.roti.views import Public
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Layout, Scene
from boteco_client.ui.games.roti import players
from boteco_client.ui.games.roti.card import face
from boteco_client.ui.games.roti.in_force import InForce
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box

_LARGEST_SCALE = 2.2
_LOW = 400
"""Below this height a wide table keeps its left side for the card alone."""
_BUTTONS_WIDTH = 440
# What the rules may take of the room that they share with the card.
_RULES_SHARE = 0.44


class _Areas(NamedTuple):
    faces: Box
    away: Box
    card: Box
    rules: Box | None
    whole_list: Box
    """Where the list of all rules opens, in place of the rules and, if need be, the card."""
    turn: Box
    buttons: Box


class RotiLayout(Layout[Public, PrivateView]):
    pauses: Mapping[str, float] = {"drew": 0.4}
    tv_height = 500

    def __init__(self) -> None:
        self._is_listing, self._drawn = False, 0

    def on_update(self, scene: Scene[Public, PrivateView]) -> None:
        """A new card closes the list, as it may name whoever is reading."""
        if scene.public.drawn != self._drawn or not scene.public.in_force:
            self._is_listing, self._drawn = False, scene.public.drawn

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        box = Box(0, 0, scene.viewport.width, scene.viewport.height)
        scale = _scale_for(box)
        if scene.is_hand_only and not self._is_listing:
            return _only_the_buttons(scene, box, scale, Action(self._show_list, True))
        areas = _divide(scene, box, scale, buttons_height=theme.TOUCH)
        if self._is_listing:
            whole = InForce(scene.t, scene.public, scale).whole_list(areas.whole_list)
            middle = [positioned("whole-list", areas.whole_list, whole)]
            if areas.whole_list == areas.rules:
                middle.append(_card(scene, areas.card, scale))
            back = Action(self._show_list, False)
            buttons = [button(scene.t("roti.back_to_card"), back, primary=True, expand=True)]
        else:
            middle = _card_and_rules(scene, areas, scale, Action(self._show_list, True))
            buttons = _buttons(scene)
        at = areas.buttons
        at = at.inset(max(0, at.width - _BUTTONS_WIDTH) / 2, 0)
        return [*_people(scene, areas, scale), *middle, positioned("buttons", at, row(*buttons))]

    def draw_felt(self, scene: Scene[Public, PrivateView], box: Box) -> list[Piece]:
        scale = _scale_for(box)
        areas = _divide(scene, box, scale, buttons_height=0)
        return [*_people(scene, areas, scale), *_card_and_rules(scene, areas, scale, None)]

    def tip_name(self, scene: Scene[Public, PrivateView]) -> str:
        return scene.public.card.type if scene.public.card else ""

    def _show_list(self, is_listing: bool) -> None:
        self._is_listing = is_listing


def _scale_for(box: Box) -> float:
    return max(1, min(box.width / 620, box.height / 480, _LARGEST_SCALE))


def _divide(
    scene: Scene[Public, PrivateView], box: Box, scale: float, *, buttons_height: float
) -> _Areas:
    """The rules go under the card in a tall box, and beside it in a wide one."""
    gap, whole = theme.GAP * scale, box.inset(12 * scale, 6 * scale)
    is_wide = box.width > 1.15 * box.height
    card, rest = _side_by_side(whole, 0.5, gap) if is_wide and box.height < _LOW else (None, whole)
    faces, rest = rest.split(players.FACES_HEIGHT * scale)
    away, rest = rest.split(players.AWAY_HEIGHT * scale * any(it.away for it in scene.seats))
    _, rest = rest.split(gap)
    beside, has_rules = None, bool(scene.public.in_force)
    if is_wide and has_rules and not card:
        rest, beside = _side_by_side(rest, 0.56, gap)
    rest, buttons = rest.split(rest.height - buttons_height)
    rest, turn = rest.split(rest.height - players.TURN_HEIGHT * scale - gap)
    if not has_rules:
        return _Areas(faces, away, card or rest, None, rest, turn, buttons)
    if card:
        return _Areas(faces, away, card, rest, card, turn, buttons)
    if beside:
        return _Areas(faces, away, rest, beside, beside, turn, buttons)
    room, _ = rest.split(rest.height * _RULES_SHARE)
    height = InForce(scene.t, scene.public, scale).height_in(room)
    card, below = rest.split(rest.height - height - gap)
    return _Areas(faces, away, card, below.split(gap)[1], rest, turn, buttons)


def _side_by_side(box: Box, share: float, gap: float) -> tuple[Box, Box]:
    left = box._replace(width=box.width * share - gap)
    return left, Box(left.right + 2 * gap, box.top, box.width - left.width - 2 * gap, box.height)


def _people(scene: Scene[Public, PrivateView], areas: _Areas, scale: float) -> list[ft.Container]:
    return [
        positioned("faces", areas.faces, players.faces(scene, areas.faces.width, scale)),
        positioned("away", areas.away, players.away_line(scene, areas.away.width, scale)),
        positioned("turn", areas.turn, players.turn_line(scene, areas.turn.width, scale)),
    ]


def _card_and_rules(
    scene: Scene[Public, PrivateView], areas: _Areas, scale: float, open_list: Handler | None
) -> list[ft.Container]:
    card = _card(scene, areas.card, scale)
    if areas.rules is None:
        return [card]
    board = InForce(scene.t, scene.public, scale).board(areas.rules, open_list)
    return [card, positioned("in-force", areas.rules, board)]


def _card(scene: Scene[Public, PrivateView], box: Box, scale: float) -> ft.Container:
    t, public, total = scene.t, scene.public, scene.public.drawn + scene.public.cards_left
    if shown := public.card:
        kind, spans, by = shown.type, shown.spans, t("roti.drawn_by", name=shown.name)
    else:
        kind, spans, by = "", (Span(t("roti.anyone_may_pass")),), public.deck_name
    progress = t("roti.progress", drawn=public.drawn, total=total)
    card = face(
        t,
        kind,
        spans,
        by,
        (box.width, box.height),
        alcohol_free=public.alcohol_free,
        footer=progress if shown else t("table.cards", count=total),
        scale=scale,
    )
    card.key = f"card-{public.drawn}"
    animates = theme.DISPLAY_OPTIONS.get().animates
    fade = ft.AnimatedSwitcher(
        card, duration=220 if animates else 0, reverse_duration=120 if animates else 0
    )
    return positioned("card", box, fade)


def _only_the_buttons(
    scene: Scene[Public, PrivateView], box: Box, scale: float, open_list: Handler
) -> list[Piece]:
    """The card is on the shared screen, with as many of the rules as fit there."""
    width, height = min(box.width - 2 * theme.MARGIN, _BUTTONS_WIDTH * scale), 0.8 * box.height
    turn, rest = Box.around(*box.center, width, min(height, 320 * scale)).split(64 * scale)
    draw, *others = _buttons(scene, rest.height - theme.TOUCH - theme.GAP)
    if count := len(scene.public.in_force):
        others.append(button(scene.t("roti.in_force", count=count), open_list, expand=True))
    return [
        positioned("turn", turn, players.turn_line(scene, turn.width, 1.2 * scale)),
        positioned("buttons", rest, column(row(draw), row(*others))),
    ]


def _buttons(scene: Scene[Public, PrivateView], height: float = theme.TOUCH) -> list[ft.TextButton]:
    """The host may draw for anyone, but the button stands out only on their own turn."""
    public = scene.public
    label = scene.t("roti.draw" if public.turn else "roti.again")
    draw = scene.move_action(Draw()) if scene.can_move and scene.acts_for_turn else None
    is_due = players.is_own_turn(scene) or not public.turn
    buttons = [
        button(label, draw, primary=is_due, height=height, expand=True, subject=public.drawn)
    ]
    if scene.wait_action:
        buttons.append(button(*scene.wait_action, primary=not (draw and is_due), expand=True))
    return buttons


LAYOUT = RotiLayout
