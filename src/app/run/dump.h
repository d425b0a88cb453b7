/* The CSV of every NPC that --dump writes. */
#ifndef TG_APP_RUN_DUMP_H
#define TG_APP_RUN_DUMP_H

#include "base/file.h"

/* Zero is closed. */
typedef struct tg_dump {
    tg_output output;
    TG_ARRAY(char *) labels; /* ",group,state", for each state of each group */
    size_t *first_labels;    /* of each group */
    char *buffer;
    uint32_t variable_count;
    TG_ARRAY(double) values; /* of every NPC, one variable after another */
} tg_dump;

/* Close the dump even after a failure. */
throng_status tg_dump_open(tg_dump *dump, const char *path, const throng_sim *sim,
                           throng_error *error);

/* Adds a row for each NPC that is present. */
throng_status tg_dump_tick(tg_dump *dump, throng_sim *sim, throng_error *error);

/* Drops the file, unless its output has been committed. */
void tg_dump_close(tg_dump *dump);

#endif
