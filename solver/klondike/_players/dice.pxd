# Random numbers that are the same on every machine: Steele, Lea and Flood's SplitMix64.

from libc.stdint cimport uint8_t, uint64_t

ctypedef uint64_t Dice  # any value is a good seed


cdef inline uint64_t stir(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t roll(Dice* dice) noexcept nogil:
    dice[0] += 0x9E3779B97F4A7C15ULL
    return stir(dice[0])


cdef inline int below(Dice* dice, int limit) noexcept nogil:
    return ((roll(dice) >> 32) * limit) >> 32


cdef inline void shuffle(Dice* dice, uint8_t* cards, int count) noexcept nogil:
    cdef int i, j
    for i in range(1, count):
        j = below(dice, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
