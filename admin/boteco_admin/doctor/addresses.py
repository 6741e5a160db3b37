"""Where doctor looks: at Google, or else at the emulators, and never at some of each."""

import os
import re
from dataclasses import replace
from typing import NamedTuple

import httpx

from boteco_client.backends.firebase.project import (
    EMULATORS,
    Project,
    emulated_project,
    live_project,
)
from boteco_client.cli.terminal import fail

_FIRESTORE, _AUTH = "FIRESTORE_EMULATOR_HOST", "FIREBASE_AUTH_EMULATOR_HOST"


class RestUrls(NamedTuple):
    database: str
    auth_config: str
    app_check: str


def parse_site(typed: str) -> str:
    if not re.fullmatch(r"https?://[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?/?", typed, re.IGNORECASE):
        fail(f"“{typed}” is not a site's address. Give one such as https://cards.example.com.")
    return typed.lower().removesuffix("/")


def locate_project(name: str, site: str | None) -> Project:
    """A real project's API key and region are not known until its site has been read."""
    if not re.fullmatch(r"[a-z0-9-]+", name):
        fail(f"Firebase cannot host a site for “{name}”. Check the project's ID.")
    if firestore_host := os.environ.get(_FIRESTORE):
        if site and httpx.URL(site).host not in ("127.0.0.1", "localhost"):
            fail(f"{_FIRESTORE} is set, so the site must be on this machine. Unset it for {site}.")
        auth_host = os.environ.get(_AUTH) or httpx.URL(EMULATORS.accounts_url).netloc.decode()
        project = emulated_project(name, firestore_host, auth_host)
    elif os.environ.get(_AUTH) or name.startswith("demo-"):
        fail(f"For the emulators, set {_FIRESTORE}={EMULATORS.firestore_host}.")
    else:
        project = live_project(name, api_key="")
    return replace(project, site=site or project.site)


def rest_urls(project: Project) -> RestUrls:
    firestore = f"{'http' if project.is_emulated else 'https'}://{project.firestore_host}"
    auth = project.accounts_url.removesuffix("/v1/accounts")
    # The Auth emulator takes each of Google's host names as the start of a path.
    app_check = auth.replace("identitytoolkit", "content-firebaseappcheck")
    return RestUrls(
        database=f"{firestore}/v1/{project.database}",
        auth_config=f"{auth}/v2/projects/{project.id}/config",
        app_check=f"{app_check}/v1/projects/{project.id}/apps",
    )
