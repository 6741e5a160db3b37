"""What is shown over any screen: a toast, or a question that needs an answer."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from boteco.core.errors import Refusal
from boteco_client.state.device import Device

_log = logging.getLogger(__name__)
_SECONDS_TO_READ = 5


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]
    answered: asyncio.Future[str | None]
    destructive: str | None = None
    """The answer that loses something for good, if there is one."""

    def answer(self, answer: str | None) -> None:
        if not self.answered.done():
            self.answered.set_result(answer)


class Toasts:
    def __init__(self, device: Device, changed: Callable[[], None]) -> None:
        self._device, self._changed = device, changed
        self._timer: asyncio.TimerHandle | None = None
        self.message = ""
        self.question: Question | None = None

    def show(self, message: str) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if message:
            self._timer = asyncio.get_running_loop().call_later(_SECONDS_TO_READ, self.show, "")
        self.message = message
        self._changed()

    def report(self, error: BaseException | None, game: str | None = None) -> None:
        """Shows a task's error, if it had one, and requests a paint."""
        if isinstance(error, Refusal):
            self.show(self._device.t.refusal(error, game))
        elif error is not None:
            _log.error("A task failed", exc_info=error)
            self.show(self._device.t("app.crashed"))
        self._changed()

    async def ask(self, text: str, *answers: str, destructive: str | None = None) -> str | None:
        """Returns the chosen answer, or None if the player cancels."""
        self.dismiss()
        question = self.question = Question(text, answers, asyncio.Future(), destructive)
        self._changed()
        try:
            return await question.answered
        finally:
            if self.question is question:
                self.question = None
            self._changed()

    def dismiss(self) -> None:
        if self.question is not None:
            self.question.answer(None)
