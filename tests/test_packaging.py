import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.processes import ROOT, serving

UV = Path(sys.executable).with_name("uv")


def test_the_wheel_runs_from_any_folder_with_its_assets(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    [wheel], venv = tmp_path.glob("*.whl"), tmp_path / "venv"
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, venv], check=True)
    pins = ROOT / "requirements-dev.txt"
    subprocess.run([UV, "pip", "install", "-q", "--python", venv, "-c", pins, wheel], check=True)
    boteco = venv / "bin" / "boteco"

    case = ROOT / "tests/cases/fodinha-queen-is-below-jack.json"
    assert "Bia takes the trick" in subprocess.check_output(
        [boteco, "replay", case], cwd=tmp_path, text=True
    )
    with serving(tmp_path, "--data", "data", boteco=boteco) as site:
        for font in ("fonts/barlow-bold.woff2", "assets/fonts/notosansjp/v1/any.woff2"):
            reply = httpx.get(f"{site}/{font}", follow_redirects=True, trust_env=False, timeout=30)
            assert reply.content.startswith(b"wOF2")
