#include "base/checksum.h"

enum {
    SLICES = 8 /* bytes taken at a time */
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

uint32_t tg_crc32(const void *data, size_t size) {
    uint32_t tables[SLICES][256];
    fill_tables(tables);
    const uint8_t *bytes = data;
    uint32_t sum = UINT32_MAX;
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
    return ~sum;
}
