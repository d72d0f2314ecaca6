"""Games with unseen cards: their layouts, and proofs that every layout is lost."""
