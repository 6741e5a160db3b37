"""Reactions are sent as emoji, but drawn as SVG to need no font."""

from boteco_client.ui.widgets.theme import CARD_GOLD, INK, PAPER, svg

_YELLOW, _TEAR = "#ffcf3f", "#4db5ff"
_HEAD = f'<circle cx="50" cy="50" r="45" fill="{_YELLOW}"/>'
_STROKE = f'fill="none" stroke="{INK}" stroke-width="6" stroke-linecap="round"'
_SKIN = f'fill="{_YELLOW}" stroke="#9a6a00" stroke-width="3" stroke-linejoin="round"'
_PALM = f'<path d="M30 88Q16 70 26 48L52 16Q62 10 64 20Q76 16 74 30Q86 30 80 44L58 82Z" {_SKIN}/>'

_DRAWINGS = {
    "👍": f'<path d="M30 46L46 26L50 8Q66 8 62 40H84Q94 44 88 56L80 84Q78 90 70 90H30Z" {_SKIN}/>'
    '<rect x="8" y="44" width="20" height="48" rx="4" fill="#2f7fd6"/>',
    "😂": f'{_HEAD}<path d="M24 42q9-12 18 0M58 42q9-12 18 0" {_STROKE}/>'
    f'<path d="M24 56H76Q72 84 50 84T24 56Z" fill="{INK}"/>'
    f'<path d="M30 59H70L67 67H33Z" fill="{PAPER}"/>'
    f'<path d="M20 44Q-4 56 4 68Q18 74 20 44ZM80 44Q104 56 96 68Q82 74 80 44Z" fill="{_TEAR}"/>',
    "😱": f'{_HEAD}<path d="M8 34A45 45 0 0 1 92 34Z" fill="{_TEAR}"/>'
    + "".join(
        f'<circle cx="{x}" cy="42" r="12" fill="{PAPER}"/><circle cx="{x}" cy="42" r="4"/>'
        for x in (33, 67)
    )
    + f'<ellipse cx="50" cy="73" rx="11" ry="15" fill="{INK}"/>',
    "🤔": f'{_HEAD}<path d="M22 28q10-10 20-2M58 34h18M38 64l24 4" {_STROKE}/>'
    '<circle cx="35" cy="42" r="5"/><circle cx="67" cy="46" r="5"/>'
    f'<path d="M16 96V70Q22 62 26 76H56Q62 84 44 86V96Z" {_SKIN}/>',
    "👏": f'<g transform="translate(14 6)">{_PALM}</g><g transform="translate(-6 2)">{_PALM}</g>'
    f'<path d="M10 30L3 24M20 18L15 8M32 12V3" stroke="{CARD_GOLD}" stroke-width="5"/>',
    "🍺": '<path d="M68 42H88V74H68" fill="none" stroke="#c9b896" stroke-width="8"/>'
    f'<rect x="16" y="28" width="54" height="66" rx="7" fill="{CARD_GOLD}"/>'
    '<path d="M32 48V82M54 48V82" stroke="#b97f14" stroke-width="5"/>'
    '<path d="M16 40Q2 26 20 18Q28 2 44 12Q64 2 68 18Q84 28 68 40Z" '
    f'fill="{PAPER}" stroke="#c9b896" stroke-width="3"/>',
}
REACTIONS = {emoji: svg(100, 100, drawing) for emoji, drawing in _DRAWINGS.items()}
REACTION_NAMES = dict(
    zip(REACTIONS, ("nice", "laugh", "shock", "hmm", "bravo", "cheers"), strict=True)
)
SPEAKING = svg(
    100,
    100,
    f'<path d="M22 12H78Q96 12 96 30V52Q96 70 78 70H46L20 94V70Q4 68 4 52V30Q4 12 22 12Z" '
    f'fill="{PAPER}" stroke="{INK}" stroke-width="4"/>'
    + "".join(f'<circle cx="{x}" cy="41" r="7" fill="{INK}"/>' for x in (28, 50, 72)),
)
