"""Servers that the tests start, on loopback, and always stop."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BOTECO = Path(sys.executable).with_name("boteco")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def run_server(command, log, ready, *, seconds=180, **options):
    """Yields the process once it has printed `ready`, or once `ready()` holds."""
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        deadline = time.monotonic() + seconds
        while not (ready() if callable(ready) else ready in log.read_text()):
            alive = process.poll() is None and time.monotonic() < deadline
            assert alive, f"{command} did not start:\n{log.read_text()}"
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def play_server(folder, *arguments, port=None, boteco=BOTECO, logs=None):
    """Yields the address of `boteco play`, which must log `logs`, or else no exception."""
    port, log = port or free_port(), folder / "play.log"
    command = [boteco, "play", "--no-browser", "--port", str(port), *arguments]
    with run_server(command, log, "Boteco is open", cwd=folder):
        yield f"http://127.0.0.1:{port}"
    assert logs in log.read_text() if logs else "Traceback" not in log.read_text(), log.read_text()


@contextmanager
def emulator_suite(folder):
    busy = [port for port in (9099, 8080, 5001, 5000) if is_listening(port)]
    assert not busy, f"The tests start their own emulators, and ports {busy} are taken."
    subprocess.run([ROOT / "scripts" / "build-web"], check=True)
    command = [ROOT / "scripts" / "emulators"]
    with run_server(command, folder / "emulators.log", "All emulators ready"):
        yield


@contextmanager
def function_server(folder, *, source=ROOT / "functions", python=sys.executable, port=None):
    """The address and process of the function under functions-framework, on the emulators."""
    port = port or free_port()
    env = os.environ | {
        "GCLOUD_PROJECT": "demo-boteco",
        "FIREBASE_CONFIG": '{"projectId": "demo-boteco"}',
        "FIRESTORE_EMULATOR_HOST": "127.0.0.1:8080",
        "FIREBASE_AUTH_EMULATOR_HOST": "127.0.0.1:9099",
        "THREADS": "16",
    }
    serve = ["--target=command", "--host=127.0.0.1", f"--port={port}"]
    command = [python, "-m", "functions_framework", *serve]
    log = folder / f"function-{port}.log"
    with run_server(command, log, lambda: is_listening(port), cwd=source, env=env) as process:
        try:
            yield f"http://127.0.0.1:{port}", process
        finally:  # Asked politely, gunicorn waits half a minute for idle connections.
            kill_with_children(process)


def kill_with_children(process):
    if process.poll() is None:
        parent = psutil.Process(process.pid)
        for each in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def install(venv, *packages, python=sys.executable):
    """Returns the Python of an environment that holds these packages and nothing else."""
    uv = Path(sys.executable).with_name("uv")
    if not venv.exists():
        subprocess.run([uv, "venv", "-q", "--python", python, venv], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--no-config", "--python", venv, *packages], check=True
    )
    return venv / "bin" / "python"


def boteco(*arguments):
    done = subprocess.run([BOTECO, *arguments], capture_output=True, text=True, timeout=60)
    assert "Traceback" not in done.stderr
    return done
