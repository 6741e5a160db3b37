"""Signing a page in with its device's credential, while its first screen is already on show."""

import asyncio
import logging

from boteco.refusals import Refusal, Unavailable
from boteco_client.shell import Shell

_log = logging.getLogger(__name__)
_AGAIN_SECONDS = 1


class SignIn:
    def __init__(self, shell: Shell) -> None:
        self.refusal: Refusal | None = None
        self._task = asyncio.create_task(self._run(shell))

    async def done(self) -> None:
        await asyncio.shield(self._task)
        if self.refusal is not None:
            raise self.refusal

    def cancel(self) -> None:
        self._task.cancel()

    async def _run(self, shell: Shell) -> None:
        key = shell.site.credential_key
        kept = await shell.recall(key)
        while True:
            try:
                await shell.store(key, await shell.backend.sign_in(kept))
            except Unavailable:
                shell.show_offline("sign-in", is_offline=True)
                await asyncio.sleep(_AGAIN_SECONDS)
                continue
            except Refusal as refusal:
                _log.warning("Could not sign in: %s", refusal.message)
                self.refusal = refusal
            return shell.show_offline("sign-in", is_offline=False)
