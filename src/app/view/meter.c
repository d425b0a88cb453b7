#include "app/view/meter.h"

#include "app/cli/clock.h"
#include "base/error.h"

static const double MEAN_SECONDS = 0.5;

void tg_meter_frame(tg_meter *meter, double seconds, uint32_t ticks) {
    meter->lately.seconds += seconds;
    meter->lately.frames++;
    meter->lately.ticks += ticks;
    if (meter->lately.seconds >= MEAN_SECONDS || (meter->fps == 0 && seconds > 0)) {
        meter->fps = meter->lately.frames / meter->lately.seconds;
        meter->ticks_per_second = meter->lately.ticks / meter->lately.seconds;
        memset(&meter->lately, 0, sizeof meter->lately);
    }
}

static throng_status count_group(tg_meter *meter, throng_sim *sim, uint32_t group,
                                 const tg_group_looks *looks, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_kind_def *kind = tg_kind_of_group(def, group);
    const throng_group_summary *summary = NULL;
    TG_TRY(throng_sim_summary(sim, group, &summary, error));
    if (!TG_RESERVE(meter->tallies, meter->tallies.count + 1 + kind->state_count)) {
        return TG_FAIL_MEMORY(error, "the overlay");
    }
    meter->present += summary->present;
    meter->tallies.items[meter->tallies.count++] =
        (tg_tally){def->groups[group].name, true, tg_colour_of_group(def, group), summary->present};
    for (uint32_t i = 0; i < kind->state_count; i++) {
        meter->tallies.items[meter->tallies.count++] =
            (tg_tally){kind->states[i].name, false, looks->states[i].accent, summary->states[i]};
    }
    return THRONG_OK;
}

throng_status tg_meter_count(tg_meter *meter, throng_sim *sim, const tg_group_looks *looks,
                             throng_error *error) {
    TG_TRY(throng_sim_wait(sim, error));
    const double start = tg_clock();
    meter->tallies.count = 0;
    meter->present = 0;
    meter->counted_at = throng_sim_tick(sim);
    for (uint32_t group = 0; group < throng_sim_get_def(sim)->group_count; group++) {
        TG_TRY(count_group(meter, sim, group, &looks[group], error));
    }
    tg_pace_note(&meter->counting, start, tg_clock());
    return THRONG_OK;
}
