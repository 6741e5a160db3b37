"""Mentiroso: be the first to get rid of your cards, honestly or not.

The leader puts cards face down and names a rank. Each next player adds cards, claiming the same
rank, or challenges the last batch. The liar, or else the challenger, takes the pile and leads.
A play that empties a hand must be accepted or challenged before it wins.
"""
