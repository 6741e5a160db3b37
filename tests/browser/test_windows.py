import os

import pytest

from tests.support.processes import play_server

# Python does this on Windows for each extension that the registry names.
REGISTRY = """
import mimetypes
for extension in (".html", ".js", ".json", ".mjs", ".wasm"):
    mimetypes.add_type("text/plain", extension)
"""


@pytest.mark.thorough
def test_the_app_loads_where_the_registry_calls_scripts_text(new_user, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(REGISTRY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with play_server(tmp_path, "--data", tmp_path) as site:
        ana = new_user(site)
        ana.type("Your name", "Ana")
        ana.press("Fodinha: With friends")
        ana.button("Open the table").wait_for()
