#include "app/sweep/meter.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "app/cli/clock.h"

/* Bytes, so that the line does not wrap on a terminal of 80 columns. */
enum {
    LONGEST_LABEL = 42
};

tg_meter tg_meter_start(size_t runs, double work) {
    return (tg_meter){
        .runs = runs, .work = work, .start = tg_clock(), .on_terminal = isatty(STDERR_FILENO) == 1};
}

void tg_meter_show(tg_meter *meter, const char *label, double work_so_far) {
    if (!meter->on_terminal) {
        return;
    }
    const double done = meter->work_done + work_so_far;
    char left[48] = "";
    if (done > 0) {
        const double s = ceil((tg_clock() - meter->start) * fmax(meter->work - done, 0) / done);
        (void)snprintf(left, sizeof left, ", %.0f:%02.0f:%02.0f left", floor(s / 3600),
                       floor(fmod(s, 3600) / 60), fmod(s, 60));
    }
    int length = (int)strnlen(label, LONGEST_LABEL);
    while (length && (label[length] & 0xC0) == 0x80) {
        length--;
    }
    (void)fprintf(stderr, "\rrun %zu of %zu%s: %.*s\033[K", meter->runs_done + 1, meter->runs, left,
                  length, label);
    meter->shown = true;
}

void tg_meter_end_run(tg_meter *meter, double work) {
    meter->runs_done++;
    meter->work_done += work;
}

void tg_meter_clear(tg_meter *meter) {
    if (meter->shown) {
        (void)fputs("\r\033[K", stderr);
        meter->shown = false;
    }
}
