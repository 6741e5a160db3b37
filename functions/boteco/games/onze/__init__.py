"""Onze: contract rummy in six rounds, where the lowest total wins.

Everyone holds eleven cards. A turn is a draw, perhaps the round's whole contract laid down, perhaps
melds extended, and a discard. Between the draw and the discard anyone else may claim the card on
offer. The round ends when a player discards and what they still hold is worth nothing.
"""
