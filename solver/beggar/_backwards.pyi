from solver.beggar.hands import Hands

def deals_before(hands: Hands, least_cards: int, most_positions: int) -> dict[Hands, int]:
    """The even deals whose games reach `hands` after at least `least_cards`, each with that
    number of cards. The search ends early on seeing `most_positions`."""
