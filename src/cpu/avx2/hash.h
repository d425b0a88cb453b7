/* The hashes of NPCs, four to a vector. Built only with TG_AVX2. */
#ifndef TG_CPU_AVX2_HASH_H
#define TG_CPU_AVX2_HASH_H

#include "state/row.h"

/* As tg_row_hashes, straight from the stores that were fetched, for a batch from this slot on. */
void tg_avx2_row_hashes(const tg_rows *rows, size_t first, uint64_t hashes[TG_ROW_BATCH]);

#endif
