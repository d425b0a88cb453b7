/* Arithmetic on values. What would leave their range stays at its end. */
#ifndef RULES_VALUE_ARITHMETIC_H
#define RULES_VALUE_ARITHMETIC_H

#include "rules/core/numbers.h"

#define first_of(q) wide((q).x, (q).y)
#define second_of(q) wide((q).z, (q).w)
#define pair_of(a, b) quad(low_of(a), high_of(a), low_of(b), high_of(b))
#define whole(number) wide(0, (number)*VALUE_ONE)
#define is_negative(value) (high_of(value) < 0)
#define is_zero(value) ((low_of(value) | high_of(value)) == 0)

RULE Wide lesser(Wide a, Wide b) {
    return is_less(b, a) ? b : a;
}

RULE Wide greater(Wide a, Wide b) {
    return is_less(a, b) ? b : a;
}

RULE Wide kept_within(Wide value, Wide least, Wide most) {
    return lesser(greater(value, least), most);
}

RULE Wide saturated(Wide value) {
    return kept_within(value, wide(0, -MOST_VALUE), wide(0, MOST_VALUE));
}

RULE Wide negated_if(Wide value, bool wanted) {
    return wanted ? minus(whole(0), value) : value;
}

RULE Wide magnitude(Wide value) {
    return negated_if(value, is_negative(value));
}

/* A sum with an amount of any size. */
RULE Wide grown_by(Wide value, Wide amount) {
    return plus(value, kept_within(amount, minus(wide(0, -MOST_VALUE), value),
                                   minus(wide(0, MOST_VALUE), value)));
}

/* `bits` of the factor follow its point. */
RULE Wide multiplied(Wide value, Wide factor, int bits) {
    Wide size = lesser(product(magnitude(value), magnitude(factor), bits), wide(0, MOST_VALUE));
    return negated_if(size, (high_of(value) ^ high_of(factor)) < 0);
}

/* How far to shift a value of 0 or more, for its top bit to be bit 61. */
RULE int headroom(Wide value) {
    bool small = high_of(value) == 0;
    int word = small ? INT(UINT(low_of(value)) >> 1) : high_of(value);
    int top = word == 0 ? 0 : top_bit(word | 1) + (small ? 1 : 32);
    return 61 - top;
}

/* By Newton's reciprocal, which is good to 58 bits. Anything but 0, over 0, is the greatest. */
RULE Wide divided(Wide dividend, Wide divisor) {
    Wide above = magnitude(dividend);
    Wide below = greater(magnitude(divisor), wide(1, 0));
    int down = 60 - FRACTION_BITS + headroom(above) - headroom(below);
    above = shifted_up(above, headroom(above));
    below = shifted_up(below, headroom(below));
    Wide inverse = wide(0, INT(0xffffffffU / UINT(high_of(below) >> 14)) << 12);
    inverse = product(inverse, minus(wide(0, 1 << 29), product(below, inverse, 62)), 60);
    inverse = product(inverse, minus(wide(0, 1 << 29), product(below, inverse, 62)), 60);
    Wide size = shifted_down(shifted_up(product(above, inverse, 62), 2), clamp(down + 1, 0, 63));
    size = down < -1 ? size : shifted_down(plus(size, wide(1, 0)), 1);
    bool endless = !is_zero(dividend) && (down < -2 || is_zero(divisor));
    size = endless ? wide(0, MOST_VALUE) : lesser(size, wide(0, MOST_VALUE));
    return negated_if(size, (high_of(dividend) ^ high_of(divisor)) < 0);
}

/* So many, 0 or more, of a unit that has FINE_BITS. */
RULE Wide counted(int count, Wide unit) {
    return lesser(product(wide(0, count), unit, 32 + FINE_BITS - FRACTION_BITS),
                  wide(0, MOST_VALUE));
}

/* The nearest integer to a value of 0 or more, times a scale. */
RULE Wide in_units(Wide value, int units) {
    return product(value, wide(units, 0), FRACTION_BITS);
}

RULE Wide health_value(int health) {
    return counted(health, wide(INT(0xd2f1a9fcU), 0x10624d)); /* a thousandth */
}

RULE int health_units(Wide value) {
    return low_of(in_units(value, 1000));
}

RULE Wide with_tally(Wide value, Tally tally) {
    bool fits = tally.high == tally.middle >> 31;
    return grown_by(value,
                    wide(tally.low, fits ? tally.middle : (tally.high < 0 ? -NEVER : NEVER)));
}

/* From 0 up to 1. */
RULE Wide uniform_value(int hash) {
    return wide(stir(hash, 1), hash & (VALUE_ONE - 1));
}

/* The sum of twelve uniform draws, with the first term of Cornish and Fisher for its tails. */
RULE Wide normal_value(int hash) {
    int sum = 0;
    UNROLLED
    for (int i = 0; i < 4; i++) {
        int bits = stir(hash, i);
        sum += (bits & 1023) + ((bits >> 10) & 1023) + ((bits >> 20) & 1023);
    }
    int score = (sum - 6 * 1023) * (UNIT / 1024);
    score += times(times(times(score, score) - 3 * UNIT, score), UNIT / 240);
    return shifted_down(wide(0, score), 32 + 14 - FRACTION_BITS);
}

/* 1 - u^ticks for a uniform u. It is below p in one of so many ticks with the probability p. */
RULE Wide luck_value(int hash, int ticks) {
    Wide base = uniform_value(hash);
    Wide power = whole(1);
    do {
        power = any_of(ticks, 1) ? product(power, base, FRACTION_BITS) : power;
        base = product(base, base, FRACTION_BITS);
        ticks >>= 1;
    } while (ticks != 0);
    return minus(whole(1), greater(power, wide(1, 0)));
}

#endif
