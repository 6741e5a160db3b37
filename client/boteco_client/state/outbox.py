"""Sends commands until they are answered, and stores some so that a reload does not lose them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from boteco.commands import AnyCommand, parse_command
from boteco.core.errors import Refusal, Unavailable
from boteco.core.models import Json, Model
from boteco.tables.commands import AddBot, Chat, Create, MakeMove, Read, Wave
from boteco_client.backends.protocol import Send
from boteco_client.state.choices import SettingChange
from boteco_client.state.device import Device, TextDraft
from boteco_client.state.health import Health, PendingOperation, Status
from boteco_client.state.identity import Identity
from boteco_client.state.retry import backoff, deliver, new_id
from boteco_client.state.storage import StoredObject
from boteco_client.state.tasks import Result, Tasks, Work
from boteco_client.state.toasts import Toasts

_SYNC_SECONDS = 1
RESEND_WITHIN_SECONDS = 600
"""An older command could undo what its user has since done on another device."""
_SNAPSHOT_LAG_SECONDS = 1
_CLAIM_RETRY_SECONDS = (0.1, 0.1, 0.3, 1)
_Repeatable = SettingChange | AddBot | Chat


class StoredCommand(Model):
    uid: str
    made_at: float
    fields: Json


class StoredCommands:
    def __init__(self, saved: StoredObject) -> None:
        self._saved = saved

    def by_id(self) -> dict[str, StoredCommand]:
        return {key: StoredCommand.model_validate(each) for key, each in self._saved.value.items()}

    def add(self, command: AnyCommand, uid: str) -> None:
        fields = command.model_dump(mode="json", exclude_none=True)
        entry = {"uid": uid, "made_at": time.time(), "fields": fields}
        self._saved.edit(lambda stored: {**stored, command.id: stored.get(command.id, entry)})

    def remove(self, command_id: str) -> None:
        self._saved.edit(lambda stored: {k: v for k, v in stored.items() if k != command_id})

    async def has(self, command_id: str) -> bool:
        """Returns False once any tab has had the command's answer, or has withdrawn it."""
        with suppress(Refusal, TimeoutError):  # Slow or broken storage must not hold up a move.
            async with asyncio.timeout(_SYNC_SECONDS):
                await self._saved.sync()
        return command_id in self._saved.value


@dataclass(frozen=True, eq=False)
class _Pending:
    command: AnyCommand
    """It has an id only if it is stored."""
    uid: str
    task: asyncio.Task[Json]


class Outbox:
    def __init__(
        self,
        send: Send,
        key: str,
        device: Device,
        identity: Identity,
        health: Health,
        toasts: Toasts,
    ) -> None:
        """`key` distinguishes this back end from the device's others."""
        self._send, self._device, self._identity = send, device, identity
        self._health, self._toasts = health, toasts
        self._stored = StoredCommands(
            device.stored_object(f"boteco.outbox.{key.removeprefix('boteco.')}")
        )
        self._pending: list[_Pending] = []
        self._just_answered: list[SettingChange] = []
        self._tasks = Tasks(toasts.report)

    @property
    def choices(self) -> list[SettingChange]:
        """The choices that the latest documents may not include yet, oldest first."""
        unanswered = (
            each.command for each in self._pending if isinstance(each.command, SettingChange)
        )
        return [*self._just_answered, *unanswered]

    @property
    def has_move(self) -> bool:
        return any(isinstance(each.command, MakeMove) for each in self._pending)

    def move_at(self, table: str, step: int) -> MakeMove | None:
        own = (each.command for each in self._pending if each.uid == self._identity.uid)
        moves = (each for each in own if isinstance(each, MakeMove))
        return next((each for each in moves if (each.table, each.step) == (table, step)), None)

    def send(self, command: AnyCommand) -> asyncio.Future[Json]:
        """Sends a command, and shows any refusal as a toast.

        A choice, a bot or a reaction is sent at every call. Any other command that is already
        pending is not sent twice.
        """
        if isinstance(command, _Repeatable):
            command = command.replace(id=new_id())
            self._stored.add(command, self._identity.uid)
        return _shielded(self._task_of(command) or self._enqueue(command))

    def send_draft(self, draft: TextDraft, command: AnyCommand) -> None:
        """The text stays in its field until the server has it, so a failure loses nothing."""

        def clear(text: str, task: asyncio.Task[Json]) -> None:
            if not task.cancelled() and not task.exception():
                draft.replace(draft.text.removeprefix(text))

        if self._task_of(command) is None:
            self._enqueue(command).add_done_callback(partial(clear, draft.text))

    async def attempt(self, command: AnyCommand, status: Status = Status.SENDING) -> Json:
        """Sends a command for a caller that handles refusals itself, and stops with that caller."""
        return await self._attempt(command, self._send, status)

    async def attempt_move(self, move: MakeMove, hold: Callable[[], Awaitable[bool]]) -> bool:
        """Sends a move, replacing a pending one of the same id. Returns False if another tab did.

        `hold` is awaited before each attempt, and returns whether it had to wait.
        """
        task = asyncio.current_task()
        assert task is not None
        uid = self._identity.uid
        self._cancel(move.id)
        self._stored.add(move, uid)
        self._track(_Pending(move, uid, task))
        return await self._deliver_move(move, uid, hold)

    def withdraw(self, command_id: str) -> None:
        self._cancel(command_id)
        self._stored.remove(command_id)

    def resume(self) -> None:
        """Sends what an earlier page left unanswered. The device must have been synced."""
        known = {each.command.id for each in self._pending}
        for command_id, stored in self._stored.by_id().items():
            if command_id in known:
                continue
            try:
                command = parse_command(stored.fields)
            except Refusal:  # Another release stored it.
                command = None
            if command is None or time.time() - stored.made_at > RESEND_WITHIN_SECONDS:
                self._abandon(command_id)
            else:
                work = self._resend(command, stored.uid, self._ahead_of(command))
                self._track(_Pending(command, stored.uid, self._tasks.start(work)))

    def run_to_completion(self, work: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
        """Runs work of several steps to its end, even if its caller is cancelled."""
        return _shielded(self._tasks.start(work))

    def start(self, work: Work) -> None:
        self._tasks.start(work)

    def stop(self) -> None:
        """Stops sending. Stored commands wait for the next page, unless their user has gone."""
        self._tasks.cancel()
        for each in self._pending:
            if each.command.id and each.uid != self._identity.uid:
                self._abandon(each.command.id)

    def _task_of(self, command: AnyCommand) -> asyncio.Task[Json] | None:
        return next((each.task for each in self._pending if each.command == command), None)

    def _ahead_of(self, command: AnyCommand) -> list[asyncio.Task[Json]]:
        return [
            each.task for each in self._pending if _queue_key(each.command) == _queue_key(command)
        ]

    def _enqueue(self, command: AnyCommand) -> asyncio.Task[Json]:
        uid = self._identity.uid
        task = self._tasks.start(self._deliver(command, uid, self._ahead_of(command)))
        self._track(_Pending(command, uid, task))
        return task

    def _track(self, pending: _Pending) -> None:
        self._pending.append(pending)
        pending.task.add_done_callback(lambda _: self._end(pending))

    def _end(self, pending: _Pending) -> None:
        self._pending.remove(pending)
        if pending.command.id and not pending.task.cancelled():
            self._stored.remove(pending.command.id)

    def _cancel(self, command_id: str) -> None:
        for each in self._pending:
            if each.command.id == command_id:
                each.task.cancel()

    def _abandon(self, command_id: str) -> None:
        self._stored.remove(command_id)
        self._toasts.show(self._device.t("status.not_sent_again"))

    async def _resend(self, command: AnyCommand, uid: str, ahead: list[asyncio.Task[Json]]) -> Json:
        async def never_held() -> bool:
            return False

        try:
            if isinstance(command, MakeMove):
                await self._deliver_move(command, uid, never_held)
            else:
                await self._deliver(command, uid, ahead)
        except _OtherUser:
            self._abandon(command.id)
        except Refusal as refusal:
            if isinstance(refusal, Unavailable) or not isinstance(command, MakeMove):
                raise
            self._toasts.show(self._device.t("status.move_not_made"))
        return {}

    async def _deliver(
        self, command: AnyCommand, uid: str, ahead: list[asyncio.Task[Json]]
    ) -> Json:
        if ahead:
            await asyncio.wait(ahead)
        send = partial(self._send_as, uid) if command.id else self._send
        answer = await self._attempt(command, send)
        if isinstance(command, SettingChange):
            self._just_answered.append(command)
            asyncio.get_running_loop().call_later(_SNAPSHOT_LAG_SECONDS, self._forget_oldest_choice)
        return answer

    async def _deliver_move(
        self, move: MakeMove, uid: str, hold: Callable[[], Awaitable[bool]]
    ) -> bool:
        next_delay, has_waited = backoff(*_CLAIM_RETRY_SECONDS), False
        while True:
            if (await hold() or has_waited) and not await self._stored.has(move.id):
                return False
            try:
                await self._attempt(move, partial(self._send_as, uid))
            except Refusal as refusal:
                if refusal.code != "claim_window_open":
                    raise
                await asyncio.sleep(next_delay())
                has_waited = True
            else:
                return True

    async def _attempt(
        self, command: AnyCommand, send: Send, status: Status = Status.SENDING
    ) -> Json:
        without = set() if command.id else {"id"}
        fields = command.model_dump(mode="json", exclude=without, exclude_none=True)
        with PendingOperation(self._health, status) as operation:
            return await deliver(send, fields, operation.fail)

    async def _send_as(self, uid: str, fields: Json) -> Json:
        await self._identity.wait_for_sign_in()
        if self._identity.uid != uid:
            raise _OtherUser
        return await self._send(fields)

    def _forget_oldest_choice(self) -> None:
        del self._just_answered[0]
        self._health.changed()


class _OtherUser(Refusal):
    def __init__(self) -> None:
        super().__init__("signed_out", "The user who gave that command is no longer signed in.")


def _queue_key(command: AnyCommand) -> object:
    """Commands with one key are sent in order, so that Ready cannot overtake a change of rules."""
    if isinstance(command, Chat | Create | MakeMove | Read | Wave):
        return command.op
    return getattr(command, "table", None) or getattr(command, "club", None)


def _shielded(task: asyncio.Task[Result]) -> asyncio.Future[Result]:
    """The result need not be awaited, as the task's own failure is reported."""
    outer = asyncio.shield(task)
    outer.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
    return outer
