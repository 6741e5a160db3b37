"""One visit to a Firebase project, with the requests that a player's browser would make."""

from dataclasses import dataclass, field

import httpx

from boteco.core.models import Json
from boteco_admin.doctor.addresses import rest_urls
from boteco_admin.doctor.game import Player
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase_errors import answer_from, json_object

# A cold function can take many seconds.
TIMEOUT_SECONDS = 40


@dataclass
class Visit:
    """Each check fills in what the later ones need."""

    project: Project
    http: httpx.Client
    web_config: Json = field(default_factory=dict)
    site_settings: Json = field(default_factory=dict)
    deployed: Json = field(default_factory=dict)
    """What the function says of itself."""
    app_check_token: str | None = None
    operator_token: str | None = None
    guests: list["Guest"] = field(default_factory=list)
    table: str | None = None

    @property
    def documents_url(self) -> str:
        return f"{rest_urls(self.project).database}/documents"

    def request(
        self, method: str, url: str, body: Json | None = None, *, id_token: str | None = None
    ) -> httpx.Response:
        """It names the site as a page does, because an API key may be restricted to some sites."""
        headers = {"Origin": self.project.site, "Referer": f"{self.project.site}/"}
        if id_token:
            headers["Authorization"] = f"Bearer {id_token}"
        # The landing page signs in with no App Check token, so a request to Auth has none.
        if self.app_check_token and url.startswith((self.project.command_url, self.documents_url)):
            headers["X-Firebase-AppCheck"] = self.app_check_token
        return self.http.request(method, url, json=body, headers=headers)

    def ask_auth(self, method: str, **fields: object) -> httpx.Response:
        url = f"{self.project.accounts_url}:{method}?key={self.project.api_key}"
        return self.request("POST", url, fields)


@dataclass
class Guest(Player):
    visit: Visit
    id_token: str

    def request(self, method: str, url: str, body: Json | None = None) -> httpx.Response:
        return self.visit.request(method, url, body, id_token=self.id_token)

    def deliver(self, command: Json) -> Json:
        reply = self.request("POST", self.visit.project.command_url, {"data": command})
        return answer_from(reply.status_code, reply.text)


def error_in(reply: httpx.Response) -> str:
    """Returns Google's own words, or else the status. A query's error comes in a list."""
    match json_object(reply.text.strip().removeprefix("[").removesuffix("]")):
        case {"error": {"message": str(message)}}:
            return " ".join(message.split())
    return f"status {reply.status_code}"
