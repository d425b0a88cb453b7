#include "base/text.h"

#include <math.h>
#include <stdio.h>

#include "base/fixed.h"

enum {
    EXACT_POWER = 22,     /* the largest power of ten that a double holds exactly */
    MAX_EXPONENT = 100000 /* far past the range of a double */
};

static double power_of_ten(int64_t exponent) {
    double power = 1;
    while (exponent-- > 0) {
        power *= 10;
    }
    return power;
}

typedef struct decimal {
    uint64_t mantissa;
    int64_t exponent;
    bool has_digits;
} decimal;

static const char *scan_digits(const char *text, bool is_fraction, decimal *number) {
    for (; tg_is_digit(*text); text++) {
        const bool fits = number->mantissa < UINT64_C(100000000000000000);
        if (fits) {
            number->mantissa = number->mantissa * 10 + (uint64_t)(*text - '0');
        }
        number->exponent += (int)!fits - (int)is_fraction;
        number->has_digits = true;
    }
    return text;
}

static const char *scan_exponent(const char *text, decimal *number) {
    if (tg_lower(*text) != 'e') {
        return text;
    }
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!tg_is_digit(*digits)) {
        return text;
    }
    int32_t exponent = 0;
    for (; tg_is_digit(*digits); digits++) {
        exponent = tg_min(exponent * 10 + (*digits - '0'), MAX_EXPONENT);
    }
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return digits;
}

/* With an exact mantissa and an exact power, the one operation rounds correctly. */
static double value_of(decimal number) {
    while (number.mantissa && number.mantissa % 10 == 0) {
        number.mantissa /= 10;
        number.exponent++;
    }
    double value = (double)(int64_t)number.mantissa;
    int64_t left = number.exponent < 0 ? -number.exponent : number.exponent;
    for (; left > 0 && value != 0 && isfinite(value); left -= EXACT_POWER) {
        const double power = power_of_ten(left < EXACT_POWER ? left : EXACT_POWER);
        value = number.exponent < 0 ? value / power : value * power;
    }
    return value;
}

const char *tg_scan_number(const char *text, double *value) {
    decimal number = {0};
    const char *end = scan_digits(text + (*text == '-' || *text == '+'), false, &number);
    if (*end == '.') {
        end = scan_digits(end + 1, true, &number);
    }
    if (!number.has_digits) {
        return NULL;
    }
    end = scan_exponent(end, &number);
    const double magnitude = value_of(number);
    if (!isfinite(magnitude)) {
        return NULL;
    }
    *value = *text == '-' ? 0 - magnitude : magnitude;
    return end;
}

bool tg_parse_number(const char *text, double *value) {
    const char *end = tg_scan_number(tg_skip_spaces(text), value);
    return end && !*tg_skip_spaces(end);
}

/* Writes units / 10^decimals. */
static void write_scaled(int64_t units, int decimals, char *out) {
    uint64_t rest = (uint64_t)(units < 0 ? -units : units);
    while (decimals && rest % 10 == 0) {
        rest /= 10;
        decimals--;
    }
    char digits[24];
    int count = 0;
    while (rest || count <= decimals) {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    }
    if (units < 0) {
        *out++ = '-';
    }
    while (count) {
        if (count == decimals) {
            *out++ = '.';
        }
        *out++ = digits[--count];
    }
    *out = '\0';
}

tg_number_text tg_format_number(double value, int decimals) {
    const double exact_limit = 9e15;
    tg_number_text number = {""};
    if (!isfinite(value)) {
        (void)snprintf(number.text, sizeof number.text, "%s%s", value < 0 ? "-" : "",
                       isnan(value) ? "nan" : "inf");
        return number;
    }
    int exponent = -tg_clamp(decimals, 0, 9);
    while (exponent < 0 && fabs(value) * power_of_ten(-exponent) >= exact_limit) {
        exponent++;
    }
    if (fabs(value) < exact_limit) {
        write_scaled(tg_round(value * power_of_ten(-exponent)), -exponent, number.text);
        return number;
    }
    for (; fabs(value) >= 9.9999995; exponent++) {
        value /= 10;
    }
    write_scaled(tg_round(value * 1e6), 6, number.text);
    const size_t length = strlen(number.text);
    (void)snprintf(number.text + length, sizeof number.text - length, "e%d", exponent);
    return number;
}
