/* The summaries of all groups, which one reading of the NPCs makes. */
#ifndef TG_SIM_SUMMARY_H
#define TG_SIM_SUMMARY_H

#include "def/def.h"

/* Zero is empty. */
typedef struct tg_summaries {
    uint64_t edition;
    throng_group_summary *groups;
    uint32_t *states; /* TG_MAX_STATES for each group */
    uint32_t living[TG_MAX_GROUPS];
} tg_summaries;

void tg_summaries_free(tg_summaries *summaries);

#endif
