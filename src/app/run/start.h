/* Where a simulation starts, from a scenario or a snapshot, and the tick at which it ends. */
#ifndef TG_APP_RUN_START_H
#define TG_APP_RUN_START_H

#include "app/cli/input.h"

typedef struct tg_start_settings {
    tg_texts overrides;
    const char *resume;
    int64_t ticks; /* or TG_UNSET */
} tg_start_settings;

/* Rows of options, for settings with a tg_start_settings named `start`. */
#define TG_RESUME_OPTION(settings)                                                                 \
    {                                                                                              \
        "--resume", "FILE", "Start from a snapshot, which needs no SCENARIO",                      \
            TG_TEXT(settings, start.resume)                                                        \
    }
#define TG_TICKS_OPTION(settings, help)                                                            \
    { "--ticks", "N", help, TG_WHOLE(settings, start.ticks, 0, UINT32_MAX) }

/* Loads the scenario at `path`. With a snapshot that may be NULL, which leaves the input empty. */
throng_status tg_start_read(const tg_start_settings *settings, const char *path, tg_input *input,
                            throng_error *error);

throng_status tg_start_sim(const tg_start_settings *settings, const tg_input *input,
                           const throng_options *options, throng_sim **sim, throng_error *error);

/* From --ticks, or else the scenario, or else the snapshot. */
throng_status tg_start_last_tick(const tg_start_settings *settings, const tg_input *input,
                                 const throng_sim *sim, uint32_t *last, throng_error *error);

#endif
