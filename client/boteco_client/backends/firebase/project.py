"""Where a Firebase project's services are."""

import re
from dataclasses import dataclass
from pathlib import Path

from boteco.core.text_files import decode_text

DEFAULT_REGION = "us-central1"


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


EMULATORS = Project(
    id="demo-boteco",
    api_key="demo",
    accounts_url="http://127.0.0.1:9099/identitytoolkit.googleapis.com/v1/accounts",
    token_url="http://127.0.0.1:9099/securetoken.googleapis.com/v1/token",
    command_url=f"http://127.0.0.1:5001/demo-boteco/{DEFAULT_REGION}/command",
    firestore_host="127.0.0.1:8080",
    site="http://127.0.0.1:5000",
    is_emulated=True,
)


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
    if project == EMULATORS.id:
        return EMULATORS
    return Project(
        id=project,
        api_key=config["apiKey"],
        accounts_url="https://identitytoolkit.googleapis.com/v1/accounts",
        token_url="https://securetoken.googleapis.com/v1/token",
        command_url=f"https://{region}-{project}.cloudfunctions.net/command",
        firestore_host="firestore.googleapis.com:443",
        site=f"https://{project}.web.app",
    )
