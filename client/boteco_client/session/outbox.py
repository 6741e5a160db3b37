"""Commands that have yet to be answered. They outlast the screen that sent them."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from boteco.commands import Command
from boteco.model import Json
from boteco_client.live.commands import Send, deliver
from boteco_client.live.tasks import Result, Tasks, Work
from boteco_client.session.device import Draft
from boteco_client.session.health import Concern, Health, Status
from boteco_client.session.notices import Notices


class Outbox:
    def __init__(self, send: Send, health: Health, notices: Notices) -> None:
        self._send, self._health = send, health
        self._pending: list[tuple[Command, asyncio.Task[Json]]] = []
        self._tasks = Tasks(notices.report)

    def send(self, command: Command) -> asyncio.Future[Json]:
        """One that is already on its way is not sent twice. A refusal is shown wherever I am."""
        sending = next((task for each, task in self._pending if each == command), None)
        if sending is None:
            earlier = [task for each, task in self._pending if each.op == command.op]
            sending = self._tasks.start(self._deliver(command, earlier))
            self._pending.append((command, sending))
            sending.add_done_callback(lambda task: self._pending.remove((command, task)))
        return _shielded(sending)

    def send_draft(self, draft: Draft, command: Command) -> asyncio.Future[None]:
        """The text stays in its field until the server has it, so a failure loses nothing."""

        async def send(text: str) -> None:
            await self.send(command)
            draft.replace(draft.text.removeprefix(text))

        return self.carry(send(draft.text))

    async def attempt(self, command: Command, status: Status = Status.SENDING) -> Json:
        """For a caller that deals with a refusal itself. It stops if the caller does."""
        fields = command.model_dump(mode="json", exclude={"id"}, exclude_none=True)
        with Concern(self._health, status) as concern:
            return await deliver(self._send, fields, concern.fail)

    def carry(self, work: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
        """Sees work of several steps to its end, even if whoever awaits it goes."""
        return _shielded(self._tasks.start(work))

    def start(self, work: Work) -> None:
        self._tasks.start(work)

    def drop(self) -> None:
        self._tasks.cancel()

    async def _deliver(self, command: Command, earlier: list[asyncio.Task[Json]]) -> Json:
        if earlier:  # Messages and changes of mind must arrive in order.
            await asyncio.wait(earlier)
        return await self.attempt(command)


def _shielded(task: asyncio.Task[Result]) -> asyncio.Future[Result]:
    """Nobody need await it, as the task's own failure is reported."""
    outer = asyncio.shield(task)
    outer.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
    return outer
