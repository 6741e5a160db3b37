"""Playing by the arrows, which move the focus, and Enter, which presses what has it."""

from boteco_client.ui.games.onze.actions import PICKUPS, OnzeActions
from boteco_client.ui.games.onze.buttons import buttons_for
from boteco_client.ui.games.onze.places import place_key
from boteco_client.ui.games.onze.seat import set_aside_key
from boteco_client.ui.widgets.dock import ARROWS, next_by_arrow


class Keyboard:
    def __init__(self, actions: OnzeActions) -> None:
        self._actions = actions
        self._focused: str | None = None

    def on_key(self, key: str) -> str | None:
        """Up goes to the buttons and down to the hand. Left and right move along either."""
        actions, buttons = self._actions, self._buttons()
        cards = [] if actions.finished_round else actions.hand.loose
        if key in ARROWS:
            starts_on_buttons = not cards or actions.can_draw or actions.scene.wave
            is_on_buttons = self._focused in buttons or (
                self._focused not in cards and (starts_on_buttons or actions.open_places)
            )
            keys = buttons if is_on_buttons else cards
            focused = next_by_arrow(keys, self._focused, key) if keys else None
        else:
            rows = {"Arrow Up": buttons, "Arrow Down": [*actions.hand.selected, *cards]}
            focused = next(iter(rows.get(key, ())), None)
        if focused:  # An arrow counts as the first tap, so that Enter is the second.
            self._focused, actions.pickup = focused, focused if focused in PICKUPS else None
        return focused

    def _buttons(self) -> list[str]:
        actions = self._actions
        in_dock = [each.key for each in buttons_for(actions) if each.on_click or each.place]
        if actions.finished_round:
            return in_dock
        set_aside = map(set_aside_key, range(len(actions.hand.built)))
        return [*in_dock, *map(place_key, actions.open_places), *set_aside]
