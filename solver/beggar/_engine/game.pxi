# One game, played a card at a time. The deck may be any cards, in any number.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.string cimport memcpy

from solver.beggar.hands import Hands

NO_LIMIT = UINT64_MAX

cdef enum:
    NOBODY = -1


cdef struct Ring:
    # A hand, as a ring buffer of penalties (0 for a plain card). `top` and `end` only grow, and
    # are masked on use.
    uint8_t *cards
    size_t top
    size_t end


cdef struct GameState:
    Ring hands[2]
    uint8_t *pile
    size_t pile_size
    size_t mask  # the capacity of a ring, less 1
    int turn  # who lays the next card
    int debt  # the cards that this player still owes; 0 before a trick's first court card
    int loser
    uint64_t cards
    uint64_t tricks


cdef inline size_t ring_size(const Ring *hand) noexcept nogil:
    return hand.end - hand.top


cdef inline void take_pile(GameState *game) noexcept nogil:
    """Puts the pile under the hand of the player whose turn it is."""
    cdef Ring *hand = &game.hands[game.turn]
    cdef size_t i
    for i in range(game.pile_size):
        hand.cards[(hand.end + i) & game.mask] = game.pile[i]
    hand.end += game.pile_size
    game.pile_size = 0
    if ring_size(&game.hands[1 - game.turn]) == 0:
        game.loser = 1 - game.turn


cdef inline void lay_card(GameState *game) noexcept nogil:
    """Lays one card, and settles the debt, the turn and the trick that follow from it."""
    cdef Ring *hand = &game.hands[game.turn]
    cdef uint8_t penalty = hand.cards[hand.top & game.mask]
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
    if ring_size(&game.hands[game.turn]) == 0:
        game.loser = game.turn


cdef inline bint can_play(const GameState *game, uint64_t card_limit) noexcept nogil:
    return game.loser == NOBODY and game.cards < card_limit


cdef inline void play_trick(GameState *game, uint64_t card_limit) noexcept nogil:
    while can_play(game, card_limit):
        lay_card(game)
        if game.pile_size == 0:
            return


cdef bint same_trick_start(const GameState *a, const GameState *b) noexcept nogil:
    """Whether both games are between tricks, with the same hands and leader."""
    cdef int player
    cdef size_t i
    cdef const Ring *x
    cdef const Ring *y
    if a.pile_size or b.pile_size or a.turn != b.turn:
        return False
    if ring_size(&a.hands[0]) != ring_size(&b.hands[0]):
        return False
    for player in range(2):
        x = &a.hands[player]
        y = &b.hands[player]
        for i in range(ring_size(x)):
            if x.cards[(x.top + i) & a.mask] != y.cards[(y.top + i) & b.mask]:
                return False
    return True


@cython.final
cdef class Game:
    cdef GameState state
    cdef uint8_t *memory  # the two rings, then the pile, each of mask + 1 bytes
    cdef object hands

    def __cinit__(self, hands):
        cdef size_t capacity = 1 << (len(hands.first) + len(hands.second)).bit_length()
        self.hands = hands
        self.memory = <uint8_t *>PyMem_Malloc(3 * capacity)
        if not self.memory:
            raise MemoryError
        self.state.mask = capacity - 1
        self.state.loser = NOBODY
        self.point_into_memory()
        symbols = hands.pack.symbols
        for player, hand in enumerate((hands.first, hands.second)):
            for place, symbol in enumerate(hand):
                self.state.hands[player].cards[place] = symbols.index(symbol)
            self.state.hands[player].end = len(hand)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void point_into_memory(self) noexcept:
        cdef size_t capacity = self.state.mask + 1
        self.state.hands[0].cards = self.memory
        self.state.hands[1].cards = self.memory + capacity
        self.state.pile = self.memory + 2 * capacity

    def copy(self):
        cdef Game copy = Game(self.hands)
        memcpy(copy.memory, self.memory, 3 * (self.state.mask + 1))
        copy.state = self.state
        copy.point_into_memory()
        return copy

    @property
    def cards(self):
        return self.state.cards

    @property
    def tricks(self):
        return self.state.tricks

    @property
    def sizes(self):
        cdef const Ring *hands = self.state.hands
        return ring_size(&hands[0]), ring_size(&hands[1]), self.state.pile_size

    @property
    def turn(self):
        return "second" if self.state.turn else "first"

    @property
    def winner(self):
        if self.state.loser == NOBODY:
            return None
        return "first" if self.state.loser else "second"

    def as_deal(self):
        return Hands(self.hand_text(self.state.turn), self.hand_text(1 - self.state.turn))

    cdef str hand_text(self, int player):
        cdef Ring hand = self.state.hands[player]
        cdef size_t mask = self.state.mask
        symbols = self.hands.pack.symbols
        return "".join([symbols[hand.cards[i & mask]] for i in range(hand.top, hand.end)])

    def play_tricks(self, size_t tricks, uint64_t card_limit):
        with nogil:
            for _ in range(tricks):
                play_trick(&self.state, card_limit)

    def play(self, uint64_t card_limit, Game until=None):
        cdef const GameState *goal = &until.state if until is not None else NULL
        cdef bint is_same = False
        with nogil:
            while not is_same and can_play(&self.state, card_limit):
                play_trick(&self.state, card_limit)
                is_same = goal != NULL and same_trick_start(&self.state, goal)
        return is_same

    def play_in_step(self, Game other not None, size_t tricks):
        cdef bint is_same
        with nogil:
            is_same = same_trick_start(&self.state, &other.state)
            while not is_same and tricks:
                tricks -= 1
                play_trick(&self.state, UINT64_MAX)
                play_trick(&other.state, UINT64_MAX)
                is_same = same_trick_start(&self.state, &other.state)
        return is_same
