# Plays views out on the same sampled layouts, dropping those that fall clearly behind.
#
# A game's score is its lambda-return: the network's values along the way, fading into the result.
# Most of a result is the luck of later cards, so scores tell two views apart in far fewer games.

from libc.stdint cimport int64_t, uint64_t

from ..core.cards cimport CARD_COUNT
from ..core.enums cimport Halt
from ..core.limits cimport Limits, check_clock
from .cache cimport Cache, Result, key_of, probe, store
from .careful cimport LOST, MAX_TURNS, Lookahead, Player, final_cards, get_ready, think
from .determinize cimport determinize
from .network cimport chance_of
from .rng cimport Rng
from .view cimport Layout, View

cdef enum:
    FULL_SCORE = 1 << 12  # of a sure win
    LAMBDA_PERCENT = 88
    USUAL_CARDS = 12  # at home in a lost game
    FIRST_CHECK = 8  # samples
    PRIOR_GAMES = 8  # what the network's value of an arm counts for
    PRIOR_SPREAD = FULL_SCORE // 4  # a difference of scores that is assumed before any is seen
    INDIFFERENCE = FULL_SCORE // 400  # a smaller lead for each game is not worth finding
    GAMES_PER_SAMPLE = 4  # a race is called for the leader after so many times `most` games

cdef struct Arm:
    View view
    int value
    Result* results  # one for each sample; they outlast the race
    int games
    int64_t total  # of its scores
    int prior  # the total of the PRIOR_GAMES that its value stands for
    bint dropped

# What the games of all races from one position share.
cdef struct Playouts:
    Player player
    View start  # says where the unseen cards lie
    uint64_t seed
    bint aims_for_cards
    bint network_counts_cards
    Cache cache

cdef struct Race:
    Playouts* playouts
    Arm* arms
    int count
    int least  # samples, even if one arm is left
    int most
    bint drops  # whether arms that fall behind are dropped


cdef inline void run_race(Race* race, Limits* limits) noexcept nogil:
    """Play samples until one arm is left or all are used.

    Spent limits stop it at the first sample that needs a new game, though never before the first.
    """
    cdef Layout layout
    cdef Rng rng = race.playouts.seed
    cdef int i, done = 0, games = 0, left = race.count, check = FIRST_CHECK
    for i in range(race.count):
        race.arms[i].prior = PRIOR_GAMES * _score(race.playouts, _guess(race, &race.arms[i]))
    while done < (race.most if left > 1 else race.least):
        if limits.halt and not _is_played(race, done):
            break
        determinize(&race.playouts.start, &race.playouts.player.named, &rng, &layout)
        for i in range(race.count):
            if not race.arms[i].dropped:
                _play(race.playouts, &race.arms[i], &layout, limits)
        done += 1
        games += left
        if race.drops and done == check:
            left = _drop_stragglers(race, games >= GAMES_PER_SAMPLE * race.most)
            check += check // 4
        check_clock(limits)
        if limits.states >= limits.max_states:
            limits.halt = Halt.STATES


cdef inline bint _is_played(const Race* race, int sample) noexcept nogil:
    """Whether every arm that is left has a result for the sample, or needs no game for one."""
    cdef const Arm* arm
    cdef int i
    for i in range(race.count):
        arm = &race.arms[i]
        if not (arm.dropped or arm.value == LOST or arm.results[sample].is_played):
            return False
    return True


cdef inline double mean_score(const Arm* arm) noexcept nogil:
    """An arm's mean score with its prior, as a share of a sure win."""
    return (arm.total + arm.prior) / <double>(FULL_SCORE * (arm.games + PRIOR_GAMES))


cdef inline const Arm* leader_of(const Race* race) noexcept nogil:
    cdef const Arm* leader = NULL
    cdef int i
    for i in range(race.count):
        if not race.arms[i].dropped and (not leader or _is_ahead(&race.arms[i], leader)):
            leader = &race.arms[i]
    return leader


cdef inline double deficit(
    const Playouts* playouts, const Arm* arm, const Arm* leader
) noexcept nogil:
    """How far an arm trailed on the samples that it played, as a share of a sure win."""
    cdef int64_t lead = leader.prior - arm.prior - arm.total
    cdef int i
    for i in range(arm.games):
        lead += _score(playouts, leader.results[i])
    return max(lead, 0) / <double>(FULL_SCORE * (arm.games + PRIOR_GAMES))


cdef inline void _play(
    Playouts* playouts, Arm* arm, const Layout* layout, Limits* limits
) noexcept nogil:
    cdef Result* result = &arm.results[arm.games]
    if arm.value == LOST:
        result[0] = _stop(playouts, &arm.view)
    elif not result.is_played:
        result[0] = _play_out(playouts, arm.view, layout, arm.games, limits)
    arm.total += _score(playouts, result[0])
    arm.games += 1


cdef inline Result _play_out(
    Playouts* playouts, View view, const Layout* layout, int sample, Limits* limits
) noexcept nogil:
    cdef Lookahead ahead
    cdef uint64_t keys[MAX_TURNS]
    cdef int values[MAX_TURNS]
    cdef Result result
    cdef int score, turns = 0
    while True:
        if not get_ready(&view, layout):
            result = Result(FULL_SCORE, CARD_COUNT, True)
            break
        keys[turns] = key_of(&view, sample)
        result = probe(&playouts.cache, keys[turns])
        if result.is_played:
            break
        values[turns] = think(&playouts.player, &view, &ahead)
        limits.states += ahead.length
        if values[turns] == LOST:
            result = _stop(playouts, &view)
            store(&playouts.cache, keys[turns], result)
            break
        turns += 1
    while turns:
        turns -= 1
        score = LAMBDA_PERCENT * result.score + (100 - LAMBDA_PERCENT) * _as_score(values[turns])
        result.score = (score + 50) // 100
        store(&playouts.cache, keys[turns], result)
    return result


cdef inline Result _stop(const Playouts* playouts, const View* view) noexcept nogil:
    cdef int cards = final_cards(view[0])
    return Result(playouts.network_counts_cards * cards * FULL_SCORE // CARD_COUNT, cards, True)


cdef inline int _as_score(int value) noexcept nogil:
    return <int>(FULL_SCORE * chance_of(value))


cdef inline int _score(const Playouts* playouts, Result result) noexcept nogil:
    """A game's score. If cards are the aim and the network values wins, it adds a loss's cards."""
    cdef int cards = USUAL_CARDS if result.cards == CARD_COUNT else result.cards
    if playouts.network_counts_cards or not playouts.aims_for_cards:
        return result.score
    return ((CARD_COUNT - USUAL_CARDS) * result.score + cards * FULL_SCORE) // CARD_COUNT


cdef inline Result _guess(const Race* race, const Arm* arm) noexcept nogil:
    """The result that the network expects of an arm."""
    if arm.value == LOST:
        return _stop(race.playouts, &arm.view)
    return Result(_as_score(arm.value), USUAL_CARDS, True)


cdef inline bint _is_ahead(const Arm* one, const Arm* other) noexcept nogil:
    cdef int64_t lead = one.total + one.prior - other.total - other.prior
    return lead > 0 or (lead == 0 and one.value > other.value)


cdef inline int _drop_stragglers(Race* race, bint is_called) noexcept nogil:
    """Drop the arms that are clearly behind, and return how many are left."""
    cdef const Arm* leader = leader_of(race)
    cdef Arm* arm
    cdef int i, left = 0
    for i in range(race.count):
        arm = &race.arms[i]
        if not arm.dropped and arm != leader:
            arm.dropped = is_called or _is_clearly_behind(race.playouts, arm, leader)
        left += not arm.dropped
    return left


cdef inline bint _is_clearly_behind(
    const Playouts* playouts, const Arm* arm, const Arm* leader
) noexcept nogil:
    """Whether an arm trails by 1.5 standard errors of the differences, sample by sample."""
    cdef int64_t gap = leader.total - arm.total
    cdef int64_t lead = gap + leader.prior - arm.prior + arm.games * INDIFFERENCE
    cdef int64_t difference, variance = PRIOR_SPREAD * PRIOR_SPREAD - gap * gap // arm.games
    cdef int i
    for i in range(arm.games):
        difference = _score(playouts, leader.results[i]) - _score(playouts, arm.results[i])
        variance += difference * difference
    return 4 * lead * lead > 9 * variance
