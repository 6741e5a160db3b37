"""A kit tells the tests that run on every game what they need to know about one.

Each is a module named after its game. It works from the rules and the state, never from the views,
because the views are what is being tested. It provides:

- `OPTIONS`: a Hypothesis strategy of house rules.
- `assert_cards_conserved(state, record)`: fails if a card was lost or doubled.
- `candidate_moves(state, rng)`: moves to try, legal or not.
- `redeal(record, state, seat, rng)`: a record of the same public game, in which every card that
  `seat` cannot see is dealt again. A seat of None is a spectator.
- `WHOLE_GAME_EXAMPLES` (optional): how many whole games to play, if they are long.
"""

import json
import re
from importlib import import_module


def kit_for(game):
    return import_module(f"{__name__}.{game}")


def shuffle_hidden(cards, hidden, rng):
    """Shuffles the hidden cards among their own positions, and leaves the others in place."""
    pool = [card for card in cards if card in hidden]
    rng.shuffle(pool)
    return [pool.pop() if card in hidden else card for card in cards]


def swap_cards(record, groups, rng):
    """Swaps the cards of each group among themselves, everywhere in a record."""
    swaps = {}
    for cards in groups:
        swaps.update(zip(cards, rng.sample(cards, len(cards)), strict=True))
    text = re.sub(r'"(\w+)"', lambda word: f'"{swaps.get(word[1], word[1])}"', json.dumps(record))
    return json.loads(text)
