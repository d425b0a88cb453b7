/* Defines the functions of sums.h that are for all lanes at once. */
#include "cpu/dialect.h"

#include "cpu/avx2/sums.h"

RULE void foresee_in_lane(const Outlook *me, tg_lane_forecasts *lanes, int lane) {
    const Place place = as_place(quad_in_lane(lanes->bodies.place, lane));
    const ContactTraits other = as_contact_traits(quad_in_lane(lanes->bodies.other, lane));
    const Forecast one = foresee(*me, clear_forecast(), place, other);
    const int kept = lanes->bodies.meets[lane];
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        lanes->costs[i][lane] += one.costs[i] & kept;
    }
    lanes->oncoming[lane] += one.oncoming & kept;
    lanes->traffic[lane] = max(lanes->traffic[lane], one.traffic & kept);
}

void tg_lanes_foresee(const Outlook *outlook, tg_lane_forecasts *lanes) {
    const Outlook me = *outlook;
    FOR_EACH_LANE {
        foresee_in_lane(&me, lanes, lane);
    }
}

RULE void add_mate_in_lane(Vec position, int range, tg_lane_flocks *lanes, int lane) {
    const Vec offset = sub(point_of(quad_in_lane(lanes->bodies.place, lane)), position);
    const SocialTraits other = as_social_traits(quad_in_lane(lanes->bodies.other, lane));
    const flock_words one = {add_mate(no_mates(), offset, range, other)};
    UNROLLED
    for (int i = 0; i < FLOCK_WORDS; i++) {
        lanes->sums[i][lane] += one.words[i] & lanes->bodies.meets[lane];
    }
}

void tg_lanes_add_mates(Vec position, int range, tg_lane_flocks *lanes) {
    FOR_EACH_LANE {
        add_mate_in_lane(position, range, lanes, lane);
    }
}

RULE void drop_in_lane(const Flyer *me, tg_lane_bodies *lanes, int lane) {
    const Place place = as_place(quad_in_lane(lanes->place, lane));
    const ContactTraits other = as_contact_traits(quad_in_lane(lanes->other, lane));
    lanes->meets[lane] &= is_far_and_slow(*me, place, other) - 1;
}

void tg_lanes_drop_far_and_slow(const Flyer *flyer, tg_lane_bodies *lanes) {
    const Flyer me = *flyer;
    FOR_EACH_LANE {
        drop_in_lane(&me, lanes, lane);
    }
}

RULE void meet_mate_in_lane(Env env, const Self *flyer, int margin, tg_lane_meetings *lanes,
                            int lane) {
    const Place place = as_place(quad_in_lane(lanes->bodies.place, lane));
    const ContactTraits other = as_contact_traits(quad_in_lane(lanes->bodies.other, lane));
    BEGIN_SELF(*flyer);
    self.push = self.pressure = zero();
    self.strain = self.touching = self.plight = 0;
    const int met = -meet_mate(env, REF(self), margin, place, other) & lanes->bodies.meets[lane];
    const asked_words one = {{self.push, self.pressure, self.strain, self.touching}};
    UNROLLED
    for (int i = 0; i < ASKED_WORDS; i++) {
        lanes->sums[i][lane] += one.words[i] & met;
    }
    UNROLLED
    for (int i = 0; i < SECTORS; i++) {
        lanes->bounds[i][lane] = min(lanes->bounds[i][lane], self.bounds[i] | (~met & NEVER));
    }
    lanes->plights[lane] |= self.plight & met;
    lanes->bodies.meets[lane] &= ~met;
}

void tg_lanes_meet_mates(const Self *me, int margin, tg_lane_meetings *lanes) {
    const tg_env env = {.params.features = FEATURES};
    const Self flyer = *me;
    FOR_EACH_LANE {
        meet_mate_in_lane(&env, &flyer, margin, lanes, lane);
    }
}
