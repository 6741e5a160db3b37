"""The options and settings for a new table, which the device remembers."""

from contextlib import suppress
from typing import Literal

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco_client.state.context import AppContext
from boteco_client.state.device import Device
from boteco_client.ui.games.setup import setup_for


class TableForm:
    def __init__(self, ctx: AppContext, game: str, key: str, defaults: Json) -> None:
        self._device, self._key = ctx.device, key
        self.game, self.setup = get_game(game), setup_for(ctx, game)
        self._last = ctx.device.profile.forms.get(key, {})
        self.options: Json = {}
        self.settings: Json = {
            k: self._last.get("settings", {}).get(k, v) for k, v in defaults.items()
        }

    async def load(self) -> None:
        if not self.options:
            self.options = await self.setup.suggested()
            with suppress(Refusal):  # Another release may have had other options.
                self.game.parse_options(as_left := self.options | self._last.get("options", {}))
                self.options = as_left

    def choose_options(self, changes: Json) -> None:
        self.options |= changes
        remember_choices(self._device, self.game.name, self._key, "options", changes)

    def choose_settings(self, changes: Json) -> None:
        self.settings |= changes
        remember_choices(self._device, self.game.name, self._key, "settings", changes)


def remember_choices(
    device: Device, game: str, key: str, part: Literal["options", "settings"], changes: Json
) -> None:
    """Saves changes as the defaults of the form with this key, except for secret options."""
    secrets = get_game(game).secrets
    plain = {k: v for k, v in changes.items() if not (secrets and k in secrets.names)}
    device.set_profile_entry("forms", key, lambda form: form | {part: form.get(part, {}) | plain})
