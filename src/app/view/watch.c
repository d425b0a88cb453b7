#include "app/view/watch.h"

#include "app/platform/system.h"
#include "base/memory.h"

static const double LOOK_SECONDS = 0.15;

/* 0 while there is no such regular file. */
static uint64_t stamp_of(const char *path) {
    const tg_path_facts entry = path ? tg_facts_of(path) : (tg_path_facts){0};
    if (entry.type != TG_PATH_TO_FILE) {
        return 0;
    }
    const uint64_t parts[] = {entry.number, entry.size, entry.changed};
    uint64_t stamp = 0;
    for (size_t i = 0; i < TG_COUNT_OF(parts); i++) {
        stamp = (stamp ^ parts[i]) * 0x9e3779b97f4a7c15U + 1;
    }
    return stamp;
}

tg_watch tg_watch_start(const char *path) {
    const uint64_t stamp = stamp_of(path);
    return (tg_watch){.path = stamp ? path : NULL, .known = stamp, .seen = stamp};
}

bool tg_watch_changed(tg_watch *watch, double now) {
    if (!watch->path || now < watch->next_look) {
        return false;
    }
    const uint64_t before = watch->seen;
    watch->seen = stamp_of(watch->path);
    watch->next_look = now + LOOK_SECONDS;
    if (watch->seen == 0 || watch->seen != before || watch->seen == watch->known) {
        return false;
    }
    watch->known = watch->seen;
    return true;
}
