"""The search for patterns of positions that no move leaves, which prove a loss."""
