import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from boteco.push.handlers import MAX_SUBSCRIPTIONS
from boteco.push.settings import sender_from_environment
from tests.support.clubs import ClubFixture
from tests.support.processes import boteco
from tests.support.push import push_service
from tests.support.tables import refused

TRIO = ("Ana", "Bia", "Caio")


@pytest.fixture
def push():
    with push_service() as service:
        yield service


@pytest.fixture
def fixture(push):
    fixture = ClubFixture().create_club(*TRIO)
    fixture.service = replace(fixture.service, push_sender=lambda: push.push_sender)
    for name in TRIO:
        fixture.ask(name, "subscribe", **push.subscription(name))
    return fixture


def test_each_reason_is_told_once_to_whom_it_concerns_with_no_card_and_no_write(fixture, push):
    def ring(uid):
        writes = len(fixture.store.commits)
        fixture.send(uid, "ring")
        fixture.send(uid, "ring")
        assert len(fixture.store.commits) == writes
        return push.take()

    fixture.open("Ana", "Bia", club=fixture.link).send("Ana", "ring")
    notice = {"reason": "opened", "table": fixture.code, "game": "fodinha", "title": "Thursday"}
    assert push.received == [("Caio", notice | {"name": "Ana"})]
    assert ring("Ana") == [("Caio", "opened")]
    fixture.send("Bia", "ready")
    fixture.send("Ana", "ready")
    assert ring("Ana") == [("Bia", "started")]
    slow, [other] = fixture.on_turn, {"Ana", "Bia"} - {fixture.on_turn}
    fixture.wait(61)
    assert ring(other) == []
    fixture.send(other, "nudge", seat=fixture.names.index(slow))
    assert ring(other) == [(slow, "nudged")]
    fixture.send(other, "nudge", seat=fixture.names.index(slow))
    assert ring(other) == []
    with refused("not_a_member"):
        fixture.send("Eva", "ring")


def test_a_muted_persons_nudge_is_not_sent_to_the_device_that_muted_them(fixture, push):
    fixture.sit("Ana", "Bia")
    slow, [other] = fixture.on_turn, {"Ana", "Bia"} - {fixture.on_turn}
    fixture.ask(slow, "subscribe", **push.subscription("tablet"))
    phone = push.subscription(slow)
    fixture.ask(slow, "set_muted", endpoint=phone["endpoint"], uids=[other])
    fixture.ask(slow, "subscribe", **phone)
    assert other not in str(fixture.store.load(f"players/{slow}").data)
    for told in (["tablet"], [slow, "tablet"]):
        fixture.wait(61)
        fixture.send(other, "nudge", seat=fixture.names.index(slow))
        fixture.send(other, "ring")
        assert [name for name, _ in push.take()] == told
        fixture.ask(slow, "set_muted", endpoint=phone["endpoint"], uids=[])


def test_a_push_service_that_hangs_holds_up_no_move(fixture, push):
    fixture.sit("Ana", "Bia")
    push.may_answer.clear()
    with ThreadPoolExecutor(1) as thread:
        ringing = thread.submit(fixture.send, "Ana", "ring")
        assert push.is_reached.wait(10)
        fixture.step()
        assert fixture.table["step"] == 1 and not push.received
        push.may_answer.set()
        assert ringing.result() == {"sent": 1}


@pytest.mark.parametrize(("status", "kept"), [(410, 0), (404, 0), (403, 0), (400, 1), (307, 1)])
def test_only_a_dead_subscription_is_dropped_and_no_redirect_is_followed(
    fixture, push, status, kept
):
    push.status = status
    assert fixture.sit("Ana", "Bia").send("Ana", "ring") == {"sent": 1}
    assert len(fixture.ask("Bia", "my_data")["subscriptions"]) == kept
    assert push.urls == ["https://fcm.googleapis.com/push/Bia"]
    assert fixture.ask("Bia", "push_key", endpoint=push.urls[0])["subscribed"] == bool(kept)


@pytest.mark.parametrize(
    ("statuses", "retry_after", "actions", "waits"),
    [
        ([403], None, ["unsubscribed"], []),
        ([503], None, ["retried"], [0.5]),
        ([429], "2", ["retried"], [2]),
        ([429], "60", ["dropped"], []),
        ([500, 502, 429], None, ["retried", "retried", "dropped"], [0.5, 1.5]),
    ],
)
def test_a_refused_push_is_logged_with_its_status_and_retried_if_that_may_help(
    fixture, push, caplog, monkeypatch, statuses, retry_after, actions, waits
):
    push.next_statuses, push.retry_after, slept = list(statuses), retry_after, []
    monkeypatch.setattr(time, "sleep", slept.append)
    fixture.sit("Ana", "Bia").send("Ana", "ring")
    lines = [json.loads(each) for each in caplog.messages if "push refused" in each]
    assert [(each["status"], each["action"]) for each in lines] == [
        *zip(statuses, actions, strict=True)
    ]
    assert slept == waits and len(push.urls) == len(waits) + 1
    assert "push/Bia" not in caplog.text
    assert len(fixture.ask("Bia", "my_data")["subscriptions"]) == (statuses != [403])


def test_a_tables_messages_share_a_topic_for_each_device_and_all_share_a_token(fixture, push):
    fixture.sit(*TRIO)
    slow = fixture.on_turn
    other = next(name for name in TRIO if name != slow)
    fixture.send(other, "ring")
    first = {each["Topic"] for each in push.headers}
    fixture.wait(20)
    fixture.send(other, "nudge", seat=fixture.names.index(slow))
    fixture.send(other, "ring")
    assert len(first) == 2 and len(push.headers) == 3 and push.headers[2]["Topic"] in first
    assert len({each["Authorization"] for each in push.headers}) == 1


def test_chromiums_other_push_service_is_known(fixture, push):
    endpoint = "https://jmt17.google.com/fcm/send/Bia"
    fixture.ask("Bia", "subscribe", **push.subscription("Bia") | {"endpoint": endpoint})
    fixture.sit("Ana", "Bia").send("Ana", "ring")
    assert endpoint in push.urls


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.example.test/x",
        "https://fcm.googleapis.com@example.test/x",
        "https://fcm.googleapis.com:8443/x",
        "https://example.test/.push.apple.com/x",
        "https://127.0.0.1/x",
    ],
)
def test_an_unknown_push_service_is_refused(fixture, push, endpoint):
    with refused("unknown_push_service"):
        fixture.ask("Ana", "subscribe", **push.subscription("Ana") | {"endpoint": endpoint})


def test_devices_are_limited_and_can_be_taken_off(fixture, push):
    for n in range(MAX_SUBSCRIPTIONS - 1):
        fixture.ask("Ana", "subscribe", **push.subscription(f"{n}"))
    with refused("too_many_devices"):
        fixture.ask("Ana", "subscribe", **push.subscription("more"))
    fixture.ask("Ana", "unsubscribe", endpoint=push.subscription("0")["endpoint"])
    fixture.ask("Ana", "subscribe", **push.subscription("more"))


def test_one_command_makes_the_keys_and_without_them_nothing_is_sent():
    settings = dict(line.split("=") for line in boteco("push-key", "a@example.com").stdout.split())
    assert (
        len(sender_from_environment(settings).public_key) == 87
        and sender_from_environment({}) is None
    )
    assert boteco("push-key", "nobody").returncode == 1
    fixture = ClubFixture().open("Ana", "Bia", seats=2)
    assert (fixture.ask("Ana", "push_key"), fixture.send("Ana", "ring")) == (
        {"key": None},
        {"sent": None},
    )
