/* The course of a march: it musters, moves at the pace that its members can keep, settles and
 * halts. */
#include "sim/navigator/trip.h"

/* The shares of its speed, in 256ths, that the anchor gives up for those who lag. It never stops
 * for them, since in a gap that would hold them up for good. */
enum {
    FOR_THE_LAST = 56,    /* in full when one is two spacings behind */
    LAGGARDS_ONE_IN = 32, /* but less where fewer than this lag */
    FOR_THE_MEAN = 100,   /* when they are one behind on average */
    FOR_A_QUEUE = 60,     /* when that is over the formation's size, as at a door */
    QUEUE_SPACINGS = 8,
    REVIEWS_A_DRESSING =
        3, /* so that all have heard of the last, and have told where it took them */
    HAND_OVER_TICKS = TG_DELAY + 2, /* in which the members hear of their next order */
    FIRST_REVIEWS = 3,  /* of settling, by which all have told how far their slots are */
    PATIENT_REVIEWS = 8 /* that it settles for while its members gain nothing */
};

int32_t tg_march_period(const tg_navigator *nav) {
    return tg_max(nav->mirror->params.tick_rate / 2, 2);
}

static tg_point part_way(tg_point from, tg_point to, int64_t part, int64_t whole) {
    return (tg_point){from.x + (tg_fixed)((to.x - from.x) * part / whole),
                      from.y + (tg_fixed)((to.y - from.y) * part / whole),
                      from.z + (tg_fixed)((to.z - from.z) * part / whole)};
}

/* Gives how many of the way's points lie behind that. */
static size_t walk_along(const tg_march *march, tg_fixed *far, tg_point *at) {
    tg_fixed left = *far;
    *at = march->anchor;
    for (size_t i = 0; i < march->way.points.count; i++) {
        const tg_point next = march->way.points.items[i];
        const tg_fixed leg = tg_distance(*at, next);
        if (leg > left) {
            *at = part_way(*at, next, left, leg);
            return i;
        }
        left -= leg;
        *at = next;
    }
    *far -= left;
    return march->way.points.count;
}

tg_point tg_march_ahead(const tg_march *march, tg_fixed *far) {
    tg_point at;
    (void)walk_along(march, far, &at);
    return at;
}

/* The members stay where they are. */
static void put_anchor(tg_march *march, tg_point at) {
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        member->at = member->located ? tg_point_sub(tg_point_add(member->at, march->anchor), at)
                                     : member->at;
    }
    march->anchor = at;
    march->way.points.count = 0;
}

static throng_status begin_to_settle(tg_navigator *nav, tg_march *march) {
    put_anchor(march, march->formation.centre);
    march->phase = TG_MARCH_SETTLING;
    march->step = 0;
    march->least_lag = NEVER;
    march->reviews = 0;
    march->idle_reviews = -FIRST_REVIEWS;
    return tg_ranks_dress(nav, march);
}

/* ---- Its members ----------------------------------------------------------------------------- */

static bool is_bound_to(const tg_npc_info *info, uint32_t number) {
    bool bound = info->agenda && info->agenda->march == number;
    for (size_t i = 0; info->agenda && i < info->agenda->queue.count; i++) {
        bound |= info->agenda->queue.items[i].march == number;
    }
    return bound;
}

/* Its orders then lead to the centre, should it live again. */
static void release(tg_agenda *agenda, uint32_t number) {
    agenda->march = agenda->march == number ? 0 : agenda->march;
    for (size_t i = 0; i < agenda->queue.count; i++) {
        agenda->queue.items[i].march =
            agenda->queue.items[i].march == number ? 0 : agenda->queue.items[i].march;
    }
}

static void drop_the_lost(tg_navigator *nav, tg_march *march) {
    const uint32_t number = (uint32_t)(march - nav->marches.items) + 1;
    size_t kept = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const uint32_t slot = tg_roster_find(&nav->mirror->roster, march->members.items[i].id);
        tg_npc_info *info = slot == TG_NO_SLOT ? NULL : tg_info_of(nav->mirror, slot);
        if (info && info->standing == TG_PRESENT && !info->dead && is_bound_to(info, number)) {
            march->members.items[kept++] = march->members.items[i];
        } else if (info && info->agenda) {
            release(info->agenda, number);
        }
    }
    march->reshapes |= kept < march->members.count && march->phase == TG_MARCH_MOVING;
    march->members.count = kept;
}

/* Those who have asked lately. The others are busy with something else. */
typedef struct roll_call {
    int32_t count, laggards;
    tg_fixed slowest, mean_lag, most_lag;
} roll_call;

static roll_call call_roll(const tg_navigator *nav, const tg_march *march) {
    const int32_t lately =
        nav->mirror->params.tick - TG_QUIET_PERIODS * tg_march_period(nav) - 2 * TG_DELAY;
    roll_call call = {.slowest = NEVER};
    int64_t lags = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const tg_npc_info *info =
            tg_info_of(nav->mirror, tg_roster_find(&nav->mirror->roster, member->id));
        const State *state = tg_state_of(nav->model, info->group, info->state);
        if (member->heard && member->heard >= lately && tg_march_of(nav, info) == march) {
            const int64_t step = tg_archetype_of(nav->model, info->group)->words.step;
            const int32_t pace =
                any_of(state->does, ACTION_TRAVELS) && state->pace ? state->pace : UNIT;
            call.slowest = tg_min(call.slowest, (tg_fixed)(step * pace / UNIT));
            call.most_lag = tg_max(call.most_lag, member->lag);
            lags += member->lag;
            call.count++;
            call.laggards += member->lag > march->formation.spacing;
        }
    }
    call.mean_lag = (tg_fixed)(lags / tg_max(call.count, 1));
    return call;
}

/* ---- Its phases ------------------------------------------------------------------------------ */

static int64_t given_up(int64_t share, tg_fixed lag, int64_t full) {
    return lag < full ? share * lag / full : share;
}

static tg_fixed pace_of(const tg_march *march, const tg_navmap *map, roll_call call) {
    const int64_t spacing = march->formation.spacing;
    const int32_t concern = tg_min((call.laggards + 1) * LAGGARDS_ONE_IN, call.count);
    const int64_t for_the_last =
        (int64_t)tg_sqrt((uint64_t)FOR_THE_LAST * FOR_THE_LAST * (uint64_t)concern /
                         (uint64_t)tg_max(call.count, 1));
    const int64_t share =
        256 - given_up(for_the_last, call.most_lag, 2 * spacing) -
        given_up(FOR_THE_MEAN, call.mean_lag, spacing) -
        given_up(FOR_A_QUEUE, call.mean_lag, march->radius + QUEUE_SPACINGS * spacing);
    const throng_world *world = map ? tg_navmap_world(map) : NULL;
    const int32_t x = march->anchor.x >> TG_FIXED_BITS;
    const int32_t y = march->anchor.y >> TG_FIXED_BITS;
    const int64_t cost = world && world->costs && tg_world_contains(world, x, y)
                             ? world->costs[tg_world_index(world, x, y)]
                             : TG_COST_ONE;
    return call.count ? tg_max((tg_fixed)(call.slowest * share * TG_COST_ONE / (256 * cost)), 1)
                      : 0;
}

/* Its way is planned anew each time, and so follows every change of the world. With no way, each
 * member is left to find its own. */
static throng_status steer(tg_navigator *nav, tg_march *march, roll_call call) {
    const tg_point goal = march->formation.centre;
    const tg_navmap *map;
    TG_TRY(tg_ranks_map(nav, march, &map));
    march->way.points.count = 0;
    tg_point from = march->anchor;
    if (map && (tg_navmap_line_is_clear(map, from, from) || tg_navmap_enter(map, from, &from))) {
        TG_TRY(tg_plan_stretch(nav, map, from, goal, &march->way));
    } else if (!map && tg_sky_is_clear(nav->maps.sky, from, goal, march->radius)) {
        TG_TRY(tg_allocated(TG_PUSH(march->way.points, goal)));
    }
    march->step = pace_of(march, map, call);
    return march->way.points.count ? THRONG_OK : begin_to_settle(nav, march);
}

/* The middle of those who are located, or if that is no place to stand, the one nearest to it. */
static tg_point middle_of(const tg_march *march, const tg_navmap *map, tg_fixed *spread) {
    int64_t sums[3] = {0};
    int64_t count = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        sums[0] += member->located ? member->at.x : 0;
        sums[1] += member->located ? member->at.y : 0;
        sums[2] += member->located ? member->at.z : 0;
        count += member->located;
    }
    count += !count;
    const tg_point mean = {(tg_fixed)(sums[0] / count), (tg_fixed)(sums[1] / count),
                           (tg_fixed)(sums[2] / count)};
    tg_point nearest = mean;
    tg_fixed least = NEVER;
    int64_t distances = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const tg_fixed far = member->located ? tg_distance(mean, member->at) : NEVER;
        nearest = far < least ? member->at : nearest;
        least = tg_min(least, far);
        distances += member->located ? far : 0;
    }
    *spread = (tg_fixed)(distances / count);
    return !map || tg_navmap_line_is_clear(map, mean, nearest) ? mean : nearest;
}

/* Those who are about as near to the goal as to each other form up there. */
static throng_status set_out(tg_navigator *nav, tg_march *march) {
    const tg_navmap *map;
    tg_fixed spread;
    TG_TRY(tg_ranks_map(nav, march, &map));
    put_anchor(march, middle_of(march, map, &spread));
    const tg_point way = {march->formation.centre.x - march->anchor.x,
                          march->formation.centre.y - march->anchor.y, 0};
    const tg_fixed far = tg_distance(way, (tg_point){0});
    if (!march->has_facing && far > TG_ONE / 16) {
        march->formation.facing = part_way((tg_point){0}, way, TG_ONE, far);
    }
    march->phase = TG_MARCH_MOVING;
    TG_TRY(tg_ranks_form(nav, march));
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        member->lag = member->located ? tg_distance(member->at, member->offset) : 0;
    }
    return far <= spread ? begin_to_settle(nav, march) : THRONG_OK;
}

/* Those with more orders go on to the next as one, a little before the anchor is there. */
static throng_status hand_over(tg_navigator *nav, tg_march *march) {
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const uint32_t slot = tg_roster_find(&nav->mirror->roster, member->id);
        const tg_npc_info *info = tg_info_of(nav->mirror, slot);
        if (tg_march_of(nav, info) == march && info->agenda->queue.count) {
            TG_TRY(tg_orders_go_on(nav, slot));
            tg_march *next = tg_march_of(nav, info);
            tg_marcher *later = tg_marcher_of(next, member->id);
            if (later && member->located) {
                tg_march_hear(nav, next, later, tg_point_add(march->anchor, member->at));
            }
        }
    }
    return THRONG_OK;
}

/* Near the goal it takes the shape that fits there, so that it is not crushed against a wall. */
static throng_status take_last_shape(tg_navigator *nav, tg_march *march) {
    bool changed = false;
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        const tg_point offset = tg_point_sub(member->slot, march->formation.centre);
        changed |= !tg_same_point(offset, member->offset);
        member->offset = offset;
    }
    march->reviews = changed ? 0 : march->reviews;
    return changed ? tg_ranks_dress(nav, march) : THRONG_OK;
}

static throng_status review_moving(tg_navigator *nav, tg_march *march, roll_call call) {
    if (tg_distance(march->anchor, march->formation.centre) < 2 * (int64_t)march->radius) {
        TG_TRY(take_last_shape(nav, march));
    }
    TG_TRY(steer(nav, march, call));
    if (march->phase != TG_MARCH_MOVING || !march->step || march->way.points.count > 2) {
        return THRONG_OK;
    }
    const int32_t ticks =
        tg_distance(march->anchor, march->formation.centre) / march->step - HAND_OVER_TICKS;
    if (ticks > 0) {
        march->review_tick = nav->mirror->params.tick + tg_min(ticks, tg_march_period(nav));
        return THRONG_OK;
    }
    return call.mean_lag < 2 * march->formation.spacing ? hand_over(nav, march) : THRONG_OK;
}

static void review_settling(tg_march *march, roll_call call) {
    if (call.most_lag < march->formation.spacing / 2 && march->idle_reviews > -FIRST_REVIEWS) {
        march->phase = TG_MARCH_HALTED;
    }
    const tg_fixed gain = march->formation.spacing / (4 * tg_max(call.count, 1));
    const bool gains = march->idle_reviews >= 0 && call.mean_lag < march->least_lag - gain;
    march->least_lag = gains ? call.mean_lag : march->least_lag;
    march->idle_reviews = gains ? 0 : march->idle_reviews + 1;
    if (march->idle_reviews >= PATIENT_REVIEWS) {
        march->phase = TG_MARCH_HALTED;
    }
}

static bool has_heard(const tg_march *march) {
    bool heard = false;
    for (size_t i = 0; i < march->members.count && !heard; i++) {
        heard = march->members.items[i].heard != 0;
    }
    return heard;
}

static throng_status review(tg_navigator *nav, tg_march *march) {
    drop_the_lost(nav, march);
    march->review_tick = nav->mirror->params.tick + tg_march_period(nav);
    if (!march->members.count) {
        tg_march_vacate(march);
        return THRONG_OK;
    }
    if (march->phase == TG_MARCH_MUSTERING) {
        TG_TRY(has_heard(march) ? set_out(nav, march) : THRONG_OK);
    } else if (march->reshapes) {
        TG_TRY(tg_ranks_form(nav, march));
    } else if (march->phase != TG_MARCH_HALTED && ++march->reviews % REVIEWS_A_DRESSING == 0) {
        TG_TRY(tg_ranks_dress(nav, march));
    }
    if (march->phase == TG_MARCH_MOVING) {
        return review_moving(nav, march, call_roll(nav, march));
    }
    if (march->phase == TG_MARCH_SETTLING) {
        review_settling(march, call_roll(nav, march));
    }
    return THRONG_OK;
}

/* A way that ends short of the goal, and at no link, is planned on at the next review. */
static throng_status move_anchor(tg_navigator *nav, tg_march *march) {
    tg_stretch *way = &march->way;
    tg_fixed far = march->step;
    const size_t passed = walk_along(march, &far, &march->anchor);
    if (passed) {
        way->points.count -= passed;
        memmove(way->points.items, way->points.items + passed,
                way->points.count * sizeof *way->points.items);
    }
    if (way->points.count) {
        return THRONG_OK;
    }
    if (way->link >= 0) {
        put_anchor(march, nav->model->world->links.items[way->link / 2].ends[!(way->link % 2)]);
        way->link = -1;
    }
    march->review_tick = 0;
    if (tg_same_point(march->anchor, march->formation.centre)) {
        drop_the_lost(nav, march);
        return begin_to_settle(nav, march);
    }
    return THRONG_OK;
}

/* One that hands over makes the next due, and that sets out in the same tick. */
throng_status tg_marches_advance(tg_navigator *nav) {
    tg_marches *marches = &nav->marches;
    for (size_t i = 0; i < marches->count; i++) {
        TG_TRY(marches->items[i].phase == TG_MARCH_MOVING ? move_anchor(nav, &marches->items[i])
                                                          : THRONG_OK);
    }
    for (size_t i = 0; i < 2 * marches->count; i++) {
        tg_march *march = &marches->items[i % marches->count];
        if (march->phase != TG_MARCH_VACANT && nav->mirror->params.tick >= march->review_tick) {
            TG_TRY(review(nav, march));
        }
    }
    return THRONG_OK;
}
