"""Relays on loopback that share one phone's connection: 9 Mbit/s down, 85 ms there and back."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from anyio.from_thread import start_blocking_portal

_BYTES_PER_SECOND = 9e6 / 8
_ONE_WAY_SECONDS = 0.085 / 2
_CHUNK_BYTES = 8192


class Relay(NamedTuple):
    target_port: int
    url: str


class _SharedConnection:
    def __init__(self) -> None:
        self._free_at = 0.0

    async def open(self, port: int) -> Relay:
        server = await asyncio.start_server(partial(self._connect, port), "127.0.0.1", 0)
        return Relay(port, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")

    async def _connect(
        self, port: int, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(4 * _ONE_WAY_SECONDS)  # The handshakes of TCP and TLS.
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                self._forward(from_client, to_server), self._forward(from_server, to_client)
            )

    async def _forward(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        later = partial(asyncio.get_running_loop().call_later, _ONE_WAY_SECONDS)
        while chunk := await source.read(_CHUNK_BYTES):
            # A timer that fires late must not lower the bandwidth.
            self._free_at = (
                max(self._free_at, time.monotonic() - 0.02) + len(chunk) / _BYTES_PER_SECOND
            )
            await asyncio.sleep(self._free_at - time.monotonic())
            later(lambda chunk=chunk: sink.is_closing() or sink.write(chunk))
        later(sink.close)


@contextmanager
def slow_relays(*ports: int) -> Iterator[list[Relay]]:
    with start_blocking_portal() as portal:
        connection = _SharedConnection()
        yield [portal.call(connection.open, port) for port in ports]
