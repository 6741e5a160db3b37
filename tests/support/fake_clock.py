"""A clock that skips ahead whenever the event loop has nothing to do."""

import asyncio
import time


def use_fake_clock(monkeypatch):
    now, epoch = [time.monotonic()], time.time() - time.monotonic()
    selector = asyncio.get_running_loop()._selector
    select = selector.select

    def skip_ahead(timeout):
        assert timeout is not None, "Everything is waiting, and for nothing."
        now[0] += timeout + 1e-6
        return select(0)

    async def in_this_thread(work, *arguments):
        await asyncio.sleep(0)
        return work(*arguments)

    monkeypatch.setattr(selector, "select", skip_ahead)
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "time", lambda: now[0] + epoch)
    monkeypatch.setattr(asyncio, "to_thread", in_this_thread)
