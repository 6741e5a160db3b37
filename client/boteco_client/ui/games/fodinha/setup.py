"""Presets of house rules, with the individual rules in an expander below them."""

import flet as ft

from boteco.core.models import Json
from boteco_client.state.action import Action
from boteco_client.ui.games.setup import PlayerCount, Setup
from boteco_client.ui.widgets.containers import pairs, panel
from boteco_client.ui.widgets.controls import expander, tile
from boteco_client.ui.widgets.options import Choose, defaults_of, option_row
from boteco_client.ui.widgets.text import heading, muted

PRESETS: dict[str, Json] = {
    "classic": {},
    "bar": {"dealer_must_miss": True, "blind_one": True, "ties": "cancel"},
    "mineira": {"manilhas": "fixed"},
    "quick": {"scoring": "points", "max_hand": 5},
}
USUAL_MOVES = {
    "classic": (100, 230, 460, 640, 920, 1300, 1480),
    "bar": (80, 170, 320, 370, 510, 640, 810),
    "mineira": (120, 240, 470, 620, 860, 1210, 1630),
    "quick": (80, 110, 140, 180, 210, 250, 190),
}
"""The median length of games between steady bots, for two to eight players."""
_SECONDS_A_PERSON, _SECONDS_A_BOT = 2.9, 1.1


def minutes(preset: str, player_count: PlayerCount) -> int:
    seconds = (player_count.people * _SECONDS_A_PERSON + player_count.bots * _SECONDS_A_BOT) / sum(
        player_count
    )
    exact = USUAL_MOVES[preset][sum(player_count) - 2] * seconds / 60
    return round(exact) if exact < 8 else 5 * round(exact / 5)


class PresetSetup(Setup):
    def form(self, values: Json, choose: Choose | None, player_count: PlayerCount) -> ft.Control:
        t, device, defaults = self._ctx.t, self._ctx.device, defaults_of(self._game)
        rules = defaults | values
        current = next((name for name in PRESETS if defaults | PRESETS[name] == rules), None)

        def preset(name: str) -> ft.Control:
            length = t("fodinha.minutes", count=minutes(name, player_count))
            use = choose and Action(choose, defaults | PRESETS[name])
            return tile(t(f"fodinha.preset.{name}.label"), length, use, chosen=name == current)

        offered = [preset(name) for name in PRESETS if choose or name == current]
        is_open = "house_rules" in device.expanded
        # A rule that no preset describes is always shown.
        shown = [n for n in defaults if is_open or (not current and rules[n] != defaults[n])]
        about = [t(f"fodinha.preset.{current}.help")] if current else []
        if offered:
            about.append(t("fodinha.timed_for", count=sum(player_count)))
        return panel(
            heading(t("lobby.house_rules")),
            *pairs(offered),
            muted(" ".join(about or [t("fodinha.own_rules")])),
            expander(
                t("fodinha.every_rule"),
                Action(device.toggle_expanded, "house_rules"),
                is_open=is_open,
            ),
            *(option_row(t, self._game, name, values, choose) for name in shown),
        )


SETUP = PresetSetup
