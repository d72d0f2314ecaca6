"""Games for the page's tests, as the fields of an address."""

# 9C, 5C, AD, 4H, 6D, 2H and 2D are face up, and the stock begins QC 4S 7H.
FRESH = (
    "deal=k1.9C.JH-5C.4C9D-AD.8D5H3C-4H.6S2C6H8C-6D.3S8S9HKSAS-2H.7SJDTCTHQD7C-2D"
    ".QC4S7H5D8HKC3D5SKH3HAHACTSQHTDJS2SQS7DJC4D6C9SKD.0.0.1"
)
# The same, as its player first sees it.
UNSEEN = (
    "deal=k1.9C.XX-5C.XXXX-AD.XXXXXX-4H.XXXXXXXX-6D.XXXXXXXXXX-2H.XXXXXXXXXXXX-2D"
    f".{'XX' * 24}.0.0.1"
)
# 9D, 3C and 5H have been named, as they turn up under AD and 4H.
NAMED = UNSEEN.replace("XXXXXX-4H", "XX5H3C-4H").replace("XXXX-AD", "XX9D-AD")
# The queen of hearts keeps the win by going to column 4, and the queen of diamonds loses it.
ON_THE_BRINK = "deal=kpat:1&draw=3&moves=" + ".".join(
    f"AH-f JD-t3 draw 4D-t6 AC-f {'draw ' * 7} recycle {'draw ' * 7} 2H-f draw recycle draw 3S-t6 "
    "draw draw draw 8S-t4 draw draw TC-t3 9D-t3 QC-t4 KH-t1".split()
)
# The queen of hearts can go home, or onto either black king. The queen of spades can go home.
CHOICE = "deal=k1.KS.KC.KH-QH.QS.0.0.0.0.0.QCKDJHJS.1"
# It is won in a few moves, one of which turns the waste over.
ENDING = "deal=k1.KH.QH.JH.TH.0.0.0.0.8H9H.KCKD7HKS.1"
ENDLESS_DECK = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"

# A table after some forty moves, and each tap that enters it on a phone, from the first screen.
# A pair is a list and the choice from it, which take two taps.
MID_GAME = (
    "deal=k1.KSQHJCTD9S.6S5D.XX-9C8H7C.XXXX-QCJDTS.XXXXXXXX-4C.XXXXXXXXXX-KD.XXXXXXXXXX-7H6C"
    f".{'XX' * 9}.{'XX' * 5}3D.AH2S.1&draw=3"
)
MID_GAME_TAPS = [
    *["My own game", "In mid-game"],
    *["king", "king of spades", "queen of hearts", "jack of clubs"],
    *["10 of diamonds", "9 of spades"],
    *["0 face down", "6", "6 of spades", "5 of diamonds"],
    *["1 face down", "9", "9 of clubs", "8 of hearts", "7 of clubs"],
    *["2 face down", "queen", "queen of clubs", "jack of diamonds", "10 of spades"],
    *["4", "4 of clubs"],
    *["king", "king of diamonds"],
    *["5 face down", "7", "7 of hearts", "6 of clubs"],
    *["3", "3 of diamonds"],
    *[("Top of the spades foundation", "2"), ("Top of the hearts foundation", "A")],
    *[("Cards in the stock", "9 cards"), "Draw 3", "Start"],
]
