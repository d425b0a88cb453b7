#include "base/checksum.h"

#include <string.h>

enum {
    SLICES = 8, /* bytes taken at a time */
    DEGREE = 300,
    RUN_WORDS = 2048
};

static const uint32_t POLYNOMIAL = 0xEDB88320;

/* tables[n][b] is the remainder of the byte b with n zeros after it. */
static void fill_tables(uint32_t tables[SLICES][256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8 * SLICES; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
            tables[bit / 8][byte] = remainder;
        }
    }
}

static uint32_t add_bytes(uint32_t sum, const void *data, size_t size) {
    uint32_t tables[SLICES][256];
    fill_tables(tables);
    const uint8_t *bytes = data;
    for (; size >= SLICES; size -= SLICES, bytes += SLICES) {
        const uint64_t before = sum;
        sum = 0;
        for (int i = 0; i < SLICES; i++) {
            sum ^= tables[SLICES - 1 - i][(uint8_t)(bytes[i] ^ before >> 8 * i)];
        }
    }
    for (size_t i = 0; i < size; i++) {
        sum = sum >> 8 ^ tables[0][(uint8_t)(sum ^ bytes[i])];
    }
    return sum;
}

static uint64_t divided(const uint8_t *bytes, const uint64_t *quotient) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word ^ quotient[-145] ^ quotient[-183] ^ quotient[-211] ^ quotient[-DEGREE];
}

/* Leaves a remainder of DEGREE words, which has the same checksum as all of them. The polynomial
 * divides x^300 + x^155 + x^117 + x^89 + 1, and so also that with x^64 for x. Dividing by it needs
 * only four XORs for each word, which a compiler does in vectors. */
static void shorten(const uint8_t *bytes, size_t words, uint64_t *remainder) {
    /* The last of the quotient so far, and room for more. */
    uint64_t quotient[DEGREE + RUN_WORDS] = {0};
    uint64_t *next = quotient + DEGREE;
    memset(quotient, 0xff, sizeof(uint32_t)); /* the first sum, which falls on the first word */
    for (size_t left = words - DEGREE, run; left; left -= run) {
        run = left < RUN_WORDS ? left : RUN_WORDS;
        for (size_t i = 0; i < run; i++, bytes += sizeof *next) {
            next[i] = divided(bytes, next + i);
        }
        memmove(quotient, quotient + run, DEGREE * sizeof *next);
    }
    memset(next, 0, DEGREE * sizeof *next);
    for (size_t i = 0; i < DEGREE; i++, bytes += sizeof *next) {
        remainder[i] = divided(bytes, next + i);
    }
}

uint32_t tg_crc32(const void *data, size_t size) {
    uint64_t remainder[DEGREE];
    const size_t words = size / sizeof *remainder;
    if (words <= DEGREE) {
        return ~add_bytes(UINT32_MAX, data, size);
    }
    shorten(data, words, remainder);
    return ~add_bytes(add_bytes(0, remainder, sizeof remainder),
                      (const uint8_t *)data + words * sizeof *remainder, size % sizeof *remainder);
}
