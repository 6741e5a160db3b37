"""Cuts Flet's 8,000 icons and their font down to those that the client uses."""

import json
import re
import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from boteco_client.ui.widgets import theme

# Flutter uses these in the menu over selected text.
_FLUTTER_ICONS = ("ARROW_BACK", "MORE_VERT")
_FONTS = [
    {"family": theme.ICONS, "fonts": [{"asset": "fonts/icons.otf"}]},
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
]


def find_icons_used(folder: Path) -> set[str]:
    text = "".join(source.read_text(encoding="utf-8") for source in folder.rglob("*.py"))
    if re.search(r"\bft\.Icons\b(?!\.)", text):
        raise SystemExit("Write each icon as ft.Icons.NAME, or the hosted site will not have it.")
    return {*re.findall(r"\bIcons\.([A-Z]\w+)", text), *_FLUTTER_ICONS}


def trim_index(packages: Path, names: set[str]) -> None:
    index = packages / "flet" / "controls" / "material" / "icons.json"
    numbers = json.loads(index.read_text())
    index.write_text(json.dumps({name: numbers[name] for name in sorted(names)}))


def write_fonts(flet_assets: Path, assets: Path, names: set[str]) -> None:
    """Flutter waits for every font in its manifest, and Flet's lists a megabyte more."""
    (assets / "fonts").mkdir(parents=True)
    (assets / "FontManifest.json").write_text(json.dumps(_FONTS))
    shutil.copy(flet_assets / "fonts" / "roboto.woff2", assets / "fonts")
    font = TTFont(flet_assets / "fonts" / "MaterialIcons-Regular.otf", recalcTimestamp=False)
    points = {glyph: point for point, glyph in font.getBestCmap().items()}
    glyphs = (
        name.lower() if name.lower() in points else f"{name.lower()}_baseline" for name in names
    )
    subsetter = subset.Subsetter(subset.Options(layout_features=[]))
    subsetter.populate(unicodes=[ord(theme.MUG), *(points[glyph] for glyph in glyphs)])
    subsetter.subset(font)
    font.save(assets / "fonts" / "icons.otf")
