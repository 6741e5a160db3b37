"""Runs checks one after another, and keeps what each found."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

import httpx

from boteco.core.errors import Refusal

Status = Literal["ok", "warning", "failed", "skipped"]

READ_THE_LOG = "The function's log says why: `npx firebase functions:log`."
_TRY_AGAIN = "Check your connection, and run doctor again."


class Finding(NamedTuple):
    check: str
    status: Status
    detail: str
    cure: str | None = None


class Problem(Exception):
    """A check raises it for something that stops people playing, or puts them at risk."""

    status: ClassVar[Status] = "failed"

    def __init__(self, detail: str, cure: str | None) -> None:
        super().__init__(detail)
        self.detail, self.cure = detail, cure


class Caution(Problem):
    """The operator should know of it, and may have meant it."""

    status = "warning"


class NotChecked(Problem):
    status = "skipped"


@dataclass
class Checkup:
    on_finding: Callable[[Finding], None]
    findings: list[Finding] = field(default_factory=list)
    cure_for_a_refusal: str = READ_THE_LOG

    @property
    def has_failed(self) -> bool:
        return any(each.status == "failed" for each in self.findings)

    def has_passed(self, name: str) -> bool:
        return any(each.check == name and each.status == "ok" for each in self.findings)

    def run(self, name: str, check: Callable[[], str], *needs: str) -> None:
        """`check` returns what it saw. It is skipped unless the checks that it `needs` passed."""
        try:
            if unmet := next((each for each in needs if not self.has_passed(each)), None):
                raise NotChecked(f"It needs the check of {unmet} to pass.", None)
            finding = Finding(name, "ok", check())
        except Problem as problem:
            finding = Finding(name, problem.status, problem.detail, problem.cure)
        except Refusal as refusal:
            detail = f"The service answered `{refusal.code}`: {refusal.message}"
            finding = Finding(name, "failed", detail, self.cure_for_a_refusal)
        except httpx.RequestError as error:
            detail = f"{error.request.url.netloc.decode()} did not answer: {error!r}."
            finding = Finding(name, "failed", detail, _TRY_AGAIN)
        self.findings.append(finding)
        self.on_finding(finding)

    def summary(self) -> str:
        counts = Counter(each.status for each in self.findings)
        return ", ".join(f"{count} {status}" for status, count in counts.most_common())
