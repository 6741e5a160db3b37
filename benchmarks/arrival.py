"""The time from a member's tap on the club's link until the host sees them in the lobby."""

from contextlib import ExitStack
from statistics import median

from benchmarks import print_row
from benchmarks.hosted import Testbed, cache_site, seconds_to_text, send, summarize, uid_of

RUNS = 5


def run() -> None:
    to_host, to_app = list[float](), list[float]()
    with ExitStack() as stack:
        testbed = Testbed(stack)
        site = testbed.boteco
        with testbed.open_phone(site, "Bia") as page:
            cache_site(page, site.url)
            bia = uid_of(page)
        host = testbed.open_user(site, "/", "Ana")
        ana = uid_of(host.page)
        club = send(ana, "create_club", title="Quinta", name="Ana")["club"]
        send(bia, "join_club", club=club, name="Bia")
        # The host's own command warms the function up, as it does on a real evening.
        host.navigate(f"/c/{club}")
        host.press("Open a table")
        host.expect_text("Table code")
        code = host.page.url.rpartition("/")[2]
        for _ in range(RUNS):
            with testbed.open_phone(site, "Bia") as page:
                page.goto(f"{site.url}/settings.json")
                page.evaluate("testing.expireIdToken()")
                page.wait_for_timeout(1500)  # Chromium's own start-up is not counted.
                host.page.evaluate("void (testing.seen = testing.timeOfText('^Bia, '))")
                page.goto(f"{site.url}/c/{club}", wait_until="commit")
                seen_at = host.page.evaluate("testing.seen")
                to_host.append((seen_at - page.evaluate("performance.timeOrigin")) / 1000)
                to_app.append(seconds_to_text(page, "Bia, you"))
                host.expect_text("Bia, not ready")
            send(bia, "leave", table=code)
            host.text("Bia, ").wait_for(state="detached")
    print_row("A member's tap on the link, to the host seeing them", summarize(to_host, "s", 2))
    print_row("The same tap, to the member's own lobby in the app", summarize(to_app, "s", 2))
    print_row("Ratio", f"{median(to_host) / median(to_app):.2f}")
