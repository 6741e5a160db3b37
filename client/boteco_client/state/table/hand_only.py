"""What a phone leaves to a shared screen: the cloth, the sound and the pace."""

from boteco_client.state.context import AppContext
from boteco_client.state.device import PACES
from boteco_client.state.table.watched import WatchedTable


class HandOnly:
    """The choice is stored with the screen's uid. So it lasts through a reload and a rematch,
    holds only while that screen is there, and is not made for the player by anyone else's screen.
    """

    def __init__(self, ctx: AppContext, session: WatchedTable) -> None:
        self._device, self._session = ctx.device, session

    @property
    def is_offered(self) -> bool:
        return bool(self._screens) and self._session.seat is not None

    @property
    def is_on(self) -> bool:
        chosen = self._device.profile.hand_only_with
        return self.is_offered and any(uid in chosen for uid in self._screens)

    @property
    def leaves_sound(self) -> bool:
        return self.is_on and any(it.has_sound for it in self._session.table.screens.values())

    @property
    def pace(self) -> float:
        """A shared screen has the usual pace, and no phone at its table may run ahead of it."""
        own, usual = PACES.get(self._device.profile.pace, 1), PACES["usual"]
        if self.is_on:
            return usual
        return max(own, usual) if self._session.table.screens else own

    def toggle(self) -> None:
        screens = [] if self.is_on else self._screens
        self._device.update_profile(hand_only_with=screens)

    @property
    def _screens(self) -> list[str]:
        """One that has not come to a rematch by its start may have been switched off."""
        table = self._session.table
        is_lobby = table.status == "lobby"
        return [uid for uid, screen in table.screens.items() if is_lobby or not screen.arriving]
