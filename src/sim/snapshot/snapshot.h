/* Loading a snapshot from memory. */
#ifndef TG_SIM_SNAPSHOT_SNAPSHOT_H
#define TG_SIM_SNAPSHOT_SNAPSHOT_H

#include "throng.h"

/* `path` names it in messages. */
throng_status tg_snapshot_parse(const uint8_t *bytes, size_t size, const char *path,
                                const throng_options *options, throng_sim **sim,
                                throng_error *error);

#endif
