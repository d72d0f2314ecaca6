"""Beggar-My-Neighbour: reading decks, playing one, surveying many and hunting for long ones."""
