"""Rôti: in turn, draw a card from a deck that someone wrote, and do what it says. Nobody wins.

Cards are templates, filled in as they are drawn. Roles and rules stay in force until the deck
ends, and then the table may go again.
"""
