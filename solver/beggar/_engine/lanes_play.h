/* Plays a block of games, giving each lane a new game soon after its last one is over. */
#include "lanes_rules.h"

enum {
    ROWS = sizeof(Games) / sizeof(vec),
    REFILL_LANES = 16, /* the most lanes that are filled at once */
    QUEUE_GAMES = 256,
};

/* One vector of games, also seen as rows so that a lane can be copied whole. */
typedef union {
    Games games;
    vec rows[ROWS];
    uint8_t bytes[ROWS][LANES];
} State;

/* One vector of games in play, with the index in the block of each lane's game. */
typedef struct {
    State state;
    uint64_t occupied; /* the lanes whose outcome has yet to be stored */
    uint32_t game[LANES];
} Group;

/* Games `first` to `end` of the block, played to their first court and waiting for a lane. Those
 * before `next` have got one. */
typedef struct {
    uint8_t rows[ROWS][QUEUE_GAMES + BATCH];
    size_t first, next, end;
} Queue;

/* Fills the empty queue with the block's next games. */
INLINE void load_pack(Pack pack, Queue *queue, const Block *block) {
    queue->first = queue->end;
    queue->end = block->games - queue->end < QUEUE_GAMES ? block->games : queue->end + QUEUE_GAMES;
    State state = {0}; /* a small pack leaves some rows unused */
    for (size_t game = queue->first; game < queue->end; game += LANES) {
        vec keys[MOST_COURTS];
        for (int c = 0; c < pack.courts; c++) memcpy(&keys[c], &block->keys[c][game], LANES);
        start(pack, &state.games, keys);
        for (int row = 0; row < ROWS; row++)
            memcpy(&queue->rows[row][game - queue->first], &state.rows[row], LANES);
    }
}

static TARGET void load_queue(Queue *queue, const Block *block) {
    if (block->is_italian) load_pack(ITALIAN, queue, block);
    else load_pack(STANDARD, queue, block);
}

INLINE Outcome outcome_of(const Games *games, int lane) {
    return (Outcome){value_of(&games->cards, lane) / CARD, value_of(&games->tricks, lane),
                     games->x_is_second[lane] & 1};
}

/* Copies the queue's next games into the given lanes, of which there are at most REFILL_LANES.
 * `order` holds 0, 1, 2... in those lanes, and UINT8_MAX in the others. */
INLINE void fill(State *state, const Queue *queue, uint64_t lanes, vec order) {
    const size_t column = queue->next - queue->first;
#ifdef HAS_LOOKUP
    const mask fresh = at_most(order, splat(REFILL_LANES - 1));
    for (int row = 0; lanes && row < ROWS; row++) {
        const vec waiting = lookup(&queue->rows[row][column], order);
        state->rows[row] = blend(fresh, waiting, state->rows[row]);
    }
#else
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctzll(lanes);
#pragma GCC unroll ROWS /* more than the compiler would unroll unasked */
        for (int row = 0; row < ROWS; row++)
            state->bytes[row][lane] = queue->rows[row][column + order[lane]];
    }
#endif
}

/* Stores the outcomes of the games that are over or given up, and refills their lanes. */
INLINE void refill(Group *group, Queue *queue, Block *block) {
    const Games *games = &group->state.games;
    const mask too_long = at_most(splat(GIVE_UP_CARDS * CARD >> 8), games->cards.high);
    const uint64_t vacant = mask_bits(equal(games->playing, splat(0)) | too_long);
    if (queue->next == queue->end) load_queue(queue, block);
    const size_t waiting = queue->end - queue->next;
    const size_t most_taken = waiting < REFILL_LANES ? waiting : REFILL_LANES;

    vec order = splat(UINT8_MAX);
    uint64_t filled = 0;
    size_t taken = 0;
    for (uint64_t rest = vacant; rest; rest &= rest - 1) {
        const int lane = __builtin_ctzll(rest);
        if (group->occupied >> lane & 1)
            block->outcomes[group->game[lane]] = outcome_of(games, lane);
        if (taken == most_taken) continue;
        group->game[lane] = queue->next + taken;
        order[lane] = taken++;
        filled |= (uint64_t)1 << lane;
    }
    fill(&group->state, queue, filled, order);
    group->occupied = (group->occupied & ~vacant) | filled;
    queue->next += taken;
}

/* Alternates between refilling the lanes and stepping them, until every game has its outcome. */
INLINE void play_pack(Pack pack, Block *block) {
    Group groups[GROUPS];
    Queue queue;
    memset(groups, 0, sizeof groups);
    memset(&queue, 0, sizeof queue);
    for (uint64_t occupied = 1; occupied;) {
        occupied = 0;
        for (int g = 0; g < GROUPS; g++) {
            refill(&groups[g], &queue, block);
            occupied |= groups[g].occupied;
        }
        for (int s = 0; s < REFILL_STEPS; s++)
            for (int g = 0; g < GROUPS; g++) step(pack, &groups[g].state.games);
    }
}

static TARGET void play(Block *block) {
    if (block->is_italian) play_pack(ITALIAN, block);
    else play_pack(STANDARD, block);
}
