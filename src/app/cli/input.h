/* The file that a command works on: a scenario, or a bare map. */
#ifndef TG_APP_CLI_INPUT_H
#define TG_APP_CLI_INPUT_H

#include "app/cli/command.h"

/* The row of options that fills a tg_texts of overrides. */
#define TG_SET_OPTION(settings, member)                                                            \
    {                                                                                              \
        "--set", "KEY=VALUE", "Override a scenario value, in YAML; may repeat",                    \
            TG_LIST(settings, member)                                                              \
    }

typedef struct tg_input {
    const char *path;
    bool is_map;
    throng_scenario *scenario; /* of a map: one that has only `world.map` */
    const throng_sim_def *def;
} tg_input;

#define TG_BUILTIN_BATTLE "builtin:battle"

/* Loads a map or a scenario; "builtin:NAME" is one that the program carries. Release the input with
 * tg_input_free, even after a failure. */
throng_status tg_input_load(tg_input *input, const char *path, const tg_texts *overrides,
                            throng_error *error);
void tg_input_free(tg_input *input);

/* Passes on the status of a call that took the input's definition, and starts its message with the
 * FILE:LINE:COLUMN at fault. */
throng_status tg_input_locate(const tg_input *input, throng_status status, throng_error *error);

/* Makes the input's world, for throng_world_destroy. */
throng_status tg_input_world(const tg_input *input, throng_world **world, throng_error *error);

#endif
