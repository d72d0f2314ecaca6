/* Shuffles a block of decks, every order being equally likely. */
#include <string.h>

typedef uint64_t words __attribute__((vector_size(LANES)));

enum { PARTS = BATCH / LANES };

/* Eight xoshiro256++ generators (Blackman and Vigna), which give a byte to each game of a batch.
 * Narrow vectors take the batch in parts, so the deals do not depend on the width. */
typedef struct {
    words state[4][PARTS];
} Random;

_Static_assert(sizeof(Random) == SEED_BYTES, "the seed is the generators' state");

INLINE vec all(uint8_t value) { return (vec){0} + value; }

INLINE words rotated(words x, int by) { return x << by | x >> (64 - by); }

INLINE vec random_bytes(Random *random, int part) {
    words a = random->state[0][part], b = random->state[1][part];
    words c = random->state[2][part], d = random->state[3][part];
    random->state[0][part] = a ^ b ^ d;
    random->state[1][part] = a ^ b ^ c;
    random->state[2][part] = a ^ c ^ b << 17;
    random->state[3][part] = rotated(b ^ d, 45);
    return (vec)(rotated(a + d, 23) + a);
}

/* The remainder of a byte by a divisor of 32 to 63. A subtraction that wraps is not taken. */
INLINE vec remainder_of(vec v, int divisor) {
    for (int times = 4; times; times /= 2) v = least(v, v - all(times * divisor));
    return v;
}

/* Draws one of `choices` places for each game. Bytes past the last whole multiple of `choices`
 * would favour the low places, so they are drawn again. */
INLINE void draw_places(Random *random, int choices, vec places[PARTS]) {
    const vec last_fair = all(256 / choices * choices - 1);
    vec drawn[PARTS];
    for (int part = 0; part < PARTS; part++) drawn[part] = random_bytes(random, part);
    for (uint64_t unfair = 1; unfair;) {
        vec highest = all(0);
        for (int part = 0; part < PARTS; part++) {
            const mask fair = at_most(drawn[part], last_fair);
            drawn[part] = choose(fair, drawn[part], random_bytes(random, part));
            highest = most(highest, drawn[part]);
        }
        unfair = bits(~at_most(highest, last_fair));
    }
    for (int part = 0; part < PARTS; part++)
        places[part] = remainder_of(drawn[part], choices) * CARD;
}

/* Slips a court into the deck, moving those under it down and keeping the keys in order. */
INLINE void insert_court(vec keys[COURTS], int count, vec place) {
    vec carried = place | all(count & PENALTY_BITS);
    for (int c = 0; c < count; c++) {
        vec key = keys[c] + only(at_most(place, keys[c]), all(CARD));
        keys[c] = least(key, carried);
        carried = most(key, carried);
    }
    keys[count] = carried;
}

/* Starts each deck from its plain cards, and puts the courts in one by one. */
static TARGET void deal(Block *block, const uint8_t *seed) {
    Random random;
    memcpy(&random, seed, sizeof random);
    for (size_t first = 0; first < block->games; first += BATCH) {
        vec places[COURTS][PARTS];
        for (int c = 0; c < COURTS; c++) draw_places(&random, PLAIN_CARDS + c + 1, places[c]);
        for (int part = 0; part < PARTS; part++) {
            vec keys[COURTS];
            for (int c = 0; c < COURTS; c++) insert_court(keys, c, places[c][part]);
            for (int c = 0; c < COURTS; c++)
                memcpy(&block->keys[c][first + part * LANES], &keys[c], LANES);
        }
    }
}
