"""Checks of push notifications, short of sending one, which takes a real browser."""

import time

from boteco.core.errors import Failed
from boteco.push.reminders import WAITING_AFTER
from boteco.push.settings import CONTACT, KEY
from boteco_admin.doctor.checkup import Caution, Problem
from boteco_admin.doctor.game import open_table, play_until_stopped
from boteco_admin.doctor.visit import Visit

SECONDS_FOR_A_REMINDER = 2 * WAITING_AFTER.total_seconds()
_LOOKS = 30
_NEW_KEY = (
    f"Run `boteco push-key | npx firebase functions:secrets:set {KEY} --data-file -`, and deploy."
)


def check_push_key(visit: Visit) -> str:
    try:
        key = visit.guests[0].send("push_key")["key"]
    except Failed:
        raise Problem(f"{KEY} is not a valid key.", _NEW_KEY) from None
    if key:
        return "The function has a valid push key."
    if visit.deployed.get("has_push_contact"):
        raise Problem(f"The function has {CONTACT}, but no key.", _NEW_KEY)
    raise Caution(
        "Notices are off, so nobody is told that a table is waiting for them.",
        "To turn them on, see Notices in docs/deploying.md.",
    )


def check_reminders(visit: Visit) -> str:
    """Leaves a table at a bot's turn. With no page open, only a reminder can make it move."""
    code = open_table(visit.guests, with_bot=True)
    play_until_stopped(visit.guests, code)

    def newest_event() -> object:
        return visit.guests[0].send("events", table=code)["newest"]

    before = newest_event()
    for _ in range(_LOOKS):
        time.sleep(SECONDS_FOR_A_REMINDER / _LOOKS)
        if newest_event() != before:
            return "A task came back through the queue, so a waiting table is noticed."
    raise Problem(
        f"No reminder came in {SECONDS_FOR_A_REMINDER:.0f} s, so a waiting table goes unnoticed.",
        "Give the function's service account Cloud Tasks Enqueuer, Service Account User on itself, "
        "and Cloud Run Invoker on `reminders`. Check that the region has Cloud Tasks.",
    )
