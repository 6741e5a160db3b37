"""`doctor` on the emulators: with nothing wrong, and then with each thing broken in turn."""

import json
from contextlib import suppress

import httpx
import pytest

from boteco.tables.views import table_path
from boteco_admin.doctor import addresses, game, notices
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.admin import run_admin
from tests.support.breakable_project import RULES, breakable_project
from tests.support.stores import everything

pytestmark = pytest.mark.usefixtures("emulators")
# What the emulators cannot tell.
ALWAYS_SKIPPED = {"edition": "skipped"}


@pytest.fixture(scope="module")
def running_project(emulators, tmp_path_factory):
    with breakable_project(tmp_path_factory.mktemp("doctor")) as project:
        yield project


@pytest.fixture
def project(running_project, monkeypatch):
    running_project.reset()
    monkeypatch.setattr(addresses, "locate_project", lambda *_: running_project.addresses)
    monkeypatch.setattr(game, "SECONDS_BETWEEN_TRIES", (0.3, 0.3))
    monkeypatch.setattr(notices, "SECONDS_FOR_A_REMINDER", 15)
    return running_project


def examine(project, *options):
    done = run_admin("--project", project.id, "doctor", "--json", *options)
    report = json.loads(done.stdout)
    checks = {each["check"]: each for each in report["checks"]}
    has_failed = any(each["status"] == "failed" for each in checks.values())
    assert (done.exit_code, report["ok"]) == (int(has_failed), not has_failed)
    return checks


def statuses(checks, *, but):
    return {name: it["status"] for name, it in checks.items() if it["status"] not in but}


def assert_nothing_is_left(project):
    """Any deleted account is remembered for a day, and the site's own counts stay."""
    documents = everything(project.store)
    naming = [
        path for path, data in documents.items() if any(uid in path + data for uid in project.uids)
    ]
    assert [path for path in naming if not path.startswith("deletions/")] == []
    assert [path for path in documents if path.startswith(table_path(""))] == []
    assert project.users_left() == []


def answer(part, status, body=None, *, method=None):
    """A fault that answers each request whose address or body holds `part`."""

    def fault(request, _forward):
        if part in str(request.url) + request.content.decode() and method in (None, request.method):
            return httpx.Response(status, json=body) if body else httpx.Response(status, text="<p>")
        return None

    return fault


def google_error(part, status, message):
    return answer(part, status, {"error": {"code": status, "message": message}})


def refusal(op, code, status="FAILED_PRECONDITION"):
    error = {"status": status, "message": "No.", "details": {"code": code}}
    return answer(f'"op":"{op}"', 400, {"error": error})


def no_index(part, more=""):
    error = {"status": "FAILED_PRECONDITION", "message": f"The query requires an index. {more}"}
    return answer(part, 400, [{"error": error}])


def with_fields(path, **fields):
    def fault(request, forward):
        if (request.method, request.url.path) == ("GET", path):
            return httpx.Response(
                200, json=forward().json() | fields, headers={"Cache-Control": "no-cache"}
            )
        return None

    return fault


def with_header(path, name, value):
    def fault(request, forward):
        if request.url.path != path:
            return None
        reply = forward()
        headers = {it: reply.headers[it] for it in reply.headers if it != "content-encoding"}
        return httpx.Response(
            reply.status_code, headers=headers | {name: value}, content=reply.content
        )

    return fault


def demanding_app_check(request, _forward):
    """The function never sees the token, as it would ask Google for the key to check it with."""
    if (request.method, request.url.path) == ("POST", "/command"):
        is_attested = request.headers.pop("X-Firebase-AppCheck", None) == "attested"
        return None if is_attested else httpx.Response(401, json={"error": {}})
    return None


NO_NOTICES = answer('"op":"push_key"', 200, {"result": {"key": None}})
ENFORCING = [with_fields("/command", enforces_app_check=True), demanding_app_check]
HAS_SITE_KEY = with_fields("/settings.json", recaptcha_site_key="key")
HAS_APP_ID = with_fields("/__/firebase/init.json", appId="1:2:web:3")
HANDS = "allow get: if signedIn() && request.auth.uid == uid;"
ANY_PATH = """rules_version = '2';
service cloud.firestore { match /{path=**} { allow read, write: if %s; } }"""

# By name: the faults or the rules, then the check that finds it, and words of its detail or cure.
FAILURES = {
    "no site": ([answer("/settings.json", 404)], "site", "--only hosting"),
    "no web app": ([answer("/init.json", 404)], "site", "Register a web app"),
    "another's site": ([with_fields("/__/firebase/init.json", projectId="x")], "site", "--site"),
    "no policy": ([with_header("/", "content-security-policy", "")], "headers", "may frame"),
    "tight policy": (
        [with_header("/", "content-security-policy", "default-src 'self'")],
        "headers",
        "blocks https://identitytoolkit",
    ),
    "isolated": (
        [with_header("/", "cross-origin-embedder-policy", "require-corp")],
        "headers",
        "freeze",
    ),
    "cached worker": (
        [with_header("/sw.js", "cache-control", "max-age=3600")],
        "headers",
        "old release",
    ),
    "no rewrite": ([answer("/t/AAA", 404)], "headers", "link does not open"),
    "missing file": ([answer("/app.zip.txt", 404)], "files", "app.zip.txt (status 404)"),
    "wrong type": (
        [with_header("/notices.js", "content-type", "text/plain")],
        "files",
        "text/plain",
    ),
    "half a deploy": ([with_fields("/settings.json", release="0ld")], "release", "deploy` whole"),
    "private function": ([answer("/command", 403)], "function", "functions:delete command"),
    "wrong region": ([answer("/command", 404)], "function", "`region`"),
    "function crashes": ([answer("/command", 503)], "function", "functions:log"),
    "old function": ([answer("/command", 400, method="GET")], "function", "earlier release"),
    "no CORS": ([answer("/command", 200, method="OPTIONS")], "function", "CORS"),
    "guests off": (
        [google_error(":signUp", 400, "ADMIN_ONLY_OPERATION")],
        "sign-in",
        "enable the Anonymous provider",
    ),
    "no Auth": (
        [google_error(":signUp", 400, "CONFIGURATION_NOT_FOUND")],
        "sign-in",
        "Get started",
    ),
    "restricted key": (
        [google_error("/v1/token", 403, "Requests to this API are blocked.")],
        "sign-in",
        "Token Service",
    ),
    "e-mail off": (
        [google_error("@example.com", 400, "OPERATION_NOT_ALLOWED")],
        "e-mail",
        "enable the Email/Password provider",
    ),
    "no Firestore role": ([refusal("peek", "internal", "INTERNAL")], "commands", "Datastore User"),
    "enforced with no key": (ENFORCING, "commands", "nobody can play"),
    "enforced": ([*ENFORCING, HAS_SITE_KEY, HAS_APP_ID], "commands", "--app-check-token"),
    "no app id": ([HAS_SITE_KEY], "app-check", "link the web app"),
    "moves fail": ([refusal("move", "internal", "INTERNAL")], "game", "functions:log"),
    "open hands": (RULES.replace(HANDS, "allow get: if true;"), "rules", "read another's hand."),
    "open rules": (ANY_PATH % "true", "rules", "write to a table"),
    "long queries": (RULES.replace(" && readsAtMost(50)", ""), "rules", "a long query"),
    "hidden hands": (
        RULES.replace(HANDS, "allow get: if false;"),
        "rules",
        "cannot read their own hand",
    ),
    "no lists": (RULES.replace("/listings/", "/others/"), "lists", "query of listings"),
    "client's index": ([no_index('"lobby"')], "lists", "missing, for open_tables"),
    "service's index": ([no_index('"games"')], "indexes", "games (filed_under, position)"),
    "building": (
        [no_index('"games"', "That index is currently building and cannot be used yet.")],
        "indexes",
        "in a few minutes",
    ),
    "Enterprise": (
        [
            lambda request, _: (
                request.url.path.endswith("(default)")
                and httpx.Response(200, json={"databaseEdition": "ENTERPRISE"})
            )
        ],
        "edition",
        "Standard",
    ),
    "guests expire": (
        [answer("/config", 200, {"autodeleteAnonymousUsers": True})],
        "guests-kept",
        "automatic clean-up",
    ),
    "bad push key": ([refusal("push_key", "internal", "INTERNAL")], "notices", "secrets:set"),
    "no push secret": ([NO_NOTICES], "notices", "but no key"),
    "no queue role": ([answer("/queues/", 403)], "reminders", "Cloud Tasks Enqueuer"),
    "no deletion": (
        [refusal("delete_account", "internal", "INTERNAL")],
        "deletion",
        "Authentication Admin",
    ),
}
WARNINGS = {
    "maintenance": ([refusal("create", "maintenance")], "table", "maintenance off"),
    "budget spent": ([refusal("create", "site_full")], "table", "budget"),
    "no signing role": ([refusal("make_ticket", "no_links")], "device-links", "Token Creator"),
    "notices off": (
        [NO_NOTICES, with_fields("/command", has_push_contact=False)],
        "notices",
        "Notices are off",
    ),
    "another release": (
        [with_fields(path, release="0ld") for path in ("/settings.json", "/command")],
        "release",
        "install boteco-admin again",
    ),
}
IN_EVERY_RUN = ("private function", "open hands", "service's index", "no deletion")


def test_a_sound_project_passes_and_is_left_as_it_was(project):
    checks = examine(project)
    assert statuses(checks, but=["ok"]) == ALWAYS_SKIPPED
    assert len(set(project.uids)) == 2
    assert_nothing_is_left(project)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in IN_EVERY_RUN else pytest.mark.thorough)
        for name in FAILURES | WARNINGS
    ],
)
def test_each_fault_is_found_by_one_check_which_names_its_cure(project, name, monkeypatch):
    fault, check, words = (FAILURES | WARNINGS)[name]
    if check != "reminders":  # Waiting for one would double the time of every case.
        monkeypatch.setattr(notices, "check_reminders", lambda _: "Not waited for.")
    if isinstance(fault, str):
        assert fault != RULES
        project.set_rules(fault)
    else:
        project.faults = fault
    checks = examine(project)
    status = "failed" if name in FAILURES else "warning"
    assert statuses(checks, but=["ok", "skipped"]) == {check: status}
    assert checks[check]["cure"] and words in f"{checks[check]['detail']} {checks[check]['cure']}"
    assert_nothing_is_left(project)


@pytest.mark.thorough
def test_the_rules_that_a_new_database_starts_with_shut_everyone_out(project):
    project.set_rules(ANY_PATH % "false")
    checks = examine(project)
    assert statuses(checks, but=["ok", "skipped"]) == {"rules": "failed", "lists": "failed"}
    assert_nothing_is_left(project)


@pytest.mark.thorough
def test_open_hands_are_found_even_when_no_table_can_be_opened(project):
    project.faults = [refusal("create", "maintenance")]
    project.set_rules(RULES.replace(HANDS, "allow get: if signedIn();"))
    assert examine(project)["rules"]["detail"] == "Anyone can read another's hand."


@pytest.mark.thorough
@pytest.mark.parametrize(("token", "found"), [("right", {}), ("wrong", {"app-check", "commands"})])
def test_a_debug_token_gets_past_app_check(project, token, found):
    exchange = [answer('"right"', 200, {"token": "attested"}), answer(":exchangeDebugToken", 403)]
    project.faults = [*ENFORCING, HAS_SITE_KEY, HAS_APP_ID, *exchange]
    checks = examine(project, "--app-check-token", token)
    assert statuses(checks, but=["ok", "skipped"]) == dict.fromkeys(found, "failed")


@pytest.mark.thorough
def test_it_cleans_up_after_ctrl_c(project, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(game, "check_game", interrupt)
    with suppress(KeyboardInterrupt):
        assert run_admin("--project", project.id, "doctor").exit_code == 130
    assert project.uids
    assert_nothing_is_left(project)


@pytest.mark.thorough
def test_it_names_the_guests_that_it_could_not_delete(project):
    project.faults = [answer("/command", 403), answer(":delete", 503)]
    detail = examine(project)["clean-up"]["detail"]
    assert len(project.users_left()) == 2 and all(uid in detail for uid in project.uids)


def test_the_emulator_suite_itself_passes_with_notices_off():
    done = run_admin("--project", EMULATORS.id, "doctor")
    assert done.exit_code == 0, done.stdout
    assert "ok       game           Two players finished" in done.stdout
    assert "Cure: To turn them on, see Notices" in done.stdout
    assert done.stdout.endswith("demo-boteco: 18 ok, 2 skipped, 1 warning.\n")
