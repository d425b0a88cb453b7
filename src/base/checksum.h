/* The CRC-32 of zlib and PNG, so that snapshots need neither. */
#ifndef TG_BASE_CHECKSUM_H
#define TG_BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint32_t tg_crc32(const void *data, size_t size);

#endif
