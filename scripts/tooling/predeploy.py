"""Stops a deploy that would expose the push key, or shut every player out."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

_PLAIN_KEY = re.compile(r"^\s*(export\s+)?BOTECO_PUSH_KEY\s*=", re.MULTILINE)


def find_mistakes(functions: Path, project: str) -> Iterator[str]:
    for file in (functions / ".env", functions / f".env.{project}"):
        if file.exists() and _PLAIN_KEY.search(file.read_text(encoding="utf-8-sig")):
            yield (
                f"functions/{file.name} holds BOTECO_PUSH_KEY, which anyone who can view the "
                "project could then read. Paste its value into\n"
                f"  npx firebase functions:secrets:set BOTECO_PUSH_KEY --project {project}\n"
                "and delete that line. Keep the line with BOTECO_PUSH_CONTACT."
            )
    settings = tomllib.loads((functions / "settings.toml").read_text(encoding="utf-8-sig"))
    if settings.get("enforce_app_check") and not settings.get("recaptcha_site_key"):
        yield (
            "functions/settings.toml sets enforce_app_check with no recaptcha_site_key, so every "
            "command would be refused. See App Check in docs/deploying.md."
        )
