"""Reads a deck, or two hands, as people write them. `files` reads files of them."""

from solver.beggar.decks._deck import MAX_CARDS, SPLITS, read_deck

__all__ = ["MAX_CARDS", "SPLITS", "read_deck"]
