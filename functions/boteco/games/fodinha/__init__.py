"""Fodinha: bid the tricks you will take. Each trick off costs a life, and the last one alive wins.

The dealer deals and turns up a card, the vira. The next rank above it is the manilha, which beats
everything. Everyone bids, the dealer last, and then plays one card to each trick; nobody has to
follow suit. Hands grow by one card each round while the pack allows, shrink back to one, and grow
again. The house rules in `moves.Options` vary all of this.
"""
