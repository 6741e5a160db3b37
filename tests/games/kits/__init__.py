"""What the generic suite must be told about each game, in a module of the game's name.

A kit is written from the rules and the state, never from the views, which are what is on trial:

- `OPTIONS`: a Hypothesis strategy of house rules.
- `check_cards(state, record)`: asserts that no card was lost or doubled.
- `attempts(state, chance)`: moves to try, legal or not.
- `redeal(record, state, seat, chance)`: the same public game with all that `seat` cannot see dealt
  again. A seat of None is a spectator.
- `EXAMPLES_THAT_END`, if whole games are too long to play the usual number.
"""

import json
import re
from importlib import import_module


def kit_for(game):
    return import_module(f"{__name__}.{game}")


def permuted(cards, hidden, rng):
    """The same cards, with those that are hidden shuffled among their own places."""
    pool = [card for card in cards if card in hidden]
    rng.shuffle(pool)
    return [pool.pop() if card in hidden else card for card in cards]


def relabelled(record, kinds, rng):
    """The record with the cards of each kind swapped among themselves, wherever they are named."""
    swaps = {}
    for cards in kinds:
        swaps.update(zip(cards, rng.sample(cards, len(cards)), strict=True))
    text = re.sub(r'"(\w+)"', lambda word: f'"{swaps.get(word[1], word[1])}"', json.dumps(record))
    return json.loads(text)
