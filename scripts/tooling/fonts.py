"""Makes the fallback fonts, which show names in any script with no internet, and adjusts Barlow.

Needs Debian's fonts-noto-core and fonts-wqy-microhei, and the emoji file of the npm package
@fontsource/noto-color-emoji. Run it in the development environment, from `scripts`:

    python -m tooling.fonts noto-color-emoji-emoji-400-normal.woff2
"""

import sys
import tempfile
from pathlib import Path

from fontTools import merge, subset, ttLib
from fontTools.ttLib.tables._g_l_y_f import Glyph

from tooling.shell import ROOT

TARGET = ROOT / "client" / "boteco_client" / "assets" / "fallback"
GAP_UNDER_DOT = 125
"""In thousandths of the font size. With Barlow's own gap, a small bold i reads as an l."""
NOTO = Path("/usr/share/fonts/truetype/noto")
CJK = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
SCRIPTS = """
Adlam Arabic Armenian Bengali CanadianAboriginal Cherokee Devanagari Ethiopic Georgian Gujarati
Gurmukhi Hebrew Kannada Khmer Lao Malayalam Math MeeteiMayek Mongolian Myanmar NKo OlChiki Oriya
Sinhala Symbols Symbols2 Syriac Tamil Telugu Thaana Thai Tifinagh Yi
"""


def write_subset(source: Path, name: str) -> None:
    keep = ["--unicodes=*", "--layout-features=*", "--name-IDs=*", "--font-number=0"]
    drop = ["--no-hinting", "--drop-tables+=SVG,FFTM,vhea,vmtx"]
    output = ["--flavor=woff2", f"--output-file={TARGET / name}.woff2"]
    subset.main([str(source), *keep, *drop, *output])


def write_noto_sans() -> None:
    """Flutter expects Devanagari in it, as Google Fonts has it."""
    with tempfile.NamedTemporaryFile(suffix=".ttf") as merged:
        parts = [str(NOTO / f"NotoSans{script}-Regular.ttf") for script in ("", "Devanagari")]
        merge.Merger().merge(parts).save(merged.name)
        write_subset(Path(merged.name), "notosans")


def adjust_barlow(path: Path) -> None:
    font = ttLib.TTFont(path)
    glyphs = font["glyf"]
    for letter in (glyphs["i"], glyphs["j"]):
        dot = range(letter.endPtsOfContours[0] + 1)
        bottom = min(letter.coordinates[point][1] for point in dot)
        rise = font["OS/2"].sxHeight + GAP_UNDER_DOT - bottom
        for point in dot:
            x, y = letter.coordinates[point]
            letter.coordinates[point] = x, y + rise
        letter.removeHinting()
    glyphs[".notdef"] = Glyph()  # Otherwise an emoji is a box until its font has loaded.
    font.save(path)


if __name__ == "__main__":
    for barlow in TARGET.parent.glob("fonts/barlow-*.woff2"):
        adjust_barlow(barlow)
    TARGET.mkdir(parents=True, exist_ok=True)
    write_noto_sans()
    for family in ("NotoSerifTibetan", *(f"NotoSans{s}" for s in SCRIPTS.split())):
        write_subset(NOTO / f"{family}-Regular.ttf", family.lower())
    write_subset(CJK, "cjk")
    write_subset(Path(sys.argv[1]), "notocoloremoji")
