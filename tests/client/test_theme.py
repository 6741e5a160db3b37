import pytest

from boteco_client.ui.widgets import theme as t

DARK = [t.NIGHT, t.WOOD, t.WOOD_LIGHT, t.SLATE]
INKS = [t.CHALK, t.CHALK_DIM, t.ACCENT, t.DEALER_RED, t.MADE]
PAIRS = [
    *((ink, ground) for ink in INKS for ground in DARK),
    *((ink, t.FELT) for ink in (t.CHALK, t.ACCENT)),
    *((t.NIGHT, ground) for ground in (t.ACCENT, t.CHALK, t.DEALER_RED)),
    *((ink, t.PAPER) for ink in (t.INK, t.CARD_RED, t.CARD_BLUE, t.CARD_GREEN)),
    *((t.text_color_on(ground), ground) for ground in (*t.PARTY_COLORS.values(), t.PARTY_NEUTRAL)),
]


def luminance(color):
    channels = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize(("ink", "ground"), PAIRS)
def test_text_meets_wcag_aa_contrast(ink, ground):
    darker, lighter = sorted(map(luminance, (ink, ground)))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
