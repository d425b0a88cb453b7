#include "app/sweep/progress.h"

#include <math.h>
#include <stdio.h>

#include "app/cli/clock.h"
#include "app/platform/system.h"

/* Bytes, so that the line does not wrap on a terminal of 80 columns. */
enum {
    LONGEST_LABEL = 42
};

tg_sweep_progress tg_sweep_progress_start(size_t runs, double work) {
    return (tg_sweep_progress){
        .runs = runs, .work = work, .start = tg_clock(), .on_terminal = tg_is_terminal(stderr)};
}

void tg_sweep_progress_show(tg_sweep_progress *progress, const char *label, double work_so_far) {
    if (!progress->on_terminal) {
        return;
    }
    const double done = progress->work_done + work_so_far;
    char left[48] = "";
    if (done > 0) {
        const double s =
            ceil((tg_clock() - progress->start) * fmax(progress->work - done, 0) / done);
        (void)snprintf(left, sizeof left, ", %.0f:%02.0f:%02.0f left", floor(s / 3600),
                       floor(fmod(s, 3600) / 60), fmod(s, 60));
    }
    int length = (int)fmin((double)strlen(label), LONGEST_LABEL);
    while (length && (label[length] & 0xC0) == 0x80) {
        length--;
    }
    (void)fprintf(stderr, "\rrun %zu of %zu%s: %.*s\033[K", progress->runs_done + 1, progress->runs,
                  left, length, label);
    progress->shown = true;
}

void tg_sweep_progress_end_run(tg_sweep_progress *progress, double work) {
    progress->runs_done++;
    progress->work_done += work;
}

void tg_sweep_progress_clear(tg_sweep_progress *progress) {
    if (progress->shown) {
        (void)fputs("\r\033[K", stderr);
        progress->shown = false;
    }
}
