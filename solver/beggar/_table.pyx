"""A game in progress, for a deck of any size. The loops run without the GIL."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.string cimport memcpy

from solver.beggar.hands import SYMBOLS, Hands

cdef enum:
    NOBODY = -1


cdef struct Hand:
    # A ring of penalties (0 for a plain card). The counters only grow, and are masked on use.
    uint8_t *ring
    size_t top
    size_t end


cdef struct Game:
    Hand hands[2]
    uint8_t *pile
    size_t pile_size
    size_t mask
    int turn  # who lays the next card
    int debt  # the cards that this player still owes; 0 before a trick's first court card
    int loser
    uint64_t cards
    uint64_t tricks


cdef inline size_t size(const Hand *hand) noexcept nogil:
    return hand.end - hand.top


cdef inline void take_pile(Game *game) noexcept nogil:
    cdef Hand *hand = &game.hands[game.turn]
    cdef size_t i
    for i in range(game.pile_size):
        hand.ring[(hand.end + i) & game.mask] = game.pile[i]
    hand.end += game.pile_size
    game.pile_size = 0
    if size(&game.hands[1 - game.turn]) == 0:
        game.loser = 1 - game.turn


cdef inline void lay_card(Game *game) noexcept nogil:
    cdef Hand *hand = &game.hands[game.turn]
    cdef uint8_t penalty = hand.ring[hand.top & game.mask]
    hand.top += 1
    game.tricks += game.pile_size == 0
    game.cards += 1
    game.pile[game.pile_size] = penalty
    game.pile_size += 1
    if penalty or not game.debt:
        game.debt = penalty
        game.turn = 1 - game.turn
    else:
        game.debt -= 1
        if game.debt == 0:
            game.turn = 1 - game.turn
            take_pile(game)
    if size(&game.hands[game.turn]) == 0:
        game.loser = game.turn


cdef inline bint can_play(const Game *game, uint64_t card_limit) noexcept nogil:
    return game.loser == NOBODY and game.cards < card_limit


cdef inline void play_trick(Game *game, uint64_t card_limit) noexcept nogil:
    while can_play(game, card_limit):
        lay_card(game)
        if game.pile_size == 0:
            return


cdef bint same_start(const Game *a, const Game *b) noexcept nogil:
    """Whether both games are between tricks, with the same hands and leader."""
    cdef int player
    cdef size_t i
    cdef const Hand *x
    cdef const Hand *y
    if a.pile_size or b.pile_size or a.turn != b.turn or size(&a.hands[0]) != size(&b.hands[0]):
        return False
    for player in range(2):
        x = &a.hands[player]
        y = &b.hands[player]
        for i in range(size(x)):
            if x.ring[(x.top + i) & a.mask] != y.ring[(y.top + i) & b.mask]:
                return False
    return True


@cython.final
cdef class Table:
    cdef Game game
    cdef uint8_t *memory  # the two rings, then the pile, each of mask + 1 bytes
    cdef object hands

    def __cinit__(self, hands):
        cdef size_t capacity = 1 << (len(hands.first) + len(hands.second)).bit_length()
        self.hands = hands
        self.memory = <uint8_t *>PyMem_Malloc(3 * capacity)
        if not self.memory:
            raise MemoryError
        self.game.mask = capacity - 1
        self.game.loser = NOBODY
        self.point_into_memory()
        for player, hand in enumerate((hands.first, hands.second)):
            for place, symbol in enumerate(hand):
                self.game.hands[player].ring[place] = SYMBOLS.index(symbol)
            self.game.hands[player].end = len(hand)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void point_into_memory(self) noexcept:
        cdef size_t capacity = self.game.mask + 1
        self.game.hands[0].ring = self.memory
        self.game.hands[1].ring = self.memory + capacity
        self.game.pile = self.memory + 2 * capacity

    def copy(self):
        cdef Table twin = Table(self.hands)
        memcpy(twin.memory, self.memory, 3 * (self.game.mask + 1))
        twin.game = self.game
        twin.point_into_memory()
        return twin

    @property
    def cards(self):
        return self.game.cards

    @property
    def tricks(self):
        return self.game.tricks

    @property
    def sizes(self):
        return size(&self.game.hands[0]), size(&self.game.hands[1]), self.game.pile_size

    @property
    def turn(self):
        return "second" if self.game.turn else "first"

    @property
    def winner(self):
        if self.game.loser == NOBODY:
            return None
        return "first" if self.game.loser else "second"

    def as_deal(self):
        return Hands(self.written(self.game.turn), self.written(1 - self.game.turn))

    cdef str written(self, int player):
        cdef Hand hand = self.game.hands[player]
        return "".join([SYMBOLS[hand.ring[i & self.game.mask]] for i in range(hand.top, hand.end)])

    def play_tricks(self, size_t tricks, uint64_t card_limit):
        with nogil:
            for _ in range(tricks):
                play_trick(&self.game, card_limit)

    def play(self, uint64_t card_limit, Table watched=None):
        cdef const Game *goal = &watched.game if watched is not None else NULL
        cdef bint met = False
        with nogil:
            while not met and can_play(&self.game, card_limit):
                play_trick(&self.game, card_limit)
                met = goal != NULL and same_start(&self.game, goal)
        return met

    def play_beside(self, Table other not None, size_t tricks):
        cdef bint met
        with nogil:
            met = same_start(&self.game, &other.game)
            while not met and tricks:
                tricks -= 1
                play_trick(&self.game, UINT64_MAX)
                play_trick(&other.game, UINT64_MAX)
                met = same_start(&self.game, &other.game)
        return met
