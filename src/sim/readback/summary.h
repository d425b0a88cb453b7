/* The summaries of all groups, which one reading of the NPCs makes. */
#ifndef TG_SIM_READBACK_SUMMARY_H
#define TG_SIM_READBACK_SUMMARY_H

#include "sim/readback/inbox.h"

typedef struct tg_summaries {
    const tg_model *model;
    tg_mirror *mirror;
    tg_inbox *inbox;

    uint64_t edition;
    throng_group_summary *groups;
    uint32_t *states;                   /* TG_MAX_STATES for each group */
    throng_variable_summary *variables; /* MOST_COLUMNS for each group */
    uint32_t living[TG_MAX_GROUPS];
} tg_summaries;

void tg_summaries_free(tg_summaries *summaries);

throng_status tg_summary_of(tg_summaries *summaries, uint32_t group,
                            const throng_group_summary **summary, throng_error *error);

#endif
