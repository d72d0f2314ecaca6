"""The games: cards, plain rules, notations, compiled kernels and analysis."""
