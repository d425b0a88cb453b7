/* foresee_all, for eight bodies at a time. */
#ifndef TG_CPU_AVX2_FORESIGHT_H
#define TG_CPU_AVX2_FORESIGHT_H

#include "cpu/avx2/near.h"
#include "cpu/avx2/transpose.h"

enum {
    MOST_AHEAD = STEER_WORK + 12 * 12 /* bodies in a scan_ahead, which spans fewer bins than that */
};

RULE Forecast sum_of_lanes(const tg_lane_forecasts *lanes) {
    Forecast forecast = clear_forecast();
    for (int lane = 0; lane < LANES; lane++) {
        UNROLLED
        for (int i = 0; i < VEERS; i++) {
            forecast.costs[i] += lanes->costs[i][lane];
        }
        forecast.oncoming += lanes->oncoming[lane];
        forecast.traffic = max(forecast.traffic, lanes->traffic[lane]);
    }
    return forecast;
}

RULE Forecast foresee_in_lanes(Env env, Outlook me) {
    tg_lane_forecasts lanes;
    int near[MOST_AHEAD + BODIES_A_TEST];
    memset(lanes.costs, 0, sizeof lanes - offsetof(tg_lane_forecasts, costs));
    for (int index = 0; index < PARAM(contact_grids); index++) {
        Scan scan = scan_ahead(env, me, index);
        TG_ASSERT(scan.work <= MOST_AHEAD);
        int *end = list_near(env, &scan, near);
        memset(end, 0, sizeof(lane_words));
        for (const int *bodies = near; bodies < end; bodies += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                lanes.bodies.meets[lane] = lane < (int)(end - bodies);
            }
            gather_bodies(env, &lanes.bodies, bodies);
            tg_lanes_foresee(&me, &lanes);
        }
    }
    return sum_of_lanes(&lanes);
}
#define FORESEE_ALL foresee_in_lanes

#endif
