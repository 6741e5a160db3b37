"""Makes the client's fallback fonts, with which names in any script show without the internet.

Needs Debian's fonts-noto-core and fonts-wqy-microhei, and the emoji file of the npm package
@fontsource/noto-color-emoji. Run it in the development environment, from `scripts`:

    python -m tooling.fonts noto-color-emoji-emoji-400-normal.woff2
"""

import sys
import tempfile
from pathlib import Path

from fontTools import merge, subset

from tooling.shell import ROOT

TARGET = ROOT / "client" / "boteco_client" / "assets" / "fallback"
NOTO = Path("/usr/share/fonts/truetype/noto")
CJK = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
SCRIPTS = """
Adlam Arabic Armenian Bengali CanadianAboriginal Cherokee Devanagari Ethiopic Georgian Gujarati
Gurmukhi Hebrew Kannada Khmer Lao Malayalam Math MeeteiMayek Mongolian Myanmar NKo OlChiki Oriya
Sinhala Symbols Symbols2 Syriac Tamil Telugu Thaana Thai Tifinagh Yi
"""


def shrink(source: Path, name: str) -> None:
    keep = ["--unicodes=*", "--layout-features=*", "--name-IDs=*", "--font-number=0"]
    drop = ["--no-hinting", "--drop-tables+=SVG,FFTM,vhea,vmtx"]
    output = ["--flavor=woff2", f"--output-file={TARGET / name}.woff2"]
    subset.main([str(source), *keep, *drop, *output])


def shrink_noto_sans() -> None:
    """Flutter expects Devanagari in it, as Google Fonts has it."""
    with tempfile.NamedTemporaryFile(suffix=".ttf") as merged:
        parts = [str(NOTO / f"NotoSans{script}-Regular.ttf") for script in ("", "Devanagari")]
        merge.Merger().merge(parts).save(merged.name)
        shrink(Path(merged.name), "notosans")


if __name__ == "__main__":
    TARGET.mkdir(parents=True, exist_ok=True)
    shrink_noto_sans()
    for family in ("NotoSerifTibetan", *(f"NotoSans{s}" for s in SCRIPTS.split())):
        shrink(NOTO / f"{family}-Regular.ttf", family.lower())
    shrink(CJK, "cjk")
    shrink(Path(sys.argv[1]), "notocoloremoji")
