/* The rules on vector lanes. One step plays one court card in every lane, without a branch.
 *
 * X is the player whose top card is the next court to be laid, and Y is the other; they change
 * places as the game goes. A hand is a queue of keys (drawn in lanes.h), with the places of its
 * top and of its end.
 *
 * Nobody knows yet who will take the pile, so each court laid is put under both hands, beyond
 * their ends. The taker's end then moves past the pile, and the other's copies are forgotten.
 * Even a forgotten copy lies beyond the end, so a queue's first key always bounds the run of
 * plain cards on top of the hand.
 */

/* A 16-bit count for each lane. */
typedef struct {
    vec low, high;
} Counter;

typedef struct {
    vec x[MOST_COURTS], y[MOST_COURTS];
    vec x_courts, y_courts; /* keys in each queue, the pile's included */
    vec x_end, y_end, y_top;
    vec pile;        /* the number of cards in it */
    vec x_is_second; /* all ones or zero; when the game is over, X is the winner */
    vec playing;     /* all ones or zero; a lane that is not playing counts nothing */
    Counter cards, tricks;
} Games;

/* The plain cards that open a trick, which X leads. */
typedef struct {
    vec by_x, by_y;
    mask x_stays; /* X's court comes up before Y has a court or runs out */
} Opening;

INLINE vec place_of(vec key) { return key & ~splat(PENALTY_BITS); }

INLINE void add_to(Counter *counter, vec amount) {
    vec before = counter->low;
    counter->low += amount;
    counter->high += masked(~at_most(before, counter->low), splat(1));
}

INLINE unsigned value_of(const Counter *counter, int lane) {
    return (unsigned)counter->high[lane] << 8 | counter->low[lane];
}

/* Lays plain cards in turn up to the first court, given how many each hand has on top. */
INLINE Opening open_trick(vec x_plain, vec y_plain) {
    return (Opening){minimum(x_plain, y_plain + CARD), minimum(x_plain, y_plain),
                     at_most(x_plain, y_plain)};
}

/* Stores the values for X and Y, exchanged in the lanes where the players change places. */
INLINE void swap_unless(mask x_stays, vec *x, vec *y, vec was_x, vec was_y) {
    *x = blend(x_stays, was_x, was_y);
    *y = blend(x_stays, was_y, was_x);
}

/* Plays one court in every lane: its payment and, if the trick ends, the next one's opening. */
INLINE void step(Pack pack, Games *g) {
    /* X lays the court, and it goes under both hands. */
    const vec court = g->x[0], rank = court & PENALTY_BITS, debt = (rank + 1) * CARD;
    const vec x_copy = g->x_end + g->pile + rank, y_copy = g->y_end + g->pile + rank;
    const vec x_courts = g->x_courts, y_courts = g->y_courts;
    const vec x_first = blend(equal(x_courts, splat(1)), x_copy, g->x[1]);
    const vec y_first = blend(equal(y_courts, splat(0)), y_copy, g->y[0]);
    const vec x_top = place_of(court) + CARD;

    /* Y pays, until the debt is met, a court comes up or the hand runs out. */
    const vec y_size = g->y_end - g->y_top;
    const vec y_plain = minimum(place_of(y_first) - g->y_top, y_size);
    const vec paid = minimum(y_plain, debt);
    const vec pile = g->pile + CARD + paid;

    /* If it is met and Y has cards left, X takes the pile and leads. Otherwise Y has no plain
     * card on top, and the opening comes to nothing. */
    const mask taken = equal(paid, debt) & ~equal(paid, y_size);
    const Opening opening = open_trick(place_of(x_first) - x_top, y_plain - paid);
    const vec by_x = masked(taken, opening.by_x), by_y = paid + opening.by_y;
    const mask x_stays = taken & opening.x_stays;

    add_to(&g->cards, g->playing & (CARD + by_x + by_y));
    add_to(&g->tricks, masked(taken, g->playing & 1));
    g->pile = blend(taken, by_x + opening.by_y, pile);

    /* Unless X stays, Y lays the next court, or has no card to lay and loses. */
    g->playing = masked(x_stays | ~equal(y_plain, y_size), g->playing);
    g->x_is_second ^= masked(~x_stays, g->playing);
    g->y_top = blend(x_stays, g->y_top + by_y, x_top + by_x);
    swap_unless(x_stays, &g->x_end, &g->y_end, g->x_end + masked(taken, pile), g->y_end);
    swap_unless(x_stays, &g->x_courts, &g->y_courts, x_courts,
                blend(taken, splat(pack.courts) - x_courts, y_courts + 1));

    swap_unless(x_stays, &g->x[0], &g->y[0], x_first, y_first);
    for (int c = 1; c < pack.courts - 1; c++)
        swap_unless(x_stays, &g->x[c], &g->y[c],
                    blend(equal(x_courts, splat(c + 1)), x_copy, g->x[c + 1]),
                    blend(equal(y_courts, splat(c)), y_copy, g->y[c]));
    swap_unless(x_stays, &g->x[pack.courts - 1], &g->y[pack.courts - 1], x_copy, y_copy);
}

/* Drops the first player's courts from a deck's keys, leaving the second player's queue. */
INLINE void drop_courts(Pack pack, vec keys[], vec dropped) {
    const vec past_the_end = splat(pack.size * CARD);
    for (int by = 1; by <= pack.courts; by *= 2) {
        const mask still = equal(dropped & splat(by), splat(0));
        for (int c = 0; c < pack.courts; c++)
            keys[c] = blend(still, keys[c], c + by < pack.courts ? keys[c + by] : past_the_end);
    }
}

/* Cuts each deck in half and plays up to its first court. No game can end that early. */
INLINE void start(Pack pack, Games *g, const vec keys[]) {
    const vec half = splat(pack.size / 2 * CARD), whole = splat(pack.size * CARD);
    vec second[MOST_COURTS], first_courts = splat(0);
    for (int c = 0; c < pack.courts; c++) {
        second[c] = keys[c];
        first_courts += masked(at_most(keys[c], half - 1), splat(1));
    }
    drop_courts(pack, second, first_courts);

    const Opening opening = open_trick(place_of(keys[0]), place_of(second[0]) - half);
    for (int c = 0; c < pack.courts; c++)
        swap_unless(opening.x_stays, &g->x[c], &g->y[c], keys[c], second[c]);
    swap_unless(opening.x_stays, &g->x_courts, &g->y_courts, first_courts,
                splat(pack.courts) - first_courts);
    swap_unless(opening.x_stays, &g->x_end, &g->y_end, half, whole);
    g->y_top = blend(opening.x_stays, half + opening.by_y, opening.by_x);
    g->pile = opening.by_x + opening.by_y;
    g->x_is_second = masked(~opening.x_stays, splat(UINT8_MAX));
    g->playing = splat(UINT8_MAX);
    g->cards = (Counter){g->pile, splat(0)};
    g->tricks = (Counter){splat(1), splat(0)};
}
