/* The names in a definition: that they are sound, and what a mistyped one was meant to be. */
#ifndef TG_DEF_NAMES_H
#define TG_DEF_NAMES_H

#include "def/members.h"

/* Sets of tg_named_type. */
enum {
    TG_ZONES = 1 << TG_NAMED_ZONE,
    TG_GROUPS = 1 << TG_NAMED_GROUP,
    TG_SPAWN_NAMES = TG_ZONES | 1 << TG_NAMED_ANYWHERE,
    TG_GOAL_NAMES = TG_ZONES | TG_GROUPS | 1 << TG_NAMED_GOAL
};

/* That a name is neither missing nor too long. `noun` says what it names. */
throng_status tg_check_name(const char *name, const char *noun, const tg_key *key,
                            throng_error *error);

/* That everything that a definition names has a name of its own. */
throng_status tg_check_names(const throng_sim_def *def, throng_error *error);

/* That a name stands for one of the `allowed` set, which `wanted` puts in words. */
throng_status tg_check_named(const throng_sim_def *def, const char *name, unsigned allowed,
                             const char *wanted, const tg_key *key, throng_error *error);

throng_status tg_check_kind_name(const throng_sim_def *def, const char *name, const tg_key *key,
                                 throng_error *error);

/* These give no key. */
throng_status tg_check_who(const throng_sim_def *def, const char *name, throng_error *error);
throng_status tg_check_target(const throng_sim_def *def, const throng_kind_def *kind,
                              const char *name, throng_error *error);
throng_status tg_check_layer_name(const throng_sim_def *def, const char *name, throng_error *error);
throng_status tg_check_global_name(const throng_sim_def *def, const char *name,
                                   throng_error *error);
throng_status tg_check_state_name(const throng_kind_def *kind, const char *name,
                                  throng_error *error);

#endif
