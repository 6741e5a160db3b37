"""Fodinha: predict your tricks; each one you are off costs a life; the last alive wins.

The dealer deals and turns up the vira, whose next rank is the manilha and beats everything.
Everyone bids, the dealer last, then plays a card a trick; nobody has to follow suit. Hands grow
by one card a round while the pack allows, shrink back to one, and grow again. House rules vary
all of this: see `moves.Options`.
"""
