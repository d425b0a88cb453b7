/* Integers of 64 bits, for lanes of 32. src/cpu/dialect.h has the same in the CPU's own. */
#ifndef RULES_CORE_WIDE_H
#define RULES_CORE_WIDE_H

#include "rules/schema/language.h"
#include "rules/schema/units.h"

STRUCT(Wide) {
    int low, high;
};

RULE Wide wide(int low, int high) {
    Wide made;
    made.low = low;
    made.high = high;
    return made;
}

#define low_of(value) (value).low
#define high_of(value) (value).high

RULE Wide plus(Wide a, Wide b) {
    uint low = UINT(a.low) + UINT(b.low);
    return wide(INT(low), INT(UINT(a.high) + UINT(b.high) + (low < UINT(a.low) ? 1U : 0U)));
}

RULE Wide minus(Wide a, Wide b) {
    return wide(INT(UINT(a.low) - UINT(b.low)),
                INT(UINT(a.high) - UINT(b.high) - (UINT(a.low) < UINT(b.low) ? 1U : 0U)));
}

RULE bool is_less(Wide a, Wide b) {
    return a.high < b.high || (a.high == b.high && UINT(a.low) < UINT(b.low));
}

/* These two take 0 to 63 bits. */
RULE Wide shifted_up(Wide a, int bits) {
    uint low = UINT(a.low) << (bits & 31);
    uint high = (UINT(a.high) << (bits & 31)) | ((UINT(a.low) >> 1) >> (~bits & 31));
    return wide(bits < 32 ? INT(low) : 0, INT(bits < 32 ? high : low));
}

RULE Wide shifted_down(Wide a, int bits) {
    int high = a.high >> (bits & 31);
    uint low = (UINT(a.low) >> (bits & 31)) | ((UINT(a.high) << 1) << (~bits & 31));
    return wide(bits < 32 ? INT(low) : high, bits < 32 ? high : a.high >> 31);
}

RULE Wide word_product(int a, int b) {
    return wide(INT(UINT(a) * UINT(b)), INT(high_product(UINT(a), UINT(b))));
}

/* a * b / 2^bits, to the nearest, and at most 2^63 - 1. Both are 0 or more, and `bits` is 33 to 63.
 */
RULE Wide product(Wide a, Wide b, int bits) {
    Wide lows = wide(word_product(a.low, b.low).high, 0);
    Wide first = plus(word_product(a.low, b.high), plus(lows, wide(1 << (bits - 33), 0)));
    Wide middle = plus(word_product(a.high, b.low), wide(first.low, 0));
    Wide top = plus(word_product(a.high, b.high), plus(wide(first.high, 0), wide(middle.high, 0)));
    Wide result = shifted_up(top, 64 - bits);
    result.low |= INT(UINT(middle.low) >> (bits - 32));
    return top.high >> (bits - 33) != 0 ? wide(-1, NEVER) : result;
}

#endif
