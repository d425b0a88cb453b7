/* Notices when a file is saved. */
#ifndef TG_APP_VIEW_WATCH_H
#define TG_APP_VIEW_WATCH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct tg_watch {
    const char *path; /* NULL watches nothing */
    uint64_t known;   /* a hash of its time and size, as last reported */
    uint64_t seen;    /* and at the last look */
    double next_look;
} tg_watch;

/* Call it before the file is read, so that no save falls between the two. */
tg_watch tg_watch_start(const char *path);

/* Whether it has changed, and has since been left alone: an editor may save in several steps.
 * Cheap enough for every frame. */
bool tg_watch_changed(tg_watch *watch, double now);

#endif
