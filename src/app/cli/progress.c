#include "app/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>

#include "app/cli/clock.h"
#include "app/platform/system.h"

static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

tg_progress tg_progress_start(const char *unit, uint64_t done, uint64_t total) {
    const double now = tg_clock();
    return (tg_progress){.unit = unit,
                         .first = done,
                         .total = total,
                         .start = now,
                         .next_draw = now + QUIET_SECONDS,
                         .on_terminal = tg_is_terminal(stderr)};
}

void tg_progress_update(tg_progress *progress, uint64_t done) {
    if (!progress->on_terminal || done <= progress->first || done > progress->total) {
        return;
    }
    const double now = tg_clock();
    if (now < progress->next_draw) {
        return;
    }
    const double each = (now - progress->start) / (double)(done - progress->first);
    const uint64_t left = (uint64_t)(each * (double)(progress->total - done) + 0.5);
    (void)fprintf(stderr,
                  "\r%s %" PRIu64 " of %" PRIu64 " (%.0f%%), %" PRIu64 ":%02" PRIu64 " left\033[K",
                  progress->unit, done, progress->total,
                  100.0 * (double)done / (double)progress->total, left / 60, left % 60);
    progress->next_draw = now + REDRAW_SECONDS;
    progress->shown = true;
}

void tg_progress_clear(tg_progress *progress) {
    if (progress->shown) {
        (void)fputs("\r\033[K", stderr);
        progress->shown = false;
    }
}
