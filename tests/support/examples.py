"""Deals and decks that several tests of the service use."""

SIMULATE = "/v1/beggar/simulate"
RECORD_DECK = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---"
ENDLESS_DECK = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
QUICK = {"deck": RECORD_DECK}

DEAL = (
    "9C JH 4C 8D 6S 3S 7S 5C 9D 5H 2C 8S JD AD 3C 6H 9H TC 4H 8C KS TH 6D AS QD 2H 7C 2D "
    "QC 4S 7H 5D 8H KC 3D 5S KH 3H AH AC TS QH TD JS 2S QS 7D JC 4D 6C 9S KD"
)
"""Easily won at draw 1 and at draw 3."""
LOST_DEAL = (
    "7D AS 8S JC 4C AC 4H KS 3S 4S 7C AD 5D 8H JS TC 6C 9S TH JD 6S 7S QD 2C QS 8C 9D 3C "
    "QC 3H 9C TS 6D 6H 2S 7H TD JH KC AH 9H 5S 5H 3D 5C KH 8D QH 2D 2H 4D KD"
)
"""Cannot be won at draw 1 or at draw 3."""
