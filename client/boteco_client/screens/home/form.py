"""What is chosen for a new table, as it was last left."""

from contextlib import suppress

from boteco.games.registry import game_named
from boteco.model import Json
from boteco.refusals import Refusal
from boteco_client.games.setup import setup_for
from boteco_client.shell import Shell


class Form:
    def __init__(self, shell: Shell, game: str, key: str, defaults: Json) -> None:
        self._device, self._key = shell.device, key
        self.game, self.setup = game_named(game), setup_for(shell, game)
        self._last = shell.device.profile.forms.get(key, {})
        self.options: Json = {}
        """Empty until it is loaded."""
        self.settings: Json = {
            k: self._last.get("settings", {}).get(k, v) for k, v in defaults.items()
        }

    async def load(self) -> None:
        if not self.options:
            self.options = await self.setup.suggested()
            with suppress(Refusal):  # Another release may have had other options.
                self.game.parse_options(as_left := self.options | self._last.get("options", {}))
                self.options = as_left

    def choose_option(self, name: str, value: object) -> None:
        self.options[name] = value
        self._keep()

    def choose_setting(self, name: str, value: object) -> None:
        self.settings[name] = value
        self._keep()

    def _keep(self) -> None:
        kept_apart = self.game.secrets.names if self.game.secrets else ()
        options = {key: each for key, each in self.options.items() if key not in kept_apart}
        self._device.keep("forms", self._key, {"options": options, "settings": dict(self.settings)})
