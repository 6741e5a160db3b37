"""scripts/build-web: the client as a static site, in build/web.

Code is in folders named by their hash, to be cached for good: `runtime` (Flutter, Pyodide and the
packages) outlives most releases, and `app` is Boteco's own.
"""

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from tooling import programs, sources, venvs, web_packages
from tooling.shell import ROOT, TOOLS, once, run

SITE = ROOT / "build" / "web"
WEB = ROOT / "client" / "web"
_FLUTTER = (
    "flutter.js main.dart.js main.dart.mjs main.dart.wasm assets/AssetManifest.bin* "
    "assets/shaders/* assets/fonts/* canvaskit/canvaskit.* canvaskit/skwasm*.* "
    "canvaskit/chromium/canvaskit.* "
    "pyodide/pyodide.mjs pyodide/pyodide.asm.* pyodide/pyodide-lock.json assets/NOTICES"
)
# Flutter waits for every font in its manifest, and Flet's lists a megabyte that Boteco never uses.
_FONTS = [
    {"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]},
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
]


def build(site: Path = SITE, main: Path = sources.MAIN) -> None:
    programs.firebase_cli()
    flet_web = next(venvs.for_development().parent.glob("lib/*/site-packages/flet_web/web"))
    runtime, recipe = TOOLS / "web-runtime", [venvs.PINS, WEB / "compile.mjs", Path(__file__)]
    recipe.append(Path(web_packages.__file__))
    once(runtime, recipe, "Preparing the web runtime", lambda: _build_runtime(flet_web, runtime))
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, "site")
        shutil.copytree(sources.ASSETS, stage)
        shutil.copytree(runtime, stage / "runtime", ignore=shutil.ignore_patterns(".*"))
        shutil.copytree(ROOT / "decks", stage / "decks", ignore=shutil.ignore_patterns("*.md"))
        _build_app(flet_web, main, stage / "app")
        names = {part: _name_by_hash(stage / part) for part in ("runtime", "app")}
        _write_page(flet_web, stage, names)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(stage, site)


def _build_runtime(flet_web: Path, runtime: Path) -> None:
    shutil.rmtree(runtime, ignore_errors=True)
    for file in (file for pattern in _FLUTTER.split() for file in flet_web.glob(pattern)):
        if file.suffix != ".symbols":
            target = runtime / file.relative_to(flet_web)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
    (runtime / "assets" / "FontManifest.json").write_text(json.dumps(_FONTS))
    with tempfile.TemporaryDirectory() as scratch:
        packages, stdlib = Path(scratch, "packages"), Path(scratch, "stdlib")
        web_packages.unpack(packages)
        with zipfile.ZipFile(flet_web / "pyodide" / "python_stdlib.zip") as archive:
            archive.extractall(stdlib)
        web_packages.trim_stdlib(stdlib)
        stdlib_zip = runtime / "stdlib.zip"
        _compile(flet_web, packages, runtime / "packages.zip", stdlib, stdlib_zip)


def _build_app(flet_web: Path, main: Path, app: Path) -> None:
    _bundle(app, "worker.js", "firebase.js", "app-check.js")
    with tempfile.TemporaryDirectory() as scratch:
        sources.copy_client(Path(scratch), main)
        _compile(flet_web, Path(scratch), app / "app.zip")


def _write_page(flet_web: Path, site: Path, names: dict[str, str]) -> None:
    bootstrap = (flet_web / "flutter_bootstrap.js").read_text()
    [flutter] = re.findall(r"_flutter\.buildConfig = (\{.*\});", bootstrap)
    facts = json.dumps(names | {"flutter": json.loads(flutter), "words": _words("app", "action")})
    _bundle(site / "start", "page.js", flags=(f"--define:BUILD={facts}",))
    scripts = f"{names['runtime']}/flutter.js", f"{_name_by_hash(site / 'start')}/page.js"
    tags = "".join(f'<script src="{script}" defer></script>' for script in scripts)
    index = site / "index.html"
    index.write_text(re.sub(r"(?s)<!-- start-up.*/start-up -->", tags, index.read_text()))
    settings = {key: sources.settings()[key] for key in ("region", "recaptcha_site_key")}
    (site / "settings.json").write_text(json.dumps(settings))


def _words(*sections: str) -> object:
    """By the project's own Python, as this one may have nothing installed."""
    script = (
        f"import json, boteco_client.locales as it; print(json.dumps(it.for_scripts(*{sections})))"
    )
    return json.loads(subprocess.check_output([venvs.for_development() / "python", "-c", script]))


def _bundle(folder: Path, *files: str, flags: tuple[str, ...] = ()) -> None:
    esbuild = (programs.node(), ROOT / "node_modules" / "esbuild" / "bin" / "esbuild")
    options = ("--bundle", "--minify", "--format=esm", "--log-level=warning", f"--outdir={folder}")
    run(*esbuild, *(WEB / file for file in files), *options, *flags)


def _compile(flet_web: Path, *folders_and_zips: Path) -> None:
    run(programs.node(), WEB / "compile.mjs", flet_web / "pyodide", *folders_and_zips)


def _name_by_hash(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(bytes(file.relative_to(folder)) + file.read_bytes())
    name = f"hashed/{folder.name}-{digest.hexdigest()[:12]}"
    (folder.parent / "hashed").mkdir(exist_ok=True)
    folder.rename(folder.parent / name)
    return name


if __name__ == "__main__":
    build()
    print(f"Built {SITE.relative_to(ROOT)}.")
