"""Where a Firebase project's services are."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from boteco.core.text_files import decode_text

DEFAULT_REGION = "us-central1"
_REGION = re.compile(r"[a-z]+-[a-z]+[0-9]+")


@dataclass(frozen=True, kw_only=True)
class Project:
    id: str
    api_key: str
    accounts_url: str
    token_url: str
    command_url: str
    firestore_host: str
    site: str
    """Where Hosting serves the web client."""
    is_emulated: bool = False

    @property
    def database(self) -> str:
        return f"projects/{self.id}/databases/(default)"

    def in_region(self, region: object) -> "Project":
        """Returns the project with its function in the region that its site names, if any."""
        # A player's token is sent there, so it must not be able to name another host.
        if self.is_emulated or not (isinstance(region, str) and _REGION.fullmatch(region)):
            return self
        return replace(self, command_url=live_project(self.id, self.api_key, region).command_url)


def emulated_project(
    project: str, firestore_host: str = "127.0.0.1:8080", auth_host: str = "127.0.0.1:9099"
) -> Project:
    return Project(
        id=project,
        api_key="demo",
        accounts_url=f"http://{auth_host}/identitytoolkit.googleapis.com/v1/accounts",
        token_url=f"http://{auth_host}/securetoken.googleapis.com/v1/token",
        command_url=f"http://127.0.0.1:5001/{project}/{DEFAULT_REGION}/command",
        firestore_host=firestore_host,
        site="http://127.0.0.1:5000",
        is_emulated=True,
    )


def live_project(project: str, api_key: str, region: str = DEFAULT_REGION) -> Project:
    return Project(
        id=project,
        api_key=api_key,
        accounts_url="https://identitytoolkit.googleapis.com/v1/accounts",
        token_url="https://securetoken.googleapis.com/v1/token",
        command_url=f"https://{region}-{project}.cloudfunctions.net/command",
        firestore_host="firestore.googleapis.com:443",
        site=f"https://{project}.web.app",
    )


EMULATORS = emulated_project("demo-boteco")


def read_web_config(file: Path) -> Project:
    return from_web_config(decode_text(file.read_bytes()) or "")


def from_web_config(text: str) -> Project:
    """Reads a web config, as JSON or as the JavaScript that the Firebase console shows."""
    config = dict(re.findall(r"""(\w+)["']?\s*:\s*["']([\w-]+)["']""", text, re.ASCII))
    if "private_key" in text:
        raise ValueError("this is a service account's key; give the web app's config instead")
    if missing := [key for key in ("apiKey", "projectId") if key not in config]:
        raise ValueError(f"this is not a Firebase web config: it has no {' or '.join(missing)}")
    project, region = config["projectId"], config.get("region", DEFAULT_REGION)
    return EMULATORS if project == EMULATORS.id else live_project(project, config["apiKey"], region)
