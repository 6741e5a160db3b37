"""Builds the hosted site. It runs in the development environment.

Code is in folders named by their hash, to be cached for ever. `runtime` (Flutter and Pyodide) and
`library` (the Python that Boteco imports) outlive most releases; `app` is Boteco's own.
"""

import hashlib
import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import flet_web

from boteco.core.models import Json
from boteco.core.release import release_id
from boteco.core.settings import Settings
from boteco.core.site import Site
from tooling import landing_page, programs, sources, web_icons, web_packages
from tooling.shell import ROOT, SITE, WEB, run

_HOSTED = WEB / "hosted"
_FLET = Path(flet_web.__file__).with_name("web")
_COMMON_RUNTIME = "flutter.js pyodide/pyodide.mjs pyodide/pyodide.asm.* pyodide/pyodide-lock.json"
_BROWSER_SPECIFIC = """
main.dart.js main.dart.mjs main.dart.wasm canvaskit/canvaskit.* canvaskit/skwasm*.*
canvaskit/chromium/canvaskit.*
"""
_FLUTTER_ASSETS = "assets/AssetManifest.bin* assets/shaders/* assets/NOTICES"
_NOT_PRECACHED = re.compile(
    r"^(fallback|decks|licences)/|^(icon.png|invitation.jpg)|icon-512|NOTICES|/privacy/"
)


def build(site: Path = SITE, main: Path | None = None) -> None:
    """With `main`, it builds that one-file app in place of Boteco, as a benchmark's baseline."""
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, "site")
        shutil.copytree(sources.ASSETS, stage)
        shutil.copy(WEB / "common" / "push-worker.js", stage / "notices.js")
        shutil.copytree(ROOT / "decks", stage / "decks", ignore=shutil.ignore_patterns("*.md"))
        settings = {key: sources.read_settings()[key] for key in ("region", "recaptcha_site_key")}
        (stage / "settings.json").write_text(json.dumps(settings | {"release": release_id()}))
        _copy_from_flet(_COMMON_RUNTIME, stage / "runtime")
        _empty_package_list(stage / "runtime" / "pyodide" / "pyodide-lock.json")
        browser_specific = _copy_from_flet(_BROWSER_SPECIFIC, stage / "runtime")
        _copy_from_flet(_FLUTTER_ASSETS, stage / "app")
        _pack_python(Path(scratch, "python"), stage, main)
        _bundle(stage / "app", {}, "worker.js", "firebase.js", "guest.js", "app-check.js")
        landing_page.draw_pictures(stage / "app" / "pictures")
        about = Site.of(Settings.model_validate(sources.read_settings()))
        landing_page.write_privacy_pages(stage / "app" / "privacy", about)
        constants: Json = {"browserSpecific": browser_specific, **_download_sizes(stage)}
        constants |= {
            part: _move_to_hashed_folder(stage / part) for part in ("runtime", "library", "app")
        }
        _write_page(stage, constants)
        _bundle(
            stage, constants | {"files": _precache_manifest(stage, constants)}, "service-worker.js"
        )
        (stage / "service-worker.js").rename(stage / "sw.js")  # Browsers have registered this URL.
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(stage, site)


def _copy_from_flet(patterns: str, folder: Path) -> list[str]:
    files = sorted(file for pattern in patterns.split() for file in _FLET.glob(pattern))
    names = [file.relative_to(_FLET).as_posix() for file in files if file.suffix != ".symbols"]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_FLET / name, folder / name)
    return names


def _empty_package_list(lock: Path) -> None:
    """Pyodide fetches its list of packages at every start, and the site installs none of them."""
    lock.write_text(json.dumps(json.loads(lock.read_text()) | {"packages": {}}))


def _pack_python(job: Path, site: Path, main: Path | None) -> None:
    web_packages.unpack(job / "packages")
    if main:
        (job / "app").mkdir()
        shutil.copy(main, job / "app" / "main.py")
    else:
        sources.copy_client(job / "app", without=sources.ONLY_IN_APPS)
    shutil.copy(WEB / "patches" / "dataclass_cache.py", job / "app")
    icons = web_icons.find_icons_used(job / "app")
    web_icons.trim_index(job / "packages", icons)
    web_icons.write_fonts(_FLET / "assets", site / "app" / "assets", icons)
    run(programs.node(), WEB / "tools" / "pack.js", _FLET / "pyodide", job)
    (site / "library").mkdir()
    for name, part in (("stdlib", "library"), ("packages", "library"), ("app", "app")):
        shutil.move(job / f"{name}.zip.txt", site / part)


def _download_sizes(site: Path) -> Json:
    """Returns the sizes of what the progress bar counts."""

    def size(*patterns: str) -> int:
        return sum(file.stat().st_size for pattern in patterns for file in site.glob(pattern))

    return {
        "pythonBytes": size("*/*.zip.txt", "runtime/pyodide/*.wasm"),
        "flutterBytes": size("runtime/main.dart.wasm", "runtime/canvaskit/skwasm.wasm"),
    }


def _write_page(site: Path, constants: Json) -> None:
    bootstrap = (_FLET / "flutter_bootstrap.js").read_text()
    [flutter] = re.findall(r"_flutter\.buildConfig = (\{.*\});", bootstrap)
    _bundle(
        site / "start",
        constants | landing_page.build_constants() | {"flutter": json.loads(flutter)},
        "page.js",
    )
    style = landing_page.css_variables() + (_HOSTED / "landing.css").read_text()
    template = f"<style>{style}</style>{(_HOSTED / 'landing.html').read_text()}"
    script = (
        f'<script src="{_move_to_hashed_folder(site / "start")}/page.js" type="module"></script>'
    )
    page = (site / "index.html").read_text()
    page = re.sub(r"(?s)<!-- start-up.*/start-up -->", lambda _: template + script, page)
    # Link previews need an absolute URL. The Firebase CLI names the project as it deploys.
    if project := os.environ.get("GCLOUD_PROJECT"):
        page = page.replace('"/invitation.jpg"', f'"https://{project}.web.app/invitation.jpg"')
    (site / "index.html").write_text(page)


def _precache_manifest(site: Path, constants: Json) -> list[Json]:
    browser_specific = {f"{constants['runtime']}/{name}" for name in constants["browserSpecific"]}
    names = (file.relative_to(site).as_posix() for file in _files_in(site))
    cached = [
        name for name in names if name not in browser_specific and not _NOT_PRECACHED.search(name)
    ]
    revisions = {name: None if "hashed/" in name else _hash(site, site / name) for name in cached}
    # Hosting makes this file, so a device fetches it again whenever the page or a setting changes.
    revisions["__/firebase/init.json"] = _hash(site, site / "index.html", site / "settings.json")
    return [{"url": f"/{name}", "revision": revision} for name, revision in revisions.items()]


def _bundle(folder: Path, constants: Json, *files: str) -> None:
    esbuild = (programs.node(), programs.node_modules() / "esbuild" / "bin" / "esbuild")
    options = ("--bundle", "--minify", "--format=esm", "--loader:.py=text", "--log-level=warning")
    output = (f"--define:BUILD={json.dumps(constants)}", f"--outdir={folder}")
    run(*esbuild, *(_HOSTED / file for file in files), *options, *output)


def _move_to_hashed_folder(folder: Path) -> str:
    name = f"hashed/{folder.name}-{_hash(folder, *_files_in(folder))}"
    (folder.parent / "hashed").mkdir(exist_ok=True)
    folder.rename(folder.parent / name)
    return name


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _hash(folder: Path, *files: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(bytes(file.relative_to(folder)) + file.read_bytes())
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    build()
    print(f"Built {SITE.relative_to(ROOT)}.")
