import subprocess
import sys

import pytest

from tests.support.processes import ROOT

LOADED = "functions[us-central1-command]: http function initialized"


@pytest.mark.parametrize(("first_line", "status"), [(LOADED, 0), ("Failed to load function", 1)])
def test_the_emulators_are_reported_ready_only_if_the_function_loaded(first_line, status):
    script = f"import time; print({first_line!r}, 'All emulators ready', sep='\\n'); time.sleep(1)"
    command = [sys.executable, ROOT / "scripts/tooling/supervise.py", sys.executable, "-uc", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert done.returncode == status
    assert ("All emulators ready" in done.stdout) == (status == 0)
