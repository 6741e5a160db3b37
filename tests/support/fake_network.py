"""A back end behind a network that a test can cut, stall or make fail."""

import asyncio
import time
from contextlib import aclosing

from boteco.core.errors import Unavailable
from boteco_client.backends.embedded import EmbeddedBackend

LATENCY_SECONDS = 0.04


class FakeNetwork:
    def __init__(self):
        self.failure, self.is_stalled = None, False
        self.sent = []
        """When each attempt at a command left, and the command."""

    def cut(self):
        self.failure = Unavailable("unavailable", "cut")

    def stall(self):
        """What is sent from now on is never answered."""
        self.is_stalled = True

    def restore(self):
        self.failure, self.is_stalled = None, False

    def times_of(self, op):
        return [when for when, command in self.sent if command["op"] == op]

    async def transmit(self):
        await asyncio.sleep(3600 if self.is_stalled else LATENCY_SECONDS)
        if self.failure:
            raise self.failure

    async def follow(self, listener):
        async with aclosing(listener):
            await self.transmit()
            while True:
                coming = asyncio.ensure_future(anext(listener))
                try:
                    while not coming.done() or self.is_stalled:
                        if isinstance(self.failure, Unavailable):
                            raise self.failure
                        await asyncio.sleep(LATENCY_SECONDS)
                finally:
                    coming.cancel()
                    await asyncio.wait([coming])
                yield coming.result()


class RemoteBackend(EmbeddedBackend):
    def __init__(self, store, network):
        super().__init__(store)
        self._network = network

    async def sign_in(self, credential):
        await self._network.transmit()
        return await super().sign_in(credential)

    async def send(self, command):
        self._network.sent.append((time.monotonic(), command))
        await self._network.transmit()
        return await super().send(command)

    def watch(self, code, **options):
        return self._network.follow(super().watch(code, **options))

    def watch_list(self, collection):
        return self._network.follow(super().watch_list(collection))
