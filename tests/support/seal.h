/* Changing a snapshot so that its checksum does not show it. */
#ifndef TEST_SUPPORT_SEAL_H
#define TEST_SUPPORT_SEAL_H

#include <stdint.h>
#include <zlib.h>

/* Rewrites the last four bytes, if there are that many. */
static inline void seal_snapshot(uint8_t *bytes, size_t size) {
    const uint32_t sum = size < 4 ? 0 : (uint32_t)crc32_z(0, bytes, size - 4);
    for (size_t i = 0; i < 4 && size >= 4; i++) {
        bytes[size - 4 + i] = (uint8_t)(sum >> (8 * i));
    }
}

#endif
