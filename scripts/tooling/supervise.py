"""Runs the emulators, and at their end stops whatever they started.

The Functions emulator starts a Python process for each concurrent request and leaves them running.
"""

import signal
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

import psutil

_GRACE_SECONDS = 15


def supervise(command: list[str]) -> int:
    asked_to_stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: asked_to_stop.set())
    program = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace")
    has_failed = threading.Event()
    threading.Thread(target=_forward_output, args=(program.stdout, has_failed), daemon=True).start()
    # Children are recorded while it runs, because an orphan can no longer be traced to it.
    started: set[psutil.Process] = set()
    while program.poll() is None and not (asked_to_stop.is_set() or has_failed.is_set()):
        asked_to_stop.wait(0.5)
        started = {each for each in started if each.is_running()}
        started.update(psutil.Process().children(recursive=True))
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(_GRACE_SECONDS)
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    if has_failed.is_set():
        return 1
    return 0 if asked_to_stop.is_set() else program.wait()


def _forward_output(lines: Iterable[str], has_failed: threading.Event) -> None:
    """The Firebase CLI says that it is ready even when no function would load."""
    has_function = False
    for line in lines:
        has_function |= "http function initialized" in line
        if "All emulators ready" in line and not has_function:
            print("The function did not load, so the emulators are stopping.", flush=True)
            has_failed.set()
            return
        print(line, end="", flush=True)


if __name__ == "__main__":
    sys.exit(supervise(sys.argv[1:]))
