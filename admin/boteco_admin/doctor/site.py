"""Checks of what Hosting serves."""

import re
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import PurePosixPath

import httpx

from boteco.core.release import release_id
from boteco_admin.doctor.checkup import Caution, Problem
from boteco_admin.doctor.visit import Visit
from boteco_client.backends.firebase.project import live_project
from boteco_client.backends.firebase_errors import json_object

_DEPLOY = "Run `npx firebase deploy --only hosting`."
_RESTORE_CONFIG = (
    "Put back this release's `hosting` section of firebase.json, and deploy. If a proxy or a CDN "
    "of your own is in front of Hosting, have it pass the headers through."
)
# A browser refuses to run these under any other type.
_TYPES = {".js": "javascript", ".mjs": "javascript", ".wasm": "application/wasm"}
_FILES_SHOWN = 3


def check_site(visit: Visit) -> str:
    """Reads the two files from which a page learns where everything else is."""
    project = visit.project
    visit.site_settings = json_object(_get(visit, "/settings.json").text)
    if "region" not in visit.site_settings:
        raise Problem(f"{project.site} is not serving Boteco.", _DEPLOY)
    visit.web_config = json_object(visit.http.get(f"{project.site}/__/firebase/init.json").text)
    if not visit.web_config.get("apiKey"):
        raise Problem(
            "Hosting serves no web config, so the page cannot reach Firebase.",
            "Register a web app in the console's Project settings, and link it to the site.",
        )
    if (named := visit.web_config.get("projectId")) != project.id:
        raise Problem(f"{project.site} belongs to the project {named}.", "Check --site.")
    project = replace(project, api_key=visit.web_config["apiKey"])
    visit.project = project.in_region(visit.site_settings["region"])
    return f"{project.site} serves Boteco."


def check_headers(visit: Visit) -> str:
    page = _get(visit, "/")
    script = re.search(r'<script src="/?(hashed/[\w./-]+)"', page.text)
    if not script:
        raise Problem("The page does not load Boteco's script.", _DEPLOY)
    headers, policy = page.headers, _policy_of(page)
    blocked = [it for it in _google_origins(visit) if not _allows(policy, "connect-src", it)]
    faults = {
        "an invitation's link does not open the app": (
            visit.http.get(f"{visit.project.site}/t/AAAAAAAAA").text != page.text
        ),
        "other sites may frame the page": policy.get("frame-ancestors") != ["'none'"],
        "no policy limits the page's scripts": "script-src" not in policy,
        f"the content security policy blocks {' and '.join(blocked)}": bool(blocked),
        "X-Content-Type-Options is not nosniff": headers.get("X-Content-Type-Options") != "nosniff",
        "the page is cross-origin isolated, which can freeze it": (
            headers.get("Cross-Origin-Embedder-Policy", "unsafe-none") != "unsafe-none"
        ),
        "browsers may keep an old release": not all(
            "no-cache" in _caching(visit, path) for path in ("/", "/sw.js", "/settings.json")
        ),
        "every visit checks the code again": "immutable" not in _caching(visit, f"/{script[1]}"),
    }
    if found := [fault for fault, is_present in faults.items() if is_present]:
        raise Problem(f"The headers or rewrites are wrong: {'; '.join(found)}.", _RESTORE_CONFIG)
    return "Links open the app, and the security and cache headers are right."


def check_files(visit: Visit) -> str:
    """One missing file keeps the service worker from installing the whole release."""
    paths = re.findall(r'url:"(/(?!__/)[^"]+)"', _get(visit, "/sw.js").text)
    if not paths:
        raise Problem("The service worker lists no files.", _DEPLOY)
    require_served(visit.http, visit.project.site, [*paths, "/notices.js"], _DEPLOY)
    return f"All {len(paths)} files that a device keeps for offline play are served."


def require_served(http: httpx.Client, site: str, paths: list[str], cure: str) -> None:
    faults = []
    for path in dict.fromkeys(paths):
        # The body is not read, as some files are many megabytes.
        with http.stream("GET", site + path) as reply:
            sent_as = reply.headers.get("Content-Type", "")
        if not reply.is_success:
            faults.append(f"{path} (status {reply.status_code})")
        elif _TYPES.get(PurePosixPath(path).suffix, "") not in sent_as:
            faults.append(f"{path} (sent as {sent_as})")
    if faults:
        shown = ", ".join(faults[:_FILES_SHOWN])
        raise Problem(f"{len(faults)} of the app's files cannot be loaded: {shown}.", cure)


def check_release(visit: Visit) -> str:
    site, function = visit.site_settings.get("release"), visit.deployed.get("release")
    if site != function:
        raise Problem(
            f"The site is of release {site or 'unknown'}, and the function of {function}.",
            "A deploy stopped half way, or left a part out. Run `npx firebase deploy` whole.",
        )
    if site != release_id():
        raise Caution(
            f"Release {site} is deployed, and this boteco-admin is of {release_id()}.",
            "Deploy, or install boteco-admin again from the clone that you deployed.",
        )
    return f"The site, the function and this command are all of release {site}."


def _get(visit: Visit, path: str) -> httpx.Response:
    reply = visit.http.get(visit.project.site + path)
    if reply.is_redirect:
        raise Problem(
            f"{reply.url} redirects to {reply.headers['Location']}.", "Give that as --site."
        )
    if not reply.is_success:
        raise Problem(f"{reply.url} answered {reply.status_code}.", _DEPLOY)
    return reply


def _caching(visit: Visit, path: str) -> str:
    return str(_get(visit, path).headers.get("Cache-Control", ""))


def _policy_of(page: httpx.Response) -> dict[str, list[str]]:
    directives = map(str.split, page.headers.get("Content-Security-Policy", "").split(";"))
    return {name: sources for name, *sources in filter(None, directives)}


def _allows(policy: dict[str, list[str]], directive: str, origin: str) -> bool:
    sources = policy.get(directive, policy.get("default-src", ["*"]))
    return any(fnmatch(origin, source) for source in sources)


def _google_origins(visit: Visit) -> list[str]:
    """These are the real ones on the emulators too, as one policy serves both."""
    live = live_project(visit.project.id, "").in_region(visit.site_settings["region"])
    urls = live.accounts_url, live.token_url, live.command_url, f"https://{live.firestore_host}"
    return [f"https://{httpx.URL(url).host}" for url in urls]
