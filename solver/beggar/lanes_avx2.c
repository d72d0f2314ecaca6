/* 32 lanes, with AVX2. lanes_portable.c says what each operation does. */
#include "lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline)) TARGET

enum { LANES = 32, GROUPS = 2, BURST = 12 };
typedef uint8_t vec __attribute__((vector_size(LANES)));
typedef vec mask;

INLINE vec least(vec a, vec b) { return (vec)_mm256_min_epu8((__m256i)a, (__m256i)b); }
INLINE vec most(vec a, vec b) { return (vec)_mm256_max_epu8((__m256i)a, (__m256i)b); }
INLINE mask equal(vec a, vec b) { return (mask)(a == b); }
INLINE mask at_most(vec a, vec b) { return equal(least(a, b), a); }
INLINE uint64_t bits(mask m) { return (uint32_t)_mm256_movemask_epi8((__m256i)m); }

INLINE vec choose(mask m, vec yes, vec no) {
    return (vec)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)m);
}

INLINE vec only(mask m, vec v) { return m & v; }

#define HAS_LOOK_UP
INLINE vec look_up(const uint8_t *sixteen, vec index) {
    __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
    return (vec)_mm256_shuffle_epi8(table, (__m256i)index);
}

#include "lanes_deal.h"
#include "lanes_play.h"

const Kernel *lanes_avx2(void) {
    static const Kernel kernel = {deal, play};
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}
#else
const Kernel *lanes_avx2(void) { return NULL; }
#endif
