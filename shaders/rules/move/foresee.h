/* What the bodies ahead of a walker cost each way that it could veer.
 *
 * Each that it would come abreast of rules out a range of slopes, the more firmly the sooner that
 * is. The sums of those costs are free of order. */
#ifndef RULES_MOVE_FORESEE_H
#define RULES_MOVE_FORESEE_H

#include "rules/move/veer.h"
#include "rules/space/scan.h"

#define VEERS (2 * MOST_VEER + 1)
#define STEER_BODIES 24 /* in a denser crowd it looks less far */
#define STEER_WORK 256  /* bodies that it may read in one grid */

/* Fractions are in ROUGHs here, so that each product fits a word. Costs have more bits. */
#define ROUGH_BITS 10
#define ROUGH (1 << ROUGH_BITS)
#define COST_BITS 17
#define in_roughs(fraction) ((fraction) / (UNIT / ROUGH))
#define STEER_BERTH (ROUGH * 11 / 8) /* how far apart it likes to pass, if touching is ROUGH */

STRUCT(Outlook) {
    Vec position, direction, right;
    int pace, per_pace, radius, mass, stream;
    int slope; /* at present */
    int reach; /* of its foresight */
    int ahead; /* the farthest that matters, since its goal is there */
};

STRUCT(Forecast) {
    int costs[VEERS];
    int oncoming; /* how many it meets that it is not yet to the right of */
    int traffic;  /* the most that those ahead on its own way tell of */
};

RULE Outlook outlook_of(Npc npc, Kind kind) {
    Line wish = measure(unpack(npc.wish));
    int pace = max(wish.size, 1);
    int up = max(9 - top_bit(pace), 0);
    Outlook me;
    me.position = position_of(npc);
    me.direction = wish.direction;
    me.right = right_of(wish.direction);
    me.pace = pace;
    me.per_pace = divide(ROUGH << 17, pace << up) << up;
    me.radius = kind.radius;
    me.mass = mass_in(npc.rank);
    me.stream = stream_in(npc.rank);
    me.slope = slope_of(veer_in(npc.manner));
    me.reach = 2 * kind.radius + times(kind.foresight, share(pace, kind.step));
    me.ahead = npc.rank;
    return me;
}

RULE Forecast clear_forecast(VOID) {
    Forecast forecast;
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        forecast.costs[i] = 0;
    }
    forecast.oncoming = 0;
    forecast.traffic = 0;
    return forecast;
}

RULE int rough_times(int value, int fraction) {
    return (value * fraction) >> ROUGH_BITS;
}

/* part / whole, up to `most`. */
RULE int rough_share(int part, int whole, int most) {
    return divide(min(part, most * whole) * ROUGH, whole);
}

/* A packed velocity, as a share of its own pace. */
RULE Vec in_paces(Outlook me, int velocity) {
    Vec most = vec(8 * me.pace, 8 * me.pace, 8 * me.pace);
    Vec v = clamp_into(unpack(velocity), sub(zero(), most), most);
    return shrink(vec(v.x * me.per_pace, v.y * me.per_pace, z_of(v) * me.per_pace), 17);
}

/* Slopes within `spread` of the middle cost something, and the inner half the whole weight. */
RULE Forecast rule_out(Forecast forecast, int middle, int spread, int weight) {
    int flank = max(spread >> 1, ROUGH / 128);
    int steepness = divide(weight << (COST_BITS - ROUGH_BITS), flank);
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        int depth = spread - abs(in_roughs(slope_of(i - MOST_VEER)) - middle);
        forecast.costs[i] += clamp(depth, 0, flank) * steepness;
    }
    return forecast;
}

RULE Forecast foresee(Outlook me, Forecast forecast, Place place, ContactTraits other) {
    Vec offset = sub(position_of(place), me.position);
    int coarse = max(top_bit(widest(offset) | (me.radius + radius_of(place))) - 13, 0);
    int touch = (me.radius + radius_of(place)) >> coarse;
    int ahead = small_along(shrink(offset, coarse), me.direction);
    int aside = small_along(shrink(offset, coarse), me.right);
    if (ahead <= touch >> 2 || ahead + touch > me.ahead >> coarse) {
        return forecast;
    }
    Vec velocity = in_paces(me, other.velocity);
    Vec intent = in_paces(me, any_of(flags_of(place), BODY_SETTLED) ? 0 : other.intent);
    int onward = small_along(intent, me.direction);
    forecast.traffic = max(forecast.traffic, onward > 0 ? traffic_in(other.standing) : 0);
    int closing = ROUGH - clamp(small_along(velocity, me.direction), -4 * ROUGH, 4 * ROUGH);
    int drift = clamp(small_along(velocity, me.right), -4 * ROUGH, 4 * ROUGH);
    int horizon = max(rough_times(min(me.reach >> coarse, 1 << 18), closing), 1);
    int urgency = ROUGH - rough_share(max(ahead - touch, 0), horizon, 1);
    if (closing < ROUGH / 16 || urgency == 0) {
        return forecast;
    }
    bool mate = stream_in(other.standing) == me.stream && !any_of(flags_of(place), BODY_STANDS);
    bool against = !mate && 8 * onward < -7 * widest(intent);
    forecast.oncoming += against && aside > -touch ? 1 : 0;

    int bearing = rough_share(abs(aside), ahead, 4);
    int slant = max(bearing, ROUGH) + rough_times(min(bearing, ROUGH), ROUGH * 2 / 5);
    int width = rough_times(rough_share(rough_times(touch, STEER_BERTH), ahead, 4), slant);
    int passing = rough_times(bearing, min(closing, 3 * ROUGH));
    int middle = drift + (aside < 0 ? -passing : passing);
    int spread = min(rough_times(width, min(closing, 3 * ROUGH)), 2 * ROUGH);
    int heavier = me.mass - mass_in(other.standing);
    /* One that comes toward it, or crosses, does half of the dodging. */
    if (abs(closing - ROUGH) + abs(drift) > ROUGH / 2 && closing > ROUGH / 2 &&
        heavier > -MASS_DOUBLING) {
        middle = (middle + (me.slope >> 4)) >> 1;
        spread >>= 1;
    }
    int weight = rough_times(rough_times(min(closing, 2 * ROUGH), urgency),
                             clamp(ROUGH - heavier * (ROUGH / (4 * MASS_DOUBLING)), 0, 2 * ROUGH));
    /* One that is held up in its own stream is a queue, and will move on. */
    bool queues = mate && small_dot(velocity, intent) < (square(intent) >> 2) * 3;
    return rule_out(forecast, middle, spread, queues ? weight >> 3 : weight);
}

/* It reads a disc that lies mostly ahead of it. This is the radius, to the edges of bodies. */
RULE int range_ahead(Env env, Outlook me, int index, Grid grid) {
    int crowd = find_bin(env, index, grid, bin_at(env, grid, me.position)).count;
    int bins = min(root(divide(STEER_BODIES << 12, 3 * max(crowd, 1))) << 8, 4 * UNIT);
    return min(times(me.reach, UNIT * 9 / 16), times(grid.side, bins));
}

#define centre_ahead(me, range)                                                                    \
    add((me).position, stretch((me).direction, times(range, UNIT * 4 / 5)))

RULE Scan scan_ahead(Env env, Outlook me, int index) {
    Grid grid = load_contact_grid(env, index);
    int range = range_ahead(env, me, index, grid);
    Scan scan = scan_around(env, index, grid, centre_ahead(me, range), range, STEER_WORK);
    scan.work += bins_in(scan.span);
    return scan;
}

RULE Forecast foresee_all(Env env, Outlook me) {
    Forecast forecast = clear_forecast();
    int index = 0;
    do {
        Scan scan = scan_ahead(env, me, index);
        FOR_BODIES_IN(scan, forecast = foresee(me, forecast, load_place(env, body),
                                               load_contact_traits(env, body)));
    } while (++index < PARAM(contact_grids));
    return forecast;
}

#endif
