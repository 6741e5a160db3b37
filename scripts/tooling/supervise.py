"""Runs a program, and at its end stops whatever it started.

The Functions emulator starts a Python process for each concurrent request and leaves them running.
"""

import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_GRACE_SECONDS = 15


def supervise(command: list[str]) -> int:
    asked_to_stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: asked_to_stop.set())
    program = subprocess.Popen(command)
    # Noted while it runs, because an orphan no longer says whose child it was.
    started: set[psutil.Process] = set()
    while program.poll() is None and not asked_to_stop.is_set():
        asked_to_stop.wait(0.5)
        started = {each for each in started if each.is_running()}
        started.update(psutil.Process().children(recursive=True))
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(_GRACE_SECONDS)
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return 0 if asked_to_stop.is_set() else program.wait()


if __name__ == "__main__":
    sys.exit(supervise(sys.argv[1:]))
