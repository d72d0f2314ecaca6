"""Klondike: the rules, and the search and advice built on them."""
