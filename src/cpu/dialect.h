/* The C half of the language that the rules are written in; shaders/dialect.glsl is the GLSL half.
 * Define DIMS first, and FEATURES as those that may be used. TG_IN_LANES chooses the forms that a
 * compiler can vectorise. */
#ifndef TG_CPU_DIALECT_H
#define TG_CPU_DIALECT_H

#include "cpu/rules.h"

#if defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 256")
#else
#define UNROLLED
#endif
/* So that every field of a struct is a word. */
#undef bool
#define bool int
#define ON_GPU false
#define VOID void
#define FLOAT(value) ((float)(value))
#define FLOAT_ROOT sqrtf
#define GLOBAL_SELF
#define BEGIN_SELF(value)                                                                          \
    Self me = (value);                                                                             \
    Self *self_pointer = &me
#define GLOBAL_LIST(room)
#define BEGIN_LIST(room) int listed[room]
#define LISTED(index) listed[index]
#define SELF Self *self_pointer
#define self (*self_pointer)
#define REF(variable) (&(variable))
#define PARAM(name) (env->params.name)
#define MAY_BE(name, field) (-1)
#define KNOWN(name, field, word) (word)
#define HAS(feature) ((PARAM(features) & FEATURES & (feature)) != 0)

#define uint uint32_t
#define Env const tg_env *

#if DIMS == 3
typedef struct Vec {
    int x, y, z;
} Vec;
#define z_of(v) (v).z
RULE Vec vec(int x, int y, int z) {
    return (Vec){x, y, z};
}
#else
typedef struct Vec {
    int x, y;
} Vec;
#define z_of(v) 0
RULE Vec vec(int x, int y, int z) {
    (void)z;
    return (Vec){x, y};
}
#endif

RULE Vec add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y, z_of(a) + z_of(b));
}

RULE Vec sub(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y, DIMS == 3 ? z_of(a) + -z_of(b) : 0);
}

#undef min
#undef max
#define min tg_min
#define max tg_max

RULE int clamp(int value, int low, int high) {
    return min(max(value, low), high);
}

RULE int word_of(Quad q, int index) {
    const int words[] = {q.x, q.y, q.z, q.w};
    return words[index & 3];
}

#if defined(TG_IN_LANES)
#include "rules/core/narrow.h"

/* The exponent of a float. Clearing the bit below the top one keeps it from rounding up. */
RULE int top_bit(int value) {
    const float rounded = (float)(value & ~(value >> 1));
    int bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (bits >> 23) - 127;
}
#else
/* Of a value above 0. */
RULE int top_bit(int value) {
    TG_ASSERT(value > 0);
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanReverse(&index, (unsigned long)value);
    return (int)index;
#else
    return 31 - __builtin_clz((unsigned)value);
#endif
}

RULE int times(int value, int fraction) {
    return (int)(((int64_t)value * fraction + UNIT / 2) >> 14);
}

/* For a dividend of 0 or more, and a quotient under 2^20. */
RULE int divide(int dividend, int divisor) {
    TG_ASSERT(dividend >= 0 && divisor > 0 && dividend / divisor < 1 << 20);
    return (int)((uint)dividend / (uint)divisor);
}

RULE int root(int value) {
    TG_ASSERT(value >= 0);
    return (int)sqrt((double)value);
}

#define KEEP_LEAST(array, index, value) array[index] = min(array[index], value)
#endif

#if defined(__SIZEOF_INT128__) && !defined(TG_IN_LANES)
/* As in rules/core/wide.h. */
typedef int64_t Wide;
#define low_of(value) ((int)(uint)(uint64_t)(value))
#define high_of(value) ((int)((value) >> 32))
#define is_less(a, b) ((a) < (b))
#define shifted_down(a, bits) ((a) >> (bits))

RULE Wide wide(int low, int high) {
    return (Wide)((uint64_t)(uint)high << 32 | (uint)low);
}

RULE Wide plus(Wide a, Wide b) {
    return a + b;
}

RULE Wide minus(Wide a, Wide b) {
    return a - b;
}

RULE Wide shifted_up(Wide a, int bits) {
    return (Wide)((uint64_t)a << bits);
}

RULE Wide product(Wide a, Wide b, int bits) {
    TG_ASSERT(a >= 0 && b >= 0 && bits > 32 && bits < 64);
    const __uint128_t exact = (__uint128_t)(uint64_t)a * (uint64_t)b + ((uint64_t)1 << (bits - 1));
    const uint64_t top = (uint64_t)(exact >> 64);
    return top >> (bits - 1) ? INT64_MAX : (Wide)(top << (64 - bits) | (uint64_t)exact >> bits);
}
#else
#define high_product(a, b) ((uint64_t)(a) * (b) >> 32)
#include "rules/core/wide.h"
#endif

RULE Wide value_in(Quad q, int index) {
    return index & 1 ? wide(q.z, q.w) : wide(q.x, q.y);
}

RULE Quad *quad_at(Env env, tg_buffer buffer, int index) {
    TG_ASSERT((size_t)index < env->sizes[buffer]);
    return env->buffers[buffer] + index;
}

RULE int32_t *word_at(Env env, tg_buffer buffer, int index) {
    TG_ASSERT((size_t)index < 4 * env->sizes[buffer]);
    return (int32_t *)env->buffers[buffer] + index;
}

#define READ(name, index) (*quad_at(env, TG_BUFFER_##name, index))
#define READ_POOL(index) READ(pool, clamp(index, 0, PARAM(last_in_pool)))
#define WRITE(name, index, value) (READ(name, index) = (value))
#define WORD_AT(name, index) word_at(env, TG_BUFFER_##name, index)
#define READ_VALUE(name, index) wide(*WORD_AT(name, 2 * (index)), WORD_AT(name, 2 * (index))[1])
#define WRITE_WORD(name, index, value) TG_ATOMIC_WRITE(WORD_AT(name, index), value)
#define READ_WORD(name, index) TG_ATOMIC_READ(WORD_AT(name, index))
#define ATOMIC_ADD(name, index, value) TG_ATOMIC_ADD(WORD_AT(name, index), value)
#define COUNT_UP(name, part, count) TG_ATOMIC_ADD(&READ(name, 0).part, count)
#define ATOMIC_MAX(name, index, value) raise_word(WORD_AT(name, index), value)
#define ATOMIC_CLAIM(name, index, value) claim_word(WORD_AT(name, index), value)

/* The analyser does not see that atomics write. */
/* NOLINTBEGIN(readability-non-const-parameter) */
RULE void raise_word(int32_t *word, int value) {
    for (int held = TG_ATOMIC_READ(word); held < value;) {
        const int found = TG_ATOMIC_SWAP_IF(word, held, value);
        held = found == held ? value : found;
    }
}

RULE int claim_word(int32_t *word, int value) {
    const int held = TG_ATOMIC_READ(word);
    return held != 0 ? held : TG_ATOMIC_SWAP_IF(word, 0, value);
}
/* NOLINTEND(readability-non-const-parameter) */

RULE Agent read_agent(Env env, int slot) {
    return as_agent(READ(agent, slot));
}

RULE void write_agent(Env env, int slot, Agent agent) {
    WRITE(agent, slot, agent_quad(agent));
}

RULE int read_world(Env env, int x, int y, int plane) {
    TG_ASSERT(UINT(x) < UINT(PARAM(width)) && UINT(y) < UINT(PARAM(height)));
    return env->planes[plane][y * PARAM(width) + x];
}

RULE int read_fsm(Env env, int column, int row) {
    TG_ASSERT(UINT(column) < env->fsm_columns);
    return env->fsm[(uint)row * env->fsm_columns + (uint)column];
}

#endif
